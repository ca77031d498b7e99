#include "names/name_syntax.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE_OFFSET = 0x40, LONGEST_SHOWN = 60, TERMS_SHOWN = 12 };

void stance_name_push_term(lua_State *lua, TermKind kind, const char *text, size_t length) {
    luaL_Buffer term;
    luaL_buffinit(lua, &term);
    luaL_addchar(&term, (char)kind);
    for (size_t i = 0; i < length; i++) {
        bool is_control = (unsigned char)text[i] <= TERM_ESCAPE;
        if (is_control) luaL_addchar(&term, TERM_ESCAPE);
        luaL_addchar(&term, is_control ? (char)(text[i] + ESCAPE_OFFSET) : text[i]);
    }
    luaL_pushresult(&term);
}

bool stance_name_push_step(lua_State *lua, int key) {
    char digits[sizeof "-9223372036854775808"];
    Text text = stance_text_over(digits, sizeof digits);
    TermKind kind = TERM_BOOLEAN;
    if (lua_type(lua, key) == LUA_TSTRING) {
        size_t length;
        const char *field = lua_tolstring(lua, key, &length);
        stance_name_push_term(lua, TERM_FIELD, field, length);
        return true;
    }
    if (lua_isinteger(lua, key)) {
        kind = TERM_INTEGER;
        stance_text_add(&text, "%" PRId64, (int64_t)lua_tointeger(lua, key));
    } else if (lua_type(lua, key) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, key);
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        kind = TERM_FLOAT;
        stance_text_add(&text, "%016" PRIx64, bits);
    } else if (lua_isboolean(lua, key)) {
        stance_text_add(&text, "%s", lua_toboolean(lua, key) ? "true" : "false");
    } else {
        return false;
    }
    stance_name_push_term(lua, kind, digits, text.length);
    return true;
}

Term stance_name_term(const char *at) {
    Term term = {(unsigned char)*at, at, at};
    if (!*at) return term;
    for (term.end++; (unsigned char)*term.end >= TERM_ESCAPE;) term.end++;
    return term;
}

/* Takes the next byte of a term's text. */
static char next_byte(const char **at, Term term) {
    char byte = *(*at)++;
    if (byte != TERM_ESCAPE || *at == term.end) return byte;
    return (char)(*(*at)++ & TERM_ESCAPE);
}

const char *stance_name_push_text(lua_State *lua, Term term) {
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (const char *at = term.start + 1; at < term.end;) luaL_addchar(&text, next_byte(&at, term));
    luaL_pushresult(&text);
    return lua_tostring(lua, -1);
}

static double float_of(Term term) {
    uint64_t bits = strtoull(term.start + 1, NULL, 16);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

void stance_name_push_key(lua_State *lua, Term term) {
    switch (term.kind) {
    case TERM_FIELD:
    case TERM_UPVALUE: stance_name_push_text(lua, term); break;
    case TERM_INTEGER: lua_pushinteger(lua, strtoll(term.start + 1, NULL, 10)); break;
    case TERM_FLOAT: lua_pushnumber(lua, float_of(term)); break;
    case TERM_BOOLEAN: lua_pushboolean(lua, term.start[1] == 't'); break;
    default: lua_pushnil(lua);
    }
}

static void describe_term(Text *text, Term term) {
    char bytes[LONGEST_SHOWN + sizeof(uint32_t) + 1] = "";
    size_t length = 0;
    for (const char *at = term.start + 1; at < term.end && length + 1 < sizeof bytes; length++) {
        bytes[length] = next_byte(&at, term);
        if ((unsigned char)bytes[length] < ' ') bytes[length] = '?';
    }
    char shown[LONGEST_SHOWN + 1];
    Text cut = stance_text_over(shown, sizeof shown);
    stance_text_add(&cut, "%s", bytes);
    char *last_space = strrchr(shown, ' ');
    switch (term.kind) {
    case TERM_DECLARED:
        if (last_space) *last_space = ':';
        stance_text_add(text, "%s", shown);
        break;
    case TERM_DATA_FILE: stance_text_add(text, "%.*s", (int)strcspn(shown, "?"), shown); break;
    case TERM_FIELD: stance_text_add(text, ".%s", shown); break;
    case TERM_INTEGER:
    case TERM_BOOLEAN: stance_text_add(text, "[%s]", shown); break;
    case TERM_FLOAT:
        stance_text_add(text, "[");
        stance_text_add_number(text, float_of(term));
        stance_text_add(text, "]");
        break;
    case TERM_ITEM:
        shown[ITEM_INDEX_DIGITS] = '\0';
        stance_text_add(text, "[%s]", shown + strspn(shown, "0"));
        break;
    case TERM_METATABLE: stance_text_add(text, ".(metatable)"); break;
    case TERM_UPVALUE: stance_text_add(text, ".(upvalue %s)", shown); break;
    case TERM_NAMED_KEY: stance_text_add(text, "[...]"); break;
    default: stance_text_add(text, "%s", shown);
    }
}

void stance_name_describe(Text *text, const char *name) {
    Term term = stance_name_term(name);
    for (int shown = 0; term.kind > TERM_OR; term = stance_name_term(term.end)) {
        if (shown++ == TERMS_SHOWN) {
            stance_text_add(text, "...");
            return;
        }
        describe_term(text, term);
    }
}

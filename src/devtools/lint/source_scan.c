#include "lint/source_scan.h"

#include <lauxlib.h>

#include "diagnostics/lexer.h"

typedef struct Scanner {
    lua_State *lua;
    const Source *source;
    SourceScan *mentions;
    Lexer rest;
    Token token, last, second_last;
} Scanner;

static void add(Scanner *reading, MentionKind kind, uint32_t line, const char *text, size_t size) {
    Core *core = runtime_of(reading->lua)->core;
    Mention mention = {kind,
                       {reading->source->file, line},
                       stance_symbols_intern(&core->symbols, core->memory, text, size)};
    if (!mention.text || !LIST_APPEND(core->memory, *reading->mentions, mention)) {
        stance_heap_fail(reading->lua);
    }
}

/* Pushes the value of a string that `rest` has just passed. Lua reads any escapes in it. */
static const char *push_string(lua_State *lua, Token token, Lexer rest) {
    if (*token.start != '[' && !memchr(token.text, '\\', token.length)) {
        return lua_pushlstring(lua, token.text, token.length);
    }
    lua_pushliteral(lua, "return ");
    lua_pushlstring(lua, token.start, (size_t)(rest.at - token.start));
    lua_concat(lua, 2);
    if (luaL_loadbufferx(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), "=", "t") == LUA_OK) {
        lua_call(lua, 0, 1);
    }
    lua_remove(lua, -2);
    return lua_tostring(lua, -1);
}

static void add_string(Scanner *reading, MentionKind kind, Token token, Lexer rest) {
    const char *text = push_string(reading->lua, token, rest);
    add(reading, kind, token.line, text, strlen(text));
    lua_pop(reading->lua, 1);
}

static int peek(Lexer lexer) {
    return stance_lexer_next(&lexer).kind;
}

/* ---- Calls ---------------------------------------------------------------------------------- */

/* Adds the strings in the call that follows: all, or those that are a whole argument, among the
 * first `whole` arguments. Returns how many. */
static size_t add_arguments(Scanner *reading, Lexer rest, MentionKind kind, int whole) {
    Token token = stance_lexer_next(&rest);
    if (token.kind == TOKEN_STRING) add_string(reading, kind, token, rest);
    if (token.kind != '(') return token.kind == TOKEN_STRING;
    size_t count = 0;
    for (int depth = 1, argument = 0; depth > 0 && token.kind;) {
        bool starts = depth == 1 && (token.kind == '(' || token.kind == ',');
        token = stance_lexer_next(&rest);
        depth +=
            (token.kind == '(' || token.kind == '{') - (token.kind == ')' || token.kind == '}');
        argument += depth == 1 && token.kind == ',';
        if (token.kind != TOKEN_STRING) continue;
        bool ends = peek(rest) == ',' || peek(rest) == ')';
        if (whole && !(starts && ends && argument < whole)) continue;
        add_string(reading, kind, token, rest);
        count++;
    }
    return count;
}

static void read_poll(Scanner *reading) {
    Lexer rest = reading->rest;
    if (stance_lexer_next(&rest).kind != '.') return;
    Token function = stance_lexer_next(&rest);
    if (token_is_word(function, "down")) add_arguments(reading, rest, MENTION_POLLED, 1);
    if (token_is_word(function, "axis")) add_arguments(reading, rest, MENTION_POLLED, 2);
}

static void read_name(Scanner *reading) {
    Token name = reading->token;
    int before = reading->last.kind;
    if (peek(reading->rest) == '=') {
        if (before == '{' || before == ',' || before == ';' || before == '.') {
            add(reading, MENTION_WORD, name.line, name.text, name.length);
        }
    } else if (before == '.' || before == ':' || token_is_word(reading->last, "function")) {
        return;
    } else if (token_is_word(name, "go") || token_is_word(name, "push") ||
               token_is_word(name, "replace")) {
        if (!add_arguments(reading, reading->rest, MENTION_TARGET, 1)) {
            add(reading, MENTION_COMPUTED, name.line, "", 0);
        }
    } else if (token_is_word(name, "send") || token_is_word(name, "raise") ||
               token_is_word(name, "broadcast")) {
        add_arguments(reading, reading->rest, MENTION_SENT, 0);
    } else if (token_is_word(name, "register")) {
        add(reading, MENTION_SHARING, name.line, "", 0);
    } else if (token_is_word(name, "input")) {
        read_poll(reading);
    }
}

/* ---- Strings -------------------------------------------------------------------------------- */

/* The parts of names in "boss.phase_" or "%s_attack". */
static void add_fragments(Scanner *reading, const char *text) {
    while (*text) {
        size_t length = strcspn(text, ".%");
        if (length) add(reading, MENTION_FRAGMENT, reading->token.line, text, length);
        text += length;
        if (*text == '%') text += 1 + strspn(text + 1, "0123456789");
        if (*text) text++;
    }
}

static void read_string(Scanner *reading) {
    Token called = reading->last.kind == '(' ? reading->second_last : reading->last;
    if (token_is_word(called, "state") || token_is_word(called, "history")) return;
    const char *text = push_string(reading->lua, reading->token, reading->rest);
    add(reading, MENTION_WORD, reading->token.line, text, strlen(text));
    bool is_joined = reading->last.kind == TOKEN_DOTS || peek(reading->rest) == TOKEN_DOTS;
    if (is_joined || strchr(text, '%')) add_fragments(reading, text);
    lua_pop(reading->lua, 1);
}

void stance_source_scan(lua_State *lua, const Source *source, SourceScan *mentions) {
    Scanner reading = {lua, source, mentions, .rest = {stance_source_code(source), 1}};
    while ((reading.token = stance_lexer_next(&reading.rest)).kind) {
        if (reading.token.kind == TOKEN_NAME) read_name(&reading);
        if (reading.token.kind == TOKEN_STRING) read_string(&reading);
        reading.second_last = reading.last;
        reading.last = reading.token;
    }
}

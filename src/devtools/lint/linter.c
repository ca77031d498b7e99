#include "lint/linter.h"

#include "sandbox/sandbox.h"
#include "stand_ins/stand_ins.h"

/* Longer names are not split into parts, which takes quadratic time. */
enum { LONGEST_SPLIT = 200 };

static uint64_t key_of(int kind, Symbol file, const char *text, size_t length) {
    return hash_number(hash_bytes(HASH_START, text, length), (uint64_t)file << 8 | (unsigned)kind) |
           1;
}

void linter_note(Linter *linter, int kind, Symbol file, const char *text, size_t length) {
    require_memory(stance_index_map_put(&linter->facts, NULL, key_of(kind, file, text, length), 1));
}

bool linter_knows_part(const Linter *linter, int kind, Symbol file, const char *text,
                       size_t length) {
    return stance_index_map_get(&linter->facts, key_of(kind, file, text, length));
}

bool linter_is_shared(const Linter *linter, Symbol file) {
    return !linter_knows(linter, FACT_MACHINE_FILE, file, "") ||
           linter_knows(linter, MENTION_SHARING, file, "");
}

bool linter_is_heard(const Linter *linter, const char *event) {
    size_t length = strlen(event);
    for (size_t part = 0; part <= length && part <= LONGEST_SPLIT; part++) {
        if (linter_knows_part(linter, FACT_PREFIX, ANY_FILE, event, part)) return true;
    }
    return linter_knows(linter, FACT_EVENT, ANY_FILE, event);
}

static bool is_word_or_number(const Linter *linter, const char *text, size_t length) {
    return strspn(text, "0123456789") >= length ||
           linter_knows_part(linter, MENTION_WORD, ANY_FILE, text, length);
}

bool linter_may_be_sent(const Linter *linter, const char *event) {
    size_t length = strlen(event);
    if (length > LONGEST_SPLIT || is_word_or_number(linter, event, length)) return true;
    for (size_t split = 1; split < length; split++) {
        const char *rest = event + split;
        if ((linter_knows_part(linter, MENTION_PREFIX, ANY_FILE, event, split) &&
             is_word_or_number(linter, rest, length - split)) ||
            (linter_knows(linter, MENTION_SUFFIX, ANY_FILE, rest) &&
             is_word_or_number(linter, event, split))) {
            return true;
        }
    }
    return false;
}

/* A stand-in or a game function may have replaced the built-in of that name. */
bool linter_is_certain(const Linter *linter, const Mention *mention) {
    if (!mention->callee || path_is_library(core_text(linter->core, mention->place.file))) {
        return false;
    }
    lua_State *lua = linter->lua;
    int top = lua_gettop(lua);
    stand_ins_push_names(lua);
    bool is_declared = lua_istable(lua, -1) && lua_getfield(lua, -1, mention->callee) != LUA_TNIL;
    lua_settop(lua, top);
    if (is_declared) return false;
    stance_sandbox_push_fallbacks(lua);
    lua_getfield(lua, -1, mention->callee);
    stance_modules_push_globals(lua);
    lua_pushstring(lua, mention->callee);
    int type = lua_rawget(lua, -2);
    bool is_own = lua_isnil(lua, -3) || type == LUA_TTABLE
                      ? type != LUA_TFUNCTION || lua_iscfunction(lua, -1)
                      : type == LUA_TNIL || lua_rawequal(lua, -1, -3);
    lua_settop(lua, top);
    return is_own;
}

void linter_warn(Linter *linter, Place place, const char *nearest, const char *format, ...) {
    if (linter_is_full(linter)) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    stance_text_add_suggestion(&text, &(Spelling){.best = nearest});
    stance_problems_warn(&linter->problems, place, "%s", buffer);
}

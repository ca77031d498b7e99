#include "vocabulary/vocabulary.h"

#include <lauxlib.h>

#include "sandbox/sandbox.h"
/* Keys in the registry, by their addresses. */
static const char ITEM_METATABLE = 'i';
static const char MACHINES = 'm';

/* clang-format off */
static const WordInfo WORDS[WORD_COUNT] = {
    [WORD_MACHINE] = {"machine", "machine \"name\" { ... }",
        CLASS_STATE, .arguments = {ARGUMENT_NAME, ARGUMENT_BODY}},
    [WORD_STATE] = {"state", "state \"name\" { ... }",
        CLASS_STATE, .arguments = {ARGUMENT_NAME, ARGUMENT_BODY}},
    [WORD_HISTORY] = {"history", "history \"name\" { ... }",
        CLASS_STATE, .arguments = {ARGUMENT_NAME, ARGUMENT_BODY}},

    [WORD_ON] = {"on", "on(event, rule)",
        CLASS_RULE, {ARGUMENT_EVENTS, ARGUMENT_RULE}, .trigger = TRIGGER_ON},
    [WORD_AFTER] = {"after", "after(seconds, rule)",
        CLASS_RULE, {ARGUMENT_SECONDS, ARGUMENT_RULE}, .trigger = TRIGGER_AFTER},
    [WORD_EVERY] = {"every", "every(seconds, rule)",
        CLASS_RULE, {ARGUMENT_SECONDS, ARGUMENT_RULE}, .trigger = TRIGGER_EVERY},
    [WORD_WHEN] = {"when", "when(condition, rule)",
        CLASS_RULE, {ARGUMENT_CONDITION, ARGUMENT_RULE}, .trigger = TRIGGER_WHEN},
    [WORD_DONE] = {"done", "done(rule)",
        CLASS_RULE, {ARGUMENT_RULE}, .trigger = TRIGGER_DONE},
    [WORD_LISTEN] = {"listen", "listen(event, fn)",
        CLASS_RULE, {ARGUMENT_EVENTS, ARGUMENT_FUNCTION}, .trigger = TRIGGER_LISTEN},
    [WORD_IGNORE] = {"ignore", "ignore(event)",
        CLASS_RULE, {ARGUMENT_EVENTS}, .trigger = TRIGGER_IGNORE},
    [WORD_DEFER] = {"defer", "defer(event [, seconds])",
        CLASS_RULE, {ARGUMENT_EVENTS, ARGUMENT_TIME_LIMIT}, .trigger = TRIGGER_DEFER},

    [WORD_SEQUENCE] = {"sequence", "sequence { beats }",
        CLASS_SEQUENCE, .arguments = {ARGUMENT_BODY}},
    [WORD_WAIT] = {"wait", "wait(seconds)",
        CLASS_BEAT, {ARGUMENT_SECONDS}, .beat = BEAT_WAIT},
    [WORD_WAIT_FOR] = {"wait_for", "wait_for(event)",
        CLASS_BEAT, {ARGUMENT_EVENTS}, .beat = BEAT_WAIT_FOR},
    [WORD_WAIT_UNTIL] = {"wait_until", "wait_until(condition)",
        CLASS_BEAT, {ARGUMENT_CONDITION}, .beat = BEAT_WAIT_UNTIL},
    [WORD_DURING] = {"during", "during(seconds, fn)",
        CLASS_BEAT, {ARGUMENT_SECONDS, ARGUMENT_FUNCTION}, .beat = BEAT_DURING},
};
/* clang-format on */

const WordInfo *stance_vocabulary_info(Word word) {
    return &WORDS[word];
}

Item *stance_vocabulary_item(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !lua_getmetatable(lua, index)) return NULL;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &ITEM_METATABLE);
    bool is_item = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return is_item ? lua_touserdata(lua, index) : NULL;
}

static void refuse_in_play(lua_State *lua, Word word) {
    if (runtime_of(lua)->loading) return;
    const char *advice = WORDS[word].word_class == CLASS_BEAT
                             ? "a callback cannot wait, so make it a beat of a sequence"
                             : "write it in the chart, outside any callback";
    luaL_error(lua, "'%s' describes a chart, and works only while files load; %s", WORDS[word].name,
               advice);
}

static void mark_base(lua_State *lua, int body) {
    if (!lua_istable(lua, body)) return;
    lua_pushliteral(lua, "extends");
    lua_rawget(lua, body);
    Item *base = stance_vocabulary_item(lua, -1);
    if (base) base->is_base = true;
    lua_pop(lua, 1);
}

/* The arguments are all that is on the stack. */
static int return_item(lua_State *lua, Word word, Place place) {
    int argument_count = lua_gettop(lua);
    lua_settop(lua, 2);
    if (WORDS[word].word_class == CLASS_STATE) mark_base(lua, 2);
    Item *item = lua_newuserdatauv(lua, sizeof *item, 2);
    *item = (Item){.word = word, .argument_count = argument_count, .place = place};
    lua_insert(lua, 1);
    lua_setiuservalue(lua, 1, 2);
    lua_setiuservalue(lua, 1, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &ITEM_METATABLE);
    lua_setmetatable(lua, 1);
    if (word == WORD_MACHINE) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &MACHINES);
        lua_pushvalue(lua, 1);
        lua_rawseti(lua, 2, (lua_Integer)lua_rawlen(lua, 2) + 1);
        lua_pop(lua, 1);
    }
    return 1;
}

static int call_word(lua_State *lua) {
    Word word = (Word)lua_tointeger(lua, lua_upvalueindex(1));
    refuse_in_play(lua, word);
    return return_item(lua, word, stance_runtime_place(lua));
}

/* The second call of `state "name" { ... }`. */
static int give_body(lua_State *lua) {
    const Item head = *(const Item *)lua_touserdata(lua, 1);
    refuse_in_play(lua, head.word);
    if (item_class(&head) != CLASS_STATE || head.argument_count > 1) {
        return luaL_error(lua, "%s is complete and cannot be called; is a comma missing after it?",
                          WORDS[head.word].usage);
    }
    lua_getiuservalue(lua, 1, 1);
    lua_replace(lua, 1);
    return return_item(lua, head.word, head.place);
}

static int show_item(lua_State *lua) {
    lua_pushstring(lua, WORDS[((const Item *)lua_touserdata(lua, 1))->word].usage);
    return 1;
}

void stance_vocabulary_take_machines(lua_State *lua) {
    lua_newtable(lua);
    lua_Integer kept = 0;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &MACHINES) == LUA_TTABLE) {
        for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
            const Item *machine = lua_touserdata(lua, -1);
            if (machine->returned_by || !machine->is_base) {
                lua_rawseti(lua, -3, ++kept);
            } else {
                lua_pop(lua, 1);
            }
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &MACHINES);
}

void stance_vocabulary_open(lua_State *lua) {
    lua_createtable(lua, 0, 4);
    lua_pushcfunction(lua, give_body);
    lua_setfield(lua, -2, "__call");
    lua_pushcfunction(lua, show_item);
    lua_setfield(lua, -2, "__tostring");
    lua_pushliteral(lua, "chart item");
    lua_setfield(lua, -2, "__name");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &ITEM_METATABLE);
    stance_vocabulary_take_machines(lua);

    stance_sandbox_push_globals(lua);
    for (int word = 0; word < WORD_COUNT; word++) {
        lua_pushstring(lua, WORDS[word].name);
        lua_pushinteger(lua, word);
        lua_pushcclosure(lua, call_word, 1);
        lua_rawset(lua, -3);
    }
    lua_pop(lua, 2);
}

/* The verbs for tags, entry payloads and players. They came after the first release, so a game's
 * own global of the same name overrides each. */
#include <inttypes.h>
#include <lauxlib.h>

#include "runtime/arguments.h"
#include "runtime/runtime.h"
#include "sandbox/sandbox.h"
#include "verbs/verbs.h"

/* An unknown tag may be a misspelling, but an edit may also have removed its last use, so this is
 * only a warning. */
static void warn_of_tag(lua_State *lua, const char *verb, const char *tag) {
    Runtime *runtime = runtime_of(lua);
    const Core *core = runtime->core;
    Place place = stance_runtime_place(lua);
    if (!core->watchers.report || !stance_faults_is_first_warning(runtime, place)) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    if (place.file) {
        stance_text_add(&text, "%s:%" PRIu32 ": ", core_text(core, place.file), place.line);
    }
    stance_text_add(&text, "%s: ", verb);
    stance_core_knows_tag(core, tag, &text);
    core->watchers.report(core->watchers.context, true, buffer);
}

/* 0 for a name that the game has never used. The verb's upvalue keeps the tags already checked,
 * with the revision of the charts, so the answer takes constant time. */
static Symbol check_tag(lua_State *lua, const char *verb, int index) {
    const Core *core = runtime_of(lua)->core;
    size_t length = 0;
    const char *name =
        lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : "";
    if (length == 0) stance_arguments_fail(lua, verb, index, "a tag's name");
    Symbol tag = stance_symbols_find(&core->symbols, name, length);
    lua_Integer revision = (lua_Integer)core->last_revision + 1;
    lua_rawgeti(lua, lua_upvalueindex(1), tag);
    bool is_checked = tag && lua_tointeger(lua, -1) == revision;
    lua_pop(lua, 1);
    if (is_checked) return tag;
    if (!tag || !stance_core_knows_tag(core, name, NULL)) warn_of_tag(lua, verb, name);
    lua_pushinteger(lua, revision);
    lua_rawseti(lua, lua_upvalueindex(1), tag);
    return tag;
}

static int verb_has_tag(lua_State *lua) {
    const Entity *entity = arguments_entity(lua, "has_tag", 1);
    lua_pushboolean(lua, stance_core_has_tag(entity, check_tag(lua, "has_tag", 2)));
    return 1;
}

static int verb_tagged(lua_State *lua) {
    const Core *core = runtime_of(lua)->core;
    stance_arguments_refuse_loading(lua, "tagged");
    Symbol tag = check_tag(lua, "tagged", 1);
    runtime_spend(lua, core->play.roster.count);
    lua_newtable(lua);
    lua_Integer count = 0;
    size_t position = 0;
    for (const Entity *entity; (entity = stance_core_next_tagged(core, tag, &position));) {
        stance_entity_tables_push(lua, entity);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int verb_entered_with(lua_State *lua) {
    stance_arguments_caller(lua, "entered_with");
    stance_values_push_payload(lua, core_entered_with(runtime_of(lua)->core));
    return 1;
}

static int verb_set_player(lua_State *lua) {
    arguments_allow_change(lua, "set_player");
    Entity *entity = arguments_entity(lua, "set_player", 1);
    lua_Integer player = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
    if (!lua_isnoneornil(lua, 2) && (player < 1 || player > MAX_PLAYER)) {
        return stance_arguments_fail(lua, "set_player", 2,
                                     "a player's number from 1 to 255, or nil");
    }
    if (entity) entity->player = (uint8_t)player;
    return 0;
}

void stance_character_verbs_open(lua_State *lua) {
    const luaL_Reg verbs[] = {{"has_tag", verb_has_tag},
                              {"tagged", verb_tagged},
                              {"entered_with", verb_entered_with},
                              {"set_player", verb_set_player}};
    lua_newtable(lua);
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        lua_pushvalue(lua, -1);
        lua_pushcclosure(lua, verbs[i].func, 1);
        stance_sandbox_define_fallback(lua, verbs[i].name);
    }
    lua_pop(lua, 1);
}

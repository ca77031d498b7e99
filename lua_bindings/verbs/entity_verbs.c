/* The verbs that make, end and look at entities and their clocks. */
#include <lauxlib.h>
#include <math.h>

#include "runtime/arguments.h"
#include "runtime/read_only.h"
#include "runtime/runtime.h"
#include "verbs/verbs.h"

/* ---- Spawning and ending -------------------------------------------------------------------- */

static int verb_spawn(lua_State *lua) {
    enum { COST_OF_SPAWNING = 64 };
    arguments_allow_change(lua, "spawn");
    Chart *chart = stance_arguments_machine(lua, "spawn", 1);
    bool has_fields = !lua_isnoneornil(lua, 2);
    if (has_fields && !lua_istable(lua, 2)) {
        return stance_arguments_fail(lua, "spawn", 2, "a table of fields");
    }
    if (has_fields) stance_read_only_unwrap(lua, 2);
    Entity *beside = lua_isnoneornil(lua, 3) ? NULL : arguments_entity(lua, "spawn", 3);
    Entity *entity = NULL;
    runtime_spend(lua, COST_OF_SPAWNING);
    Result result = stance_entity_tables_spawn(lua, chart, has_fields ? 2 : 0, beside, &entity);
    stance_arguments_check_result(lua, "spawn", result);
    return 1;
}

static int verb_despawn(lua_State *lua) {
    Core *core = arguments_allow_change(lua, "despawn");
    Entity *entity = arguments_entity(lua, "despawn", 1);
    if (entity) stance_core_despawn(core, entity);
    return 0;
}

/* Accepts nil and false, so that scripts can test a field that holds no entity. */
static int verb_alive(lua_State *lua) {
    bool is_nobody = !lua_isnone(lua, 1) && !lua_toboolean(lua, 1);
    lua_pushboolean(lua, !is_nobody && entity_is_alive(arguments_entity(lua, "alive", 1)));
    return 1;
}

static int verb_entities(lua_State *lua) {
    stance_arguments_refuse_loading(lua, "entities");
    const Simulation *play = &runtime_of(lua)->core->play;
    Symbol machine =
        lua_isnoneornil(lua, 1) ? 0 : stance_arguments_machine(lua, "entities", 1)->name;
    runtime_spend(lua, play->roster.count);
    lua_createtable(lua, machine ? 0 : (int)play->living, 0);
    lua_Integer count = 0;
    for (size_t position = 0; position < play->roster.count; position++) {
        const Entity *entity = play->roster.items[position];
        if (!entity_is_alive(entity) || (machine && entity->chart->name != machine)) continue;
        stance_entity_tables_push(lua, entity);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int verb_spawner(lua_State *lua) {
    const Entity *entity = arguments_entity(lua, "spawner", 1);
    stance_values_push_payload(lua, entity ? entity->spawner : 0);
    return 1;
}

/* ---- States --------------------------------------------------------------------------------- */

/* A dead entity appears to be in no state, except in its own last callbacks. */
static bool shows_states(const Core *core, const Entity *entity) {
    return entity && (entity_is_alive(entity) || entity == core->call.entity);
}

static const Chart *chart_of_gone(lua_State *lua, int index) {
    const Core *core = runtime_of(lua)->core;
    Symbol machine = stance_entity_tables_identity(lua, index).machine;
    return stance_core_machine(core, core_text(core, machine), NULL);
}

static int verb_is_in(lua_State *lua) {
    const Core *core = runtime_of(lua)->core;
    const Entity *entity = arguments_entity(lua, "is_in", 1);
    const Chart *chart = entity ? entity->chart : chart_of_gone(lua, 1);
    if (!chart) {
        stance_arguments_name(lua, "is_in", 2, "a state's name");
        lua_pushboolean(lua, false);
        return 1;
    }
    const Entity *caller = core->call.entity;
    StateId from = caller && caller->chart == chart ? core->call.state : ROOT;
    StateId state = stance_arguments_state(lua, "is_in", 2, chart, from);
    lua_pushboolean(lua, shows_states(core, entity) && entity_is_in(entity, state));
    return 1;
}

static int verb_states(lua_State *lua) {
    const Core *core = runtime_of(lua)->core;
    const Entity *entity = arguments_entity(lua, "states", 1);
    lua_newtable(lua);
    if (!shows_states(core, entity) || !entity_is_in(entity, ROOT)) return 1;
    lua_Integer count = 0;
    for (StateId state = ROOT; state != NO_STATE;) {
        StateId next = stance_entity_next_active(entity, state);
        if (next == NO_STATE || !chart_holds(entity->chart, state, next)) {
            lua_pushstring(lua, core_text(core, entity->chart->states.items[state].name));
            lua_rawseti(lua, -2, ++count);
        }
        state = next;
    }
    return 1;
}

/* ---- Clocks --------------------------------------------------------------------------------- */

static int verb_elapsed(lua_State *lua) {
    const Core *core = runtime_of(lua)->core;
    const Entity *caller = stance_arguments_caller(lua, "elapsed");
    lua_pushnumber(lua, ticks_to_seconds(stance_core_elapsed(core, caller, core->call.state)));
    return 1;
}

/* Outside any entity's callback, it is the host's clock. */
static int verb_now(lua_State *lua) {
    const Core *core = runtime_of(lua)->core;
    const Entity *caller = core->call.entity;
    stance_arguments_refuse_loading(lua, "now");
    lua_pushnumber(lua, ticks_to_seconds(caller ? stance_core_now(core, caller) : core->play.now));
    return 1;
}

static int verb_set_time_scale(lua_State *lua) {
    const char *verb = "set_time_scale";
    Core *core = arguments_allow_change(lua, verb);
    Entity *entity = arguments_entity(lua, verb, 1);
    double scale = lua_tonumber(lua, 2);
    if (lua_type(lua, 2) != LUA_TNUMBER || !isfinite(scale) || scale < 0) {
        return stance_arguments_fail(lua, verb, 2, "a finite scale, 0 or more");
    }
    Ticks length = lua_isnoneornil(lua, 3) ? TICKS_NEVER : stance_arguments_seconds(lua, verb, 3);
    if (!entity) return 0;
    stance_arguments_check_result(lua, verb, stance_core_scale_time(core, entity, scale, length));
    return 0;
}

void stance_entity_verbs_open(lua_State *lua) {
    const luaL_Reg verbs[] = {{"spawn", verb_spawn},
                              {"despawn", verb_despawn},
                              {"alive", verb_alive},
                              {"entities", verb_entities},
                              {"spawner", verb_spawner},
                              {"is_in", verb_is_in},
                              {"states", verb_states},
                              {"elapsed", verb_elapsed},
                              {"now", verb_now},
                              {"set_time_scale", verb_set_time_scale},
                              {NULL, NULL}};
    luaL_setfuncs(lua, verbs, 0);
}

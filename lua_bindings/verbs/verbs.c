/* The verbs that move between states and send events. */
#include "verbs/verbs.h"

#include <lauxlib.h>

#include "runtime/arguments.h"
#include "runtime/runtime.h"
#include "sandbox/sandbox.h"

typedef enum RequestKind {
    REQUEST_MOVE,
    REQUEST_RAISE,
    REQUEST_SEND,
    REQUEST_SEND_LATER,
    REQUEST_BROADCAST
} RequestKind;

/* Something for the core to do with a payload. */
typedef struct Request {
    RequestKind kind;
    Symbol event;
    Entity *to;
    Ticks delay;
    uint64_t ticket;
    Move move;
    StateId target;
    Place place;
} Request;

static ALWAYS_INLINE Result ask(Core *core, Request *request, Payload payload) {
    switch (request->kind) {
    case REQUEST_MOVE:
        return stance_core_move(core, request->move, request->target, payload, request->place);
    case REQUEST_RAISE: return stance_core_raise(core, request->event, payload);
    case REQUEST_SEND: return stance_core_send(core, request->to, request->event, payload);
    case REQUEST_SEND_LATER:
        return stance_core_send_later(core, request->to, request->event, payload, request->delay,
                                      &request->ticket);
    default: return stance_core_broadcast(core, request->event, payload);
    }
}

static ALWAYS_INLINE void submit(lua_State *lua, const char *verb, Request *request,
                                 int payload_index) {
    Runtime *runtime = runtime_of(lua);
    Payload payload =
        direct_gettop(lua) < payload_index ? 0 : stance_values_to_payload(lua, payload_index);
    Result result = ask(runtime->core, request, payload);
    if (result == RESULT_NO_MEMORY) {
        stance_heap_collect_all(runtime);
        result = ask(runtime->core, request, payload);
    }
    payload_release(&runtime->core->payloads, payload);
    if (result != RESULT_OK) stance_arguments_check_result(lua, verb, result);
}

/* ---- Moves ---------------------------------------------------------------------------------- */

static int ask_to_move(lua_State *lua, const char *verb, Move move) {
    Core *core = arguments_allow_change(lua, verb);
    const Chart *chart = stance_arguments_caller(lua, verb)->chart;
    Request request = {.kind = REQUEST_MOVE, .move = move, .target = NO_STATE};
    if (move != MOVE_POP) {
        request.target = stance_arguments_state(lua, verb, 1, chart, core->call.state);
    }
    if (move == MOVE_PUSH || move == MOVE_REPLACE) {
        char buffer[MESSAGE_SIZE];
        Text why = stance_text_over(buffer, sizeof buffer);
        if (!stance_chart_can_push(core, chart, request.target, &why)) {
            return luaL_error(lua, "%s: %s", verb, buffer);
        }
    }
    /* A plain `go` is always possible, and finding its line would cost more than the move. */
    if (move != MOVE_TO) request.place = stance_runtime_place(lua);
    if (!request.place.file) request.place = chart->states.items[core->call.state].place;
    submit(lua, verb, &request, move == MOVE_POP ? 1 : 2);
    return 0;
}

static int verb_go(lua_State *lua) {
    return ask_to_move(lua, "go", MOVE_TO);
}

static int verb_push(lua_State *lua) {
    return ask_to_move(lua, "push", MOVE_PUSH);
}

static int verb_replace(lua_State *lua) {
    return ask_to_move(lua, "replace", MOVE_REPLACE);
}

static int verb_pop(lua_State *lua) {
    return ask_to_move(lua, "pop", MOVE_POP);
}

/* ---- Events --------------------------------------------------------------------------------- */

static int verb_raise(lua_State *lua) {
    arguments_allow_change(lua, "raise");
    stance_arguments_caller(lua, "raise");
    Request request = {.kind = REQUEST_RAISE, .event = arguments_event(lua, "raise", 1)};
    submit(lua, "raise", &request, 2);
    return 0;
}

static int verb_send(lua_State *lua) {
    arguments_allow_change(lua, "send");
    Request request = {.kind = REQUEST_SEND, .to = arguments_entity(lua, "send", 1)};
    request.event = arguments_event(lua, "send", 2);
    if (direct_gettop(lua) < 4 || lua_isnil(lua, 4)) {
        if (entity_is_alive(request.to)) submit(lua, "send", &request, 3);
        return 0;
    }
    request.kind = REQUEST_SEND_LATER;
    request.delay = stance_arguments_seconds(lua, "send", 4);
    submit(lua, "send", &request, 3);
    lua_pushinteger(lua, (lua_Integer)request.ticket);
    return 1;
}

static int verb_cancel(lua_State *lua) {
    Core *core = arguments_allow_change(lua, "cancel");
    if (!lua_isinteger(lua, 1) && !lua_isnil(lua, 1)) {
        return stance_arguments_fail(lua, "cancel", 1, "a ticket from a send with a delay");
    }
    lua_Integer ticket = lua_tointeger(lua, 1);
    lua_pushboolean(lua, ticket > 0 && stance_core_cancel(core, (uint64_t)ticket));
    return 1;
}

static int verb_broadcast(lua_State *lua) {
    const Core *core = arguments_allow_change(lua, "broadcast");
    Request request = {.kind = REQUEST_BROADCAST, .event = arguments_event(lua, "broadcast", 1)};
    runtime_spend(lua, core->play.roster.count);
    submit(lua, "broadcast", &request, 2);
    return 0;
}

static int verb_emit(lua_State *lua) {
    const Core *core = arguments_allow_change(lua, "emit");
    const RuntimeHooks *hooks = &runtime_of(lua)->config.hooks;
    Symbol event = arguments_event(lua, "emit", 1);
    lua_settop(lua, 2);
    if (hooks->emit) hooks->emit(hooks->context, lua, core->call.entity, event);
    return 0;
}

void stance_verbs_open(lua_State *lua) {
    const luaL_Reg verbs[] = {{"go", verb_go},           {"push", verb_push},
                              {"replace", verb_replace}, {"pop", verb_pop},
                              {"raise", verb_raise},     {"send", verb_send},
                              {"cancel", verb_cancel},   {"broadcast", verb_broadcast},
                              {"emit", verb_emit},       {NULL, NULL}};
    stance_sandbox_push_globals(lua);
    luaL_setfuncs(lua, verbs, 0);
    stance_entity_verbs_open(lua);
    lua_pop(lua, 1);
    stance_character_verbs_open(lua);
}

#include "declarations/game_functions.h"

#include <lauxlib.h>

#include "marshalling.h"

enum { TARGET_UPVALUE = 1 };

/* The arguments are at the bottom of `lua`'s stack, and the results gather above them. */
struct stance_call {
    stance_host *host;
    lua_State *lua;
    stance_entity entity;
    int argument_count, result_count;
    bool failed;
    char why[MESSAGE_SIZE];
};

/* Only the first failure of a call is reported. */
static stance_status fail_call(stance_call *call, stance_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

static stance_status fail_call(stance_call *call, stance_status status, const char *format, ...) {
    if (call->failed) return status;
    call->failed = true;
    Text why = stance_text_over(call->why, sizeof call->why);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&why, format, arguments);
    va_end(arguments);
    return status;
}

static stance_status fail_with_last_error(stance_call *call, stance_status status) {
    return status == STANCE_OK ? status : fail_call(call, status, "%s", call->host->error);
}

static int call_game(lua_State *lua) {
    stance_host *host = host_of(lua);
    const GameFunction *target = lua_touserdata(lua, lua_upvalueindex(TARGET_UPVALUE));
    if (signature_checks_anything(&target->signature)) {
        stance_signature_check(lua, &target->signature, target->name);
    }
    const Entity *entity = host->core.call.entity;
    stance_call call; /* set field by field, to avoid zeroing `why` */
    call.host = host;
    call.lua = lua;
    call.entity = entity ? entity_id(entity) : 0;
    call.argument_count = lua_gettop(lua);
    call.result_count = 0;
    call.failed = false;

    size_t error_count = host->error_count;
    Callout callout = stance_callout_begin(host, NULL);
    stance_status status = target->function(&call, target->context);
    stance_callout_end(host, callout);
    if (status != STANCE_OK) {
        /* A failure with no message was probably passed on from an API call that set
         * stance_error. */
        fail_call(&call, status, "%s",
                  host->error_count != error_count ? host->error : "the game's function failed");
    }
    stance_callout_settle(host);
    if (!call.failed) return call.result_count;
    return luaL_error(lua, "%s: %s", target->name, call.why);
}

void stance_game_function_push(lua_State *lua, const GameFunction *target) {
    *(GameFunction *)lua_newuserdatauv(lua, sizeof *target, 0) = *target;
    lua_pushcclosure(lua, call_game, 1);
}

GameFunction *stance_game_function_at(lua_State *lua, int index) {
    if (lua_tocfunction(lua, index) != call_game) return NULL;
    lua_getupvalue(lua, index, TARGET_UPVALUE);
    GameFunction *target = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return target;
}

/* ---- Who called ----------------------------------------------------------------------------- */

stance_host *stance_call_host(const stance_call *call) {
    return call ? call->host : NULL;
}

stance_entity stance_call_entity(const stance_call *call) {
    return call ? call->entity : 0;
}

void *stance_call_user(const stance_call *call) {
    const Entity *entity = call ? core_entity(&call->host->core, call->entity) : NULL;
    return entity ? entity->user : NULL;
}

/* ---- Arguments ------------------------------------------------------------------------------ */

size_t stance_call_count(const stance_call *call) {
    return call ? (size_t)call->argument_count : 0;
}

stance_value stance_call_argument(stance_call *call, size_t index) {
    stance_value value = stance_nil();
    if (index >= stance_call_count(call)) return value;
    fail_with_last_error(
        call, stance_marshal_read(call->host, __func__, call->lua, (int)index + 1, &value));
    return value;
}

static bool expect_argument(stance_call *call, size_t index, int wanted) {
    if (!call) return false;
    int type = index < stance_call_count(call) ? lua_type(call->lua, (int)index + 1) : LUA_TNIL;
    if (type == wanted) return true;
    fail_call(call, STANCE_BAD_ARGUMENT, "argument %zu must be a %s, not %s%s", index + 1,
              lua_typename(call->lua, wanted), type == LUA_TNIL ? "" : "a ",
              lua_typename(call->lua, type));
    return false;
}

double stance_call_number(stance_call *call, size_t index) {
    return expect_argument(call, index, LUA_TNUMBER) ? lua_tonumber(call->lua, (int)index + 1) : 0;
}

const char *stance_call_string(stance_call *call, size_t index) {
    return expect_argument(call, index, LUA_TSTRING) ? lua_tostring(call->lua, (int)index + 1) : "";
}

/* ---- Results -------------------------------------------------------------------------------- */

static stance_status push_result(stance_call *call, const char *function,
                                 const stance_value *value) {
    stance_host *host = call->host;
    /* Reserve extra stack, for reading arguments and for raising the error. */
    if (!lua_checkstack(call->lua, LUA_MINSTACK / 2)) {
        return stance_host_fail(host, STANCE_NO_MEMORY, "%s: no room for more results", function);
    }
    if (value_needs_no_memory(value)) {
        stance_status status = stance_marshal_check(host, function, value);
        if (status == STANCE_OK) stance_marshal_push(call->lua, value);
        return status;
    }
    Payload held = 0;
    stance_status status = stance_marshal_hold(host, function, value, &held);
    if (status == STANCE_OK) stance_values_push_payload(call->lua, held);
    payload_release(&host->core.payloads, held);
    return status;
}

stance_status stance_call_return(stance_call *call, stance_value value) {
    if (!call) return STANCE_BAD_ARGUMENT;
    stance_status status = push_result(call, __func__, &value);
    if (status == STANCE_OK) call->result_count++;
    return fail_with_last_error(call, status);
}

stance_status stance_call_fail(stance_call *call, const char *message) {
    if (!call) return STANCE_BAD_ARGUMENT;
    return fail_call(call, STANCE_SCRIPT_ERROR, "%s",
                     message ? message : "the game's function failed");
}

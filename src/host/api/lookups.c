/* Small queries that the player makes of the core. */
#include "bindings_support.h"
#include "host.h"
#include "runtime/read_only.h"

uint64_t stance_host_caller(const stance_host *host, const char **machine) {
    const Entity *entity = host->core.call.entity;
    *machine = entity ? core_text(&host->core, entity->chart->name) : "";
    return entity ? entity->number : 0;
}

void stance_bindings_unwrap(lua_State *lua, int index) {
    stance_read_only_unwrap(lua, lua_absindex(lua, index));
}

stance_phase stance_host_phase(const stance_host *host) {
    if (!host) return STANCE_PHASE_IDLE;
    if (host->runtime->loading) return STANCE_PHASE_LOADING;
    const Call *call = &host->core.call;
    if (!call->entity) return host->core.busy ? STANCE_PHASE_PLAYING : STANCE_PHASE_IDLE;
    if (call->kind == CALL_DRAW) return STANCE_PHASE_DRAWING;
    return call_kind(call->kind)->is_read_only ? STANCE_PHASE_DECIDING : STANCE_PHASE_PLAYING;
}

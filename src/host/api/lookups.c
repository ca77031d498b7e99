/* Small things that the player asks, and only the core knows. */
#include "host.h"
#include "runtime/read_only.h"

uint64_t stance_tools_caller(const stance_host *host, const char **machine) {
    const Entity *entity = host->core.call.entity;
    *machine = entity ? core_text(&host->core, entity->chart->name) : "";
    return entity ? entity->number : 0;
}

void stance_bindings_unwrap(lua_State *lua, int index) {
    stance_read_only_unwrap(lua, lua_absindex(lua, index));
}

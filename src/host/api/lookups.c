/* Small things that the player asks, and only the core knows. */
#include "host.h"
#include "runtime/read_only.h"

size_t stance_tools_buttons(const stance_host *host, stance_event buttons[STANCE_TOOLS_BUTTONS]) {
    size_t count = 0, position = 0;
    stance_press down;
    while (count < STANCE_TOOLS_BUTTONS && stance_tools_button_at(host, &position, &down))
        buttons[count++] = down.button;
    return count;
}

uint64_t stance_tools_caller(const stance_host *host, const char **machine) {
    const Entity *entity = host->core.call.entity;
    *machine = entity ? core_text(&host->core, entity->chart->name) : "";
    return entity ? entity->number : 0;
}

const char *stance_tools_nearest(const char *wanted, const char *const *names, size_t count) {
    Spelling spelling = {.wanted = wanted};
    for (size_t i = 0; i < count; i++) stance_spelling_offer(&spelling, names[i]);
    return spelling.best;
}

void stance_bindings_unwrap(lua_State *lua, int index) {
    stance_read_only_unwrap(lua, lua_absindex(lua, index));
}

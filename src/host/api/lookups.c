/* Small things that the player asks, and only the core knows. */
#include "host.h"

_Static_assert(BUTTON_COUNT == STANCE_TOOLS_BUTTONS, "the player has room for every button");

size_t stance_tools_buttons(const stance_host *host, stance_event buttons[STANCE_TOOLS_BUTTONS]) {
    size_t count = 0;
    for (size_t i = 0; i < BUTTON_COUNT; i++)
        if (host->core.play.buttons[i]) buttons[count++] = host->core.play.buttons[i];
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

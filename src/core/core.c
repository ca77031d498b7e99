/* Setting a core up, and taking it down. */
#include <string.h>

#include "chart/compile.h"
#include "entity/lifecycle.h"
#include "entity/roster.h"
#include "step/events.h"

/* A chain's length is kept in 16 bits, and an index shares 32 with a task. */
enum { LONGEST_CHAIN = 65000, MAX_ENTITIES = 1 << 28 };

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

void stance_core_init(Core *core, Memory *memory, Limits limits) {
    limits.chain = at_most(limits.chain, LONGEST_CHAIN);
    limits.entities = at_most(limits.entities, MAX_ENTITIES);
    limits.nesting = at_most(limits.nesting, DEEPEST_NESTING);
    *core = (Core){.memory = memory, .limits = limits};
}

static void release_all(Core *core, void (*release)(Core *, Entity *)) {
    Simulation *play = &core->play;
    for (size_t i = play->roster.count; i-- > 0;) {
        if (play->roster.items[i]) release(core, play->roster.items[i]);
    }
    play->roster.count = 0;
    stance_events_drop_list(core, &play->queue);
    stance_events_drop_list(core, &play->woken);
}

void stance_core_clear(Core *core) {
    Simulation *play = &core->play;
    release_all(core, stance_lifecycle_release);
    play->now = 0;
    play->wheel.next_bucket = 0;
    play->last_order = play->last_number = play->last_ticket = 0;
    memset(play->buttons, 0, sizeof play->buttons);
}

void stance_play_free(Core *core, Simulation *play) {
    /* Releasing works on the core's own game, so `play` takes its place for a moment. */
    Simulation playing = core->play;
    core->play = *play;
    release_all(core, stance_roster_release);
    *play = core->play;
    if (play != &core->play) core->play = playing;

    Memory *memory = core->memory;
    for (size_t i = 0; i < play->pages.count; i++) {
        stance_memory_free(memory, play->pages.items[i], ENTITIES_PER_PAGE, sizeof(Entity));
    }
    LIST_FREE(memory, play->pages);
    LIST_FREE(memory, play->roster);
    LIST_FREE(memory, play->moving.words);
    LIST_FREE(memory, play->deciding.words);
    LIST_FREE(memory, play->messages.pool);
    stance_index_map_free(&play->tickets, memory);
    stance_wheel_free(&play->wheel, memory);
    *play = (Simulation){0};
}

void stance_core_free(Core *core) {
    stance_play_free(core, &core->play);
    for (size_t i = 0; i < core->machines.count; i++)
        stance_chart_free(core, core->machines.items[i]);
    LIST_FREE(core->memory, core->machines);
    LIST_FREE(core->memory, core->drawn);
    LIST_FREE(core->memory, core->payloads.cells);
    stance_symbols_free(&core->symbols, core->memory);
}

Symbol stance_core_symbol(Core *core, const char *text) {
    return stance_symbols_intern(&core->symbols, core->memory, text, strlen(text));
}

Chart *stance_core_machine(const Core *core, const char *name, Text *why) {
    for (size_t low = 0, high = core->machines.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        Chart *chart = core->machines.items[middle];
        int order = strcmp(name, core_text(core, chart->name));
        if (order == 0) return chart;
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    if (!why) return NULL;
    Spelling spelling = {.wanted = name};
    for (size_t i = 0; i < core->machines.count; i++) {
        stance_spelling_offer(&spelling, core_text(core, core->machines.items[i]->name));
    }
    stance_text_add(why, "there is no machine named '%s'", name);
    stance_text_add_suggestion(why, &spelling);
    return NULL;
}

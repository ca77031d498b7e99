/* Setting a core up, and taking it down. */
#include <string.h>

#include "calls.h"
#include "chart/compile.h"
#include "entity/lifecycle.h"
#include "entity/roster.h"
#include "step/events.h"

/* A chain's length is stored in 16 bits, and an entity index is packed with a Task into 32. */
enum { LONGEST_CHAIN = 65000, MAX_ENTITIES = 1 << 28 };

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

void stance_core_init(Core *core, Memory *memory, Limits limits) {
    limits.chain = at_most(limits.chain, LONGEST_CHAIN);
    limits.entities = at_most(limits.entities, MAX_ENTITIES);
    limits.nesting = at_most(limits.nesting, DEEPEST_NESTING);
    *core = (Core){.memory = memory, .limits = limits, .tuning = {.few = 8, .lanes = 32}};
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

    for (size_t i = 0; i < play->down.count; i++) play->down.items[i].name = 0;
}

void stance_play_free(Core *core, Simulation *play) {
    /* Releasing only works on `core->play`, so swap `play` in temporarily. */
    Simulation playing = core->play;
    core->play = *play;
    release_all(core, stance_roster_release);
    *play = core->play;
    if (play != &core->play) core->play = playing;

    Memory *memory = core->memory;
    for (size_t i = 0; i < play->pages.count; i++) {
        stance_memory_free(memory, play->pages.items[i], ENTITIES_PER_PAGE, sizeof(Entity));
    }
    for (size_t i = 0; i < play->down.count; i++)
        LIST_FREE(memory, play->down.items[i].heard_by.words);
    LIST_FREE(memory, play->down);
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

void stance_core_set_trace(Core *core, void (*trace)(void *context, const Trace *trace)) {
    core->watchers.trace = trace;
    if (!trace) core->trace.change_count = core->trace.rule_count = core->trace.weight_count = 0;
}

static void mark_names_in_use(Core *core) {
    Symbols *symbols = &core->symbols;
    const Simulation *play = &core->play;
    for (size_t i = 0; i < play->messages.pool.count; i++) {
        symbols_mark(symbols, play->messages.pool.items[i].event);
    }
    symbols_mark(symbols, play->overflow.backlog);
    for (size_t i = 0; i < LOOP_SHOWN; i++) symbols_mark(symbols, core->loop[i].event);
}

void stance_core_collect_names(Core *core) {
    enum { LEAST_GROWTH = 256 };
    Symbols *symbols = &core->symbols;
    mark_names_in_use(core);
    stance_symbols_sweep(symbols, core->memory, core->scripts.forget_name, core->scripts.context);
    /* The limit grows with the work of a collection, so that the amortized cost per name is
     * constant. */
    size_t work = core->play.messages.pool.count + symbols->entries.count;
    core->name_limit = symbols->transient_count + work / 4 + LEAST_GROWTH;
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

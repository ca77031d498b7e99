/* Precomputes, at load time, what a step would otherwise have to search for. */
#include "chart/compile.h"

#include <string.h>

#include "chart/route.h"

enum { ENTRIES_PER_ITEM = 8 };

#define RESERVE(draft, list, needed)                                                               \
    draft_allocated(draft, LIST_RESERVE((draft)->core->memory, list, needed))

/* Describes a list of rules or sequences: the offset of the state id in an item, and of the list's
 * Range in a State. */
typedef struct Grouping {
    void *items;
    size_t count, item_size, state_offset, range_offset;
} Grouping;

static Range *range_for(const Chart *chart, Grouping list, StateId state) {
    return (Range *)(void *)((char *)&chart->states.items[state] + list.range_offset);
}

static Range *range_of_item(const Chart *chart, Grouping list, const char *item) {
    StateId state;
    memcpy(&state, item + list.state_offset, sizeof state);
    return range_for(chart, list, state);
}

/* Sorts a list by state, keeping the order written within each. */
static bool group_by_state(Draft *draft, Grouping list) {
    const Chart *chart = draft->chart;
    if (!list.count) return true;
    char *copy = stance_memory_new(draft->core->memory, list.count, list.item_size);
    if (!draft_allocated(draft, copy != NULL)) return false;
    memcpy(copy, list.items, list.count * list.item_size);

    for (size_t i = 0; i < list.count; i++) {
        range_of_item(chart, list, copy + i * list.item_size)->count++;
    }
    uint32_t first = 0;
    for (size_t state = 0; state < chart->states.count; state++) {
        Range *range = range_for(chart, list, (StateId)state);
        uint32_t count = range->count;
        *range = (Range){first, 0};
        first += count;
    }
    for (size_t i = 0; i < list.count; i++) {
        const char *item = copy + i * list.item_size;
        Range *range = range_of_item(chart, list, item);
        memcpy((char *)list.items + (range->first + range->count++) * list.item_size, item,
               list.item_size);
    }
    stance_memory_free(draft->core->memory, copy, list.count, list.item_size);
    return true;
}

static uint64_t filter_of(const Draft *draft, Range events) {
    uint64_t filter = 0;
    EACH_IN(i, events) {
        Symbol pattern = draft->chart->patterns.items[i];
        bool is_pattern = draft->core->symbols.entries.items[pattern - 1].is_pattern;
        filter |= is_pattern ? UINT64_MAX : event_bit(pattern);
    }
    return filter;
}

static void describe_rule(Draft *draft, State *state, uint32_t index) {
    Chart *chart = draft->chart;
    Rule *rule = &chart->rules.items[index];
    state->event_filter |= filter_of(draft, rule->events);
    Memory *memory = draft->core->memory;
    if (rule_kind(rule->trigger)->is_timer) {
        state->flags |= STATE_WAITS;
        state->timers.count += draft_allocated(draft, LIST_APPEND(memory, chart->timers, index));
    }
    switch ((Trigger)rule->trigger) {
    case TRIGGER_WHEN:
        state->flags |= STATE_DECIDES;
        rule->when = (uint32_t)chart->whens.count;
        state->whens.count += draft_allocated(draft, LIST_APPEND(memory, chart->whens, index));
        break;
    case TRIGGER_DONE:
        state->flags |= STATE_HAS_DONE;
        state->event_filter |= event_bit(state->done_event);
        break;
    case TRIGGER_LISTEN: chart->flags |= CHART_LISTENS; break;
    default: break;
    }
}

static void describe_sequences(Chart *chart, State *state) {
    EACH_IN(i, state->sequences) {
        chart->flags |= CHART_HAS_SEQUENCES;
        state->flags |= STATE_WAITS;
        EACH_IN(beat, chart->sequences.items[i].beats) {
            BeatKind kind = chart->beats.items[beat].kind;
            if (kind == BEAT_DURING) state->flags |= STATE_MOVES;
            if (kind != BEAT_WAIT_UNTIL) continue;
            state->flags |= STATE_DECIDES;
            chart->flags |= CHART_POLLS;
        }
    }
}

static void describe_state(Draft *draft, StateId id) {
    Chart *chart = draft->chart;
    State *state = &chart->states.items[id];
    state->timers.first = (uint32_t)chart->timers.count;
    state->whens.first = (uint32_t)chart->whens.count;
    EACH_IN(rule, state->rules) describe_rule(draft, state, rule);
    describe_sequences(chart, state);
    if (state->calls.execute) state->flags |= STATE_MOVES;
    if (state->flags & STATE_HISTORY) chart->states.items[state->parent].flags |= STATE_REMEMBERS;
    if (state->flags & (STATE_MOVES | STATE_DECIDES)) chart->flags |= CHART_WORKS;
    if (state->tags.count) state->flags |= STATE_TAGGED;
    if (state->flags & STATE_PARALLEL) chart->flags |= CHART_HAS_REGIONS;
    if (state->flags & STATE_COMMITTED) chart->flags |= CHART_COMMITS;
    if (state->pick == PICK_VARIED) state->last_pick = (uint16_t)chart->varied_count++;
    if (!(state->flags & STATE_COMPOUND)) state->flags &= ~(uint32_t)STATE_PICKS;
    if (state->flags & STATE_PICKS) chart->flags |= CHART_PICKS;
    if (state->flags & STATE_SCENE) {
        chart->flags |= CHART_HAS_SCENES;
        draft_allocated(draft, LIST_APPEND(draft->core->memory, chart->scenes, id));
    }
    if (state->calls.draw || state->calls.draw_after) chart->flags |= CHART_DRAWS;

    if (!(state->flags & STATE_COMPOUND) || state->initial.count) return;
    StateId first = id + 1;
    while (chart->states.items[first].flags & STATE_HISTORY) first++;
    state->initial = (Range){(uint32_t)chart->targets.count, 1};
    draft_allocated(draft, LIST_APPEND(draft->core->memory, chart->targets, first));
}

static void mark_named_dones(Draft *draft) {
    static const char prefix[] = "done.";
    const Chart *chart = draft->chart;
    const Symbols *symbols = &draft->core->symbols;
    for (size_t i = 0; i < chart->patterns.count; i++) {
        const char *event = symbol_text(symbols, chart->patterns.items[i]);
        if (strncmp(event, prefix, strlen(prefix)) != 0) continue;
        event += strlen(prefix);
        Symbol name = stance_symbols_find(symbols, event, strlen(event));
        StateId state = (StateId)(stance_index_map_get(&chart->names, name) - 1);
        for (; state != NO_STATE; state = chart->states.items[state].namesake) {
            if (chart->states.items[state].flags & STATE_DONE_NAMED) break;
            chart->states.items[state].flags |= STATE_DONE_NAMED;
        }
    }
}

static void lay_out(Chart *chart) {
    Layout *layout = &chart->layout;
    layout->timers = (uint32_t)(chart->states.count * sizeof(StateRun));
    layout->sequences = layout->timers + (uint32_t)(chart->timers.count * sizeof(Wait));
    layout->laps = layout->sequences + (uint32_t)(chart->sequences.count * sizeof(SequenceRun));
    layout->ready = layout->laps + chart->lap_count * (uint32_t)sizeof(Laps);
    layout->lanes = layout->ready + (chart->sequences.count ? (uint32_t)sizeof(Range) : 0);
    layout->wait_tree = layout->lanes + chart->lane_count * (uint32_t)sizeof(Lane);
    size_t nodes = chart->flags & CHART_HAS_WAIT_TREE ? chart_wait_count(chart) : 0;
    layout->tag_counts = layout->wait_tree + (uint32_t)(nodes * sizeof(uint32_t));
    layout->last_picks = layout->tag_counts + (uint32_t)(chart->tags.count * sizeof(uint16_t));
    layout->marks = layout->last_picks + chart->varied_count * (uint32_t)sizeof(StateId);
    layout->verdicts = layout->marks + (uint32_t)chart->states.count;
    layout->memories = layout->verdicts + (uint32_t)chart->whens.count;
    layout->size = layout->memories;
    for (size_t id = 0; id < chart->states.count; id++) {
        if (!(chart->states.items[id].flags & STATE_HISTORY)) continue;
        chart->states.items[id].memory = layout->size - layout->memories;
        layout->size += chart_memory_size(chart, (StateId)id);
    }
}

static size_t weighing_count(const Chart *chart) {
    return chart->flags & CHART_PICKS ? chart->states.count : 0;
}

static size_t workspace_size(const Chart *chart) {
    size_t each = 2 * sizeof(Part) + sizeof(Choice) + 3 * sizeof(Change) + sizeof(Payload) +
                  3 * sizeof(StateId);
    return sizeof(Workspace) + chart->states.count * each +
           weighing_count(chart) * sizeof(Weighing) + chart->rules.count * sizeof(uint32_t);
}

static bool make_workspace(Draft *draft) {
    Chart *chart = draft->chart;
    size_t count = chart->states.count;
    Workspace *space = stance_memory_new(draft->core->memory, workspace_size(chart), 1);
    if (!draft_allocated(draft, space != NULL)) return false;
    space->weights = (void *)(space + 1);
    space->parts = (void *)(space->weights + weighing_count(chart));
    space->choices = (void *)(space->parts + 2 * count);
    space->changes = (void *)(space->choices + count);
    space->payloads = (void *)(space->changes + 3 * count);
    space->rules = (void *)(space->payloads + count);
    space->entries = (void *)(space->rules + chart->rules.count);
    space->picked_entries = space->entries + count;
    space->chosen = space->picked_entries + count;
    for (size_t state = 0; state < count; state++) space->chosen[state] = NO_STATE;
    chart->workspace = space;
    return true;
}

void stance_chart_free_workspace(Memory *memory, Chart *chart) {
    stance_memory_free(memory, chart->workspace, workspace_size(chart), 1);
}

static void route_rule(Draft *draft, Rule *rule) {
    Chart *chart = draft->chart;
    Targets targets = chart_targets(chart, rule->targets);
    if (!targets.count || !RESERVE(draft, chart->legs, chart->legs.count + targets.count)) return;
    rule->legs.first = (uint32_t)chart->legs.count;
    rule->legs.count =
        (uint32_t)stance_route_legs(chart, rule->state, rule->move, targets, rule->reenter,
                                    chart->legs.items + chart->legs.count);
    chart->legs.count += rule->legs.count;
    /* Many rules that each enter many regions would take quadratic space. Past this budget, a
     * rule's entries are computed at run time. */
    size_t budget = ENTRIES_PER_ITEM * (chart->states.count + chart->rules.count);
    EACH_IN(i, rule->legs) {
        if (chart->entry_lists.count > budget) return;
        Leg *leg = &chart->legs.items[i];
        size_t count = stance_route_entries(chart, NULL, *leg, targets);
        size_t first = chart->entry_lists.count;
        if (!count) continue;
        if (!RESERVE(draft, chart->entry_lists, first + count)) return;
        memcpy(chart->entry_lists.items + first, chart->workspace->entries,
               count * sizeof(StateId));
        chart->entry_lists.count += count;
        leg->entries = (Range){(uint32_t)first, (uint32_t)count};
        rule->has_fixed_plan =
            rule->move == MOVE_TO && rule->legs.count == 1 && targets.items[0] != rule->state;
    }
}

void stance_draft_compile(Draft *draft) {
    Chart *chart = draft->chart;
    Grouping rules = {chart->rules.items, chart->rules.count, sizeof(Rule), offsetof(Rule, state),
                      offsetof(State, rules)};
    Grouping sequences = {chart->sequences.items, chart->sequences.count, sizeof(Sequence),
                          offsetof(Sequence, state), offsetof(State, sequences)};
    if (!group_by_state(draft, rules) || !group_by_state(draft, sequences)) return;
    for (size_t id = 0; id < chart->states.count; id++) describe_state(draft, (StateId)id);
    if (draft->out_of_memory || !make_workspace(draft)) return;
    mark_named_dones(draft);
    stance_draft_index(draft);
    lay_out(chart);
    for (size_t i = 0; i < chart->rules.count && !draft->out_of_memory; i++) {
        route_rule(draft, &chart->rules.items[i]);
    }
    chart->revision = ++draft->core->last_revision;
}

/* Builds the indexes that keep a step's cost independent of the size of its chart. */
#include "chart/compile.h"

static bool is_wildcard(const Draft *draft, Symbol pattern) {
    return draft->core->symbols.entries.items[pattern - 1].is_pattern;
}

static void add_key(Draft *draft, EventIndex *index, Symbol key, uint32_t item) {
    draft_allocated(draft, stance_event_index_add(index, draft->core->memory, key, item));
}

static void add_events(Draft *draft, EventIndex *index, Range events, uint32_t item) {
    EACH_IN(i, events) {
        Symbol pattern = draft->chart->patterns.items[i];
        add_key(draft, index, is_wildcard(draft, pattern) ? ANY_EVENT : pattern, item);
    }
}

/* Returns false if no state is large enough to index. */
static bool mark_large_states(Chart *chart, uint32_t few) {
    bool has_any = false;
    EACH_STATE(id, chart) {
        State *state = &chart->states.items[id];
        size_t regions = 0;
        EACH_CHILD(child, chart, id) regions += (state->flags & STATE_PARALLEL) != 0;
        if (state->rules.count <= few && regions <= few) continue;
        state->flags |= STATE_INDEXED;
        has_any = true;
    }
    return has_any;
}

static void index_rules(Draft *draft) {
    Chart *chart = draft->chart;
    bool is_large = mark_large_states(chart, draft->core->tuning.few);
    for (uint32_t i = 0; i < chart->rules.count; i++) {
        const Rule *rule = &chart->rules.items[i];
        if (rule->trigger == TRIGGER_LISTEN) {
            add_events(draft, &chart->listener_index, rule->events, i);
        } else if (is_large) {
            Symbol done = chart->states.items[rule->state].done_event;
            if (rule->trigger == TRIGGER_DONE) add_key(draft, &chart->rule_index, done, i);
            if (rule->trigger == TRIGGER_WHEN) add_key(draft, &chart->rule_index, 0, i);
            add_events(draft, &chart->rule_index, rule->events, i);
        }
    }
    stance_event_index_sort(&chart->rule_index);
    stance_event_index_sort(&chart->listener_index);
}

static void index_sequences(Draft *draft) {
    Chart *chart = draft->chart;
    for (uint32_t i = 0; i < chart->sequences.count; i++) {
        EACH_IN(at, chart->sequences.items[i].beats) {
            const Beat *beat = &chart->beats.items[at];
            if (beat->kind == BEAT_WAIT_UNTIL) add_key(draft, &chart->sequence_index, 0, i);
            add_events(draft, &chart->sequence_index, beat->events, i);
        }
    }
    stance_event_index_sort(&chart->sequence_index);
}

static void add_lane(Draft *draft, Symbol pattern) {
    Chart *chart = draft->chart;
    Memory *memory = draft->core->memory;
    if (stance_index_map_get(&chart->lanes, pattern)) return;
    uint32_t lane = chart->lane_count < draft->core->tuning.lanes ? ++chart->lane_count : 0;
    draft_allocated(draft, stance_index_map_put(&chart->lanes, memory, pattern, lane + 1));
    if (is_wildcard(draft, pattern)) {
        draft_allocated(draft, LIST_APPEND(memory, chart->lane_wildcards, pattern));
    }
}

static void make_lanes(Draft *draft) {
    const Chart *chart = draft->chart;
    for (size_t i = 0; i < chart->rules.count; i++) {
        if (chart->rules.items[i].trigger != TRIGGER_DEFER) continue;
        EACH_IN(at, chart->rules.items[i].events) add_lane(draft, chart->patterns.items[at]);
    }
    /* Other rules may distinguish between the events that one wildcard defers, so their patterns
     * get lanes too. */
    for (size_t i = 0, count = chart->lane_wildcards.count; i < count; i++) {
        for (size_t at = 0; at < chart->patterns.count; at++) {
            Symbol pattern = chart->patterns.items[at];
            if (stance_symbols_match(&draft->core->symbols, chart->lane_wildcards.items[i],
                                     pattern)) {
                add_lane(draft, pattern);
            }
        }
    }
}

void stance_draft_index(Draft *draft) {
    if (chart_wait_count(draft->chart) > draft->core->tuning.few) {
        draft->chart->flags |= CHART_HAS_WAIT_TREE;
    }
    index_rules(draft);
    index_sequences(draft);
    make_lanes(draft);
}

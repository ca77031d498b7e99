/* Collects a chart's description, and reports the errors that can be seen in a single item. */
#include "chart/compile.h"

#include <string.h>

enum { MAX_STATES = 65000, MAX_ITEMS = 1 << 24 };

void stance_draft_problem(Draft *draft, Place place, const char *format, ...) {
    if (draft->problems++ >= MAX_PROBLEMS) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    draft->report(draft->context, place, buffer, false);
}

/* The cap keeps the offsets in an entity's block within 32 bits. */
#define ADD(draft, list, item)                                                                     \
    draft_allocated(draft,                                                                         \
                    (list).count < MAX_ITEMS && LIST_APPEND((draft)->core->memory, list, item))

Draft *stance_draft_begin(Core *core, ProblemReporter report, void *context) {
    Draft *draft = stance_memory_new(core->memory, 1, sizeof *draft);
    if (!draft) return NULL;
    *draft = (Draft){.core = core, .report = report, .context = context};
    draft->chart = stance_memory_new(core->memory, 1, sizeof *draft->chart);
    if (draft->chart) return draft;
    stance_draft_cancel(draft);
    return NULL;
}

static Range add_targets(Draft *draft, const Target *targets, size_t count) {
    Range range = {.first = (uint32_t)draft->targets.count};
    while (range.count < count && ADD(draft, draft->targets, targets[range.count])) range.count++;
    return range;
}

static Range add_events(Draft *draft, const Symbol *events, size_t count) {
    Chart *chart = draft->chart;
    Range range = {.first = (uint32_t)chart->patterns.count};
    while (range.count < count && ADD(draft, chart->patterns, events[range.count])) range.count++;
    return range;
}

/* A tag's index in the chart plus 1, or 0 when memory runs out. */
static uint32_t number_tag(Draft *draft, Symbol tag) {
    Chart *chart = draft->chart;
    uint32_t number = stance_index_map_get(&chart->tag_numbers, tag);
    if (number || !ADD(draft, chart->tags, tag)) return number;
    number = (uint32_t)chart->tags.count;
    bool is_added = stance_index_map_put(&chart->tag_numbers, draft->core->memory, tag, number);
    return draft_allocated(draft, is_added) ? number : 0;
}

static Range add_tags(Draft *draft, const Symbol *tags, size_t count) {
    Chart *chart = draft->chart;
    Range range = {.first = (uint32_t)chart->state_tags.count};
    for (size_t i = 0; i < count; i++) {
        uint32_t number = number_tag(draft, tags[i]);
        bool is_new = number != 0;
        EACH_IN(earlier, range) is_new &= chart->state_tags.items[earlier] != number - 1;
        if (is_new) range.count += ADD(draft, chart->state_tags, number - 1);
    }
    return range;
}

/* Interns "prefix.name". */
static Symbol dotted(Draft *draft, const char *prefix, Symbol name) {
    Core *core = draft->core;
    size_t size = strlen(prefix) + strlen(core_text(core, name)) + 2;
    char *buffer = stance_memory_new(core->memory, size, 1);
    if (!draft_allocated(draft, buffer != NULL)) return 0;
    Text text = stance_text_over(buffer, size);
    stance_text_add(&text, "%s.%s", prefix, core_text(core, name));
    Symbol symbol = stance_core_symbol(core, buffer);
    stance_memory_free(core->memory, buffer, size, 1);
    draft_allocated(draft, symbol != 0);
    return symbol;
}

static void check_name(Draft *draft, StateId parent, const StateDraft *state) {
    const char *name = core_text(draft->core, state->name);
    if (!*name) stance_draft_problem(draft, state->place, "a name cannot be empty");
    if (strchr(name, '.')) {
        stance_draft_problem(draft, state->place,
                             "the name '%s' holds a dot, which is kept for paths", name);
    }
    if (parent == NO_STATE) return;

    Chart *chart = draft->chart;
    StateId twin = chart_child_named(chart, parent, state->name);
    if (twin != NO_STATE) {
        stance_draft_problem(draft, state->place,
                             "'%s' has two children named '%s'; the other is on line %u",
                             core_text(draft->core, chart->states.items[parent].name), name,
                             (unsigned)chart->states.items[twin].place.line);
        return;
    }
    draft_allocated(draft, stance_index_map_put(&chart->children, draft->core->memory,
                                                chart_child_key(parent, state->name),
                                                (uint32_t)chart->states.count));
}

static bool has_room(Draft *draft, StateId parent, Place place) {
    const Chart *chart = draft->chart;
    if (draft->out_of_memory) return false;
    if (parent == NO_STATE) return chart->states.count == 0;
    if (chart->states.count >= MAX_STATES) {
        stance_draft_problem(draft, place, "a machine can have at most %d states", MAX_STATES);
        return false;
    }
    if (chart->states.items[parent].depth >= draft->core->limits.nesting) {
        stance_draft_problem(draft, place, "states are nested more than %u deep",
                             (unsigned)draft->core->limits.nesting);
        return false;
    }
    return true;
}

static void index_name(Draft *draft, StateId id) {
    Chart *chart = draft->chart;
    State *state = &chart->states.items[id];
    state->namesake = (StateId)(stance_index_map_get(&chart->names, state->name) - 1);
    draft_allocated(draft,
                    stance_index_map_put(&chart->names, draft->core->memory, state->name, id + 1U));
}

static void index_bases(Draft *draft, StateId id, const StateDraft *given) {
    for (size_t i = 0; i < given->base_count; i++) {
        draft_allocated(draft, stance_index_map_put(&draft->chart->bases, draft->core->memory,
                                                    chart_child_key(id, given->bases[i]), 1));
    }
}

StateId stance_draft_state(Draft *draft, StateId parent, const StateDraft *given) {
    Chart *chart = draft->chart;
    StateId id = (StateId)chart->states.count;
    State state = {.flags = (given->flags & (STATE_COMPOUND - 1)) |
                            (given->pick ? STATE_PICKS : 0U) |
                            (given->has_weight ? STATE_WEIGHTED : 0U),
                   .parent = parent,
                   .calls = given->calls,
                   .pick = (uint8_t)given->pick,
                   .weight = given->weight,
                   .name = given->name,
                   .was = given->was,
                   .extends = given->base_count ? given->bases[given->base_count - 1] : 0,
                   .is_inherited = given->is_inherited,
                   .place = given->place};
    bool fits = has_room(draft, parent, given->place);
    if (fits) check_name(draft, parent, given);
    if (!fits || !ADD(draft, chart->states, state)) {
        stance_chart_forget_state(draft->core, &state);
        return NO_STATE;
    }

    State *states = chart->states.items;
    states[id].initial = add_targets(draft, given->initial, given->initial_count);
    states[id].tags = add_tags(draft, given->tags, given->tag_count);
    states[id].done_event = dotted(draft, "done", given->name);
    index_name(draft, id);
    index_bases(draft, id, given);
    for (StateId outer = id; outer != NO_STATE; outer = states[outer].parent) {
        states[outer].end = (StateId)(id + 1);
    }
    if (parent == NO_STATE) {
        chart->name = given->name;
        chart->ended_event = dotted(draft, "ended", given->name);
        return id;
    }
    states[id].depth = (uint16_t)(states[parent].depth + 1);
    states[id].path = parent == ROOT
                          ? given->name
                          : dotted(draft, core_text(draft->core, states[parent].path), given->name);
    if (!(state.flags & STATE_HISTORY) && !(states[parent].flags & STATE_PARALLEL)) {
        states[parent].flags |= STATE_COMPOUND;
        states[id].flags |= STATE_STACKED;
    }
    return id;
}

void stance_draft_rule(Draft *draft, StateId state, const RuleDraft *given) {
    Rule rule = {.trigger = (uint8_t)given->trigger,
                 .move = (uint8_t)given->move,
                 .reenter = given->reenter,
                 .urgent = given->urgent,
                 .base_depth = given->base_depth,
                 .state = state,
                 .guard = given->guard,
                 .action = given->action,
                 .events = add_events(draft, given->events, given->event_count),
                 .targets = add_targets(draft, given->targets, given->target_count),
                 .condition = given->condition,
                 .seconds = given->seconds,
                 .place = given->place};
    if (state == NO_STATE || !ADD(draft, draft->chart->rules, rule)) {
        stance_chart_forget_rule(draft->core, &rule);
    }
}

static void check_lists_closed(Draft *draft) {
    const Chart *chart = draft->chart;
    if (!draft->open_list_count || draft->problems || draft->out_of_memory) return;
    stance_draft_problem(draft, chart->sequences.items[chart->sequences.count - 1].place,
                         "a list of beats has no end");
}

void stance_draft_sequence(Draft *draft, StateId state, Place place) {
    check_lists_closed(draft);
    draft->open_list_count = 0;
    Sequence sequence = {state, {.first = (uint32_t)draft->chart->beats.count}, place};
    ADD(draft, draft->chart->sequences, sequence);
}

/* Links the two ends of a list, and gives them their counter of laps. */
static bool nest(Draft *draft, const Sequence *sequence, Beat *beat) {
    if (beat->kind == BEAT_LIST) {
        if (draft->open_list_count >= draft->core->limits.nesting) {
            stance_draft_problem(draft, beat->place, "lists of beats are nested more than %u deep",
                                 (unsigned)draft->core->limits.nesting);
            return false;
        }
        draft->open_lists[draft->open_list_count++] = sequence->beats.count;
        beat->lap = draft->chart->lap_count++;
    } else if (beat->kind == BEAT_LIST_END) {
        if (!draft->open_list_count) {
            stance_draft_problem(draft, beat->place, "a list of beats ends without a start");
            return false;
        }
        beat->partner = draft->open_lists[--draft->open_list_count];
        Beat *start = &draft->chart->beats.items[sequence->beats.first + beat->partner];
        start->partner = sequence->beats.count;
        beat->lap = start->lap;
    }
    return true;
}

bool stance_draft_beat(Draft *draft, const BeatDraft *given) {
    Chart *chart = draft->chart;
    Beat beat = {.kind = given->kind,
                 .call = given->call,
                 .amount = given->amount,
                 .fingerprint = given->fingerprint,
                 .events = add_events(draft, given->events, given->event_count),
                 .place = given->place};
    if (!draft->out_of_memory) {
        Sequence *sequence = &chart->sequences.items[chart->sequences.count - 1];
        if (nest(draft, sequence, &beat) && ADD(draft, chart->beats, beat)) {
            sequence->beats.count++;
            return true;
        }
    }
    stance_chart_forget_beat(draft->core, &beat);
    return false;
}

Chart *stance_draft_finish(Draft *draft) {
    Chart *chart = draft->chart;
    Place place = chart->states.count ? chart->states.items[ROOT].place : (Place){0};
    check_lists_closed(draft);
    if (!draft->out_of_memory && chart->states.count) stance_draft_check(draft);
    if (!draft->out_of_memory && !draft->problems && chart->states.count) {
        stance_draft_compile(draft);
    }
    if (draft->out_of_memory) {
        draft->report(draft->context, place, "not enough memory for this machine", true);
    } else if (!chart->states.count) {
        stance_draft_problem(draft, place, "a machine needs a root");
    }
    bool is_sound = !draft->out_of_memory && !draft->problems;
    if (is_sound) draft->chart = NULL;
    stance_draft_cancel(draft);
    return is_sound ? chart : NULL;
}

void stance_draft_cancel(Draft *draft) {
    Memory *memory = draft->core->memory;
    stance_chart_free(draft->core, draft->chart);
    LIST_FREE(memory, draft->targets);

    stance_memory_free(memory, draft, 1, sizeof *draft);
}

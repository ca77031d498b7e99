#include "snapshot/outline.h"

#include "chart/compile.h"

enum { WRITTEN_FLAGS = 2 * STATE_DEEP - 1 };

/* From version 2 on: a state's flag for PICK_VARIED, and one on the kind of a beat. */
enum { IS_VARIED = 64, HAS_FINGERPRINT = 16 };

_Static_assert(STATE_PARALLEL == 1 && STATE_FINAL == 2 && STATE_SCENE == 4 && STATE_OVERLAY == 8 &&
                   STATE_HISTORY == 16 && STATE_DEEP == 32 && WRITTEN_FLAGS == 63,
               "saves hold these numbers");
_Static_assert(TRIGGER_ON == 0 && TRIGGER_AFTER == 1 && TRIGGER_EVERY == 2 && TRIGGER_WHEN == 3 &&
                   TRIGGER_DONE == 4 && TRIGGER_LISTEN == 5 && TRIGGER_IGNORE == 6 &&
                   TRIGGER_DEFER == 7,
               "saves hold these numbers");
_Static_assert(BEAT_CALL == 0 && BEAT_WAIT == 1 && BEAT_WAIT_FOR == 2 && BEAT_WAIT_UNTIL == 3 &&
                   BEAT_DURING == 4 && BEAT_LIST == 5 && BEAT_LIST_END == 6,
               "saves hold these numbers");

/* ---- Writing -------------------------------------------------------------------------------- */

static void write_name(const Core *core, Symbol name, Buffer *out) {
    const SymbolEntry *entry = &core->symbols.entries.items[name - 1];
    stance_write_text(out, entry->text, entry->length);
}

static void write_events(const Core *core, const Chart *chart, Range events, Buffer *out) {
    write_uint(out, events.count);
    EACH_IN(i, events) write_name(core, chart->patterns.items[i], out);
}

static void write_amount(Amount amount, Buffer *out) {
    write_uint(out, amount.ask ? 0 : (uint64_t)amount.fixed + 1);
}

static void write_rule(const Core *core, const Chart *chart, const Rule *rule, Buffer *out) {
    write_uint(out, rule->trigger);
    if (rule_kind(rule->trigger)->has_events) write_events(core, chart, rule->events, out);
    if (rule_kind(rule->trigger)->has_seconds) write_amount(rule->seconds, out);
    write_uint(out, rule->move);
    write_uint(out, rule->reenter);
    write_uint(out, rule->targets.count);
    EACH_IN(i, rule->targets) write_uint(out, chart->targets.items[i]);
}

static void write_sequence(const Core *core, const Chart *chart, Range beats, Buffer *out) {
    write_uint(out, beats.count);
    EACH_IN(i, beats) {
        const Beat *beat = &chart->beats.items[i];
        write_uint(out, beat->kind | (beat->fingerprint ? HAS_FINGERPRINT : 0U));
        if (beat->fingerprint) write_uint(out, beat->fingerprint);
        if (beat_kind(beat->kind)->has_amount) write_amount(beat->amount, out);
        if (beat_kind(beat->kind)->has_events) write_events(core, chart, beat->events, out);
    }
}

void stance_outline_write(const Core *core, const Chart *chart, Buffer *out) {
    write_name(core, chart->name, out);
    write_uint(out, chart->states.count);
    for (size_t id = 0; id < chart->states.count; id++) {
        const State *state = &chart->states.items[id];
        if (id != ROOT) {
            write_name(core, state->name, out);
            write_uint(out, state->depth);
        }
        write_uint(out,
                   (state->flags & WRITTEN_FLAGS) | (state->pick == PICK_VARIED ? IS_VARIED : 0U));
        write_uint(out, state->rules.count);
        EACH_IN(i, state->rules) write_rule(core, chart, &chart->rules.items[i], out);
        write_uint(out, state->sequences.count);
        EACH_IN(i, state->sequences)
        write_sequence(core, chart, chart->sequences.items[i].beats, out);
    }
}

/* ---- Reading -------------------------------------------------------------------------------- */

static const char UNSOUND[] = "a machine's outline is unsound";
static const char TOO_DEEP[] = "a machine is nested deeper than max_nesting allows";

typedef struct OutlineReader {
    Core *core;
    Reader *in;
    Draft *draft;
    uint32_t state_count;
    LIST(StateId) path; /* from the root to the state last read */
    LIST(Symbol) events;
    LIST(Target) targets;
} OutlineReader;

static void on_problem(void *context, Place place, const char *text, bool no_memory) {
    const OutlineReader *reader = context;
    (void)place, (void)text;
    reader_check_memory(reader->in, !no_memory);
    stance_reader_fail(reader->in, UNSOUND);
}

static Symbol read_name(OutlineReader *reader) {
    size_t length;
    const char *text = stance_read_text(reader->in, &length);
    Symbol name = stance_symbols_intern(&reader->core->symbols, reader->core->memory, text, length);
    reader_check_memory(reader->in, name);
    return name;
}

static size_t read_events(OutlineReader *reader) {
    uint32_t count = stance_read_count(reader->in, 1);
    bool has_room = LIST_RESERVE(reader->core->memory, reader->events, count);
    if (!reader_check_memory(reader->in, has_room)) return 0;
    for (uint32_t i = 0; i < count; i++) reader->events.items[i] = read_name(reader);
    return count;
}

static size_t read_targets(OutlineReader *reader) {
    size_t count = read_up_to(reader->in, reader->state_count, UNSOUND);
    bool has_room = LIST_RESERVE(reader->core->memory, reader->targets, count);
    if (!reader_check_memory(reader->in, has_room)) return 0;
    for (size_t i = 0; i < count; i++) {
        StateId state = (StateId)read_up_to(reader->in, reader->state_count - 1, UNSOUND);
        reader->targets.items[i] = (Target){.state = state};
    }
    return count;
}

static Amount read_amount(OutlineReader *reader, int64_t most) {
    uint64_t written = read_up_to(reader->in, (uint64_t)most + 1, UNSOUND);
    return written ? (Amount){.fixed = (int64_t)(written - 1)} : (Amount){.ask = LOST_SLOT};
}

static void read_rule(OutlineReader *reader, StateId state) {
    Reader *in = reader->in;
    RuleDraft rule = {.trigger = (Trigger)read_up_to(in, TRIGGER_COUNT - 1, UNSOUND)};
    const RuleKind *kind = rule_kind(rule.trigger);
    if (kind->has_events) rule.event_count = read_events(reader);
    if (kind->has_seconds)
        rule.seconds = read_amount(reader, kind->is_timer ? TICKS_MAX : TICKS_NEVER);
    rule.move = (Move)read_up_to(in, MOVE_POP, UNSOUND);
    rule.reenter = read_bool(in);
    rule.target_count = read_targets(reader);
    rule.events = reader->events.items;
    rule.targets = reader->targets.items;
    bool goes_nowhere = rule.move == MOVE_NONE || rule.move == MOVE_POP;
    if (reader_check(in, !goes_nowhere || !rule.target_count, UNSOUND)) {
        stance_draft_rule(reader->draft, state, &rule);
    }
}

static void read_sequence(OutlineReader *reader, StateId state) {
    Reader *in = reader->in;
    stance_draft_sequence(reader->draft, state, (Place){0});
    int64_t depth = 0;
    for (uint32_t left = stance_read_count(in, 1); left > 0; left--) {
        uint64_t written = read_uint(in);
        uint64_t kind = written & ~(uint64_t)HAS_FINGERPRINT;
        if (!reader_check(in, kind < BEAT_KIND_COUNT, UNSOUND)) return;
        BeatDraft beat = {.kind = (BeatKind)kind};
        if (written & HAS_FINGERPRINT)
            beat.fingerprint = (uint32_t)read_up_to(in, UINT32_MAX, UNSOUND);
        if (beat_kind(beat.kind)->has_amount) {
            beat.amount = read_amount(reader, beat.kind == BEAT_LIST ? LAPS_FOREVER : TICKS_MAX);
        }
        if (beat_kind(beat.kind)->has_events) beat.event_count = read_events(reader);
        beat.events = reader->events.items;
        depth += (beat.kind == BEAT_LIST) - (beat.kind == BEAT_LIST_END);
        if (!reader_check_limit(in, depth <= reader->core->limits.nesting, TOO_DEEP)) return;
        stance_draft_beat(reader->draft, &beat);
    }
}

/* False if the state could not be added. */
static bool read_state(OutlineReader *reader, Symbol name, size_t depth) {
    Reader *in = reader->in;
    unsigned flags = (unsigned)read_up_to(in, WRITTEN_FLAGS | IS_VARIED, UNSOUND);
    StateDraft state = {.name = name,
                        .flags = flags & WRITTEN_FLAGS,
                        .pick = flags & IS_VARIED ? PICK_VARIED : PICK_NONE};
    if (!reader_check_limit(in, depth <= reader->core->limits.nesting, TOO_DEEP)) return false;
    StateId parent = depth ? reader->path.items[depth - 1] : NO_STATE;
    StateId id = stance_draft_state(reader->draft, parent, &state);
    reader->path.count = depth;
    if (id == NO_STATE ||
        !reader_check_memory(in, LIST_APPEND(reader->core->memory, reader->path, id))) {
        return false;
    }
    for (uint32_t left = stance_read_count(in, 1); left && !in->fault; left--)
        read_rule(reader, id);
    for (uint32_t left = stance_read_count(in, 1); left && !in->fault; left--) {
        read_sequence(reader, id);
    }
    return !in->fault;
}

static void read_states(OutlineReader *reader) {
    Reader *in = reader->in;
    Symbol machine = read_name(reader);
    reader->state_count = (uint32_t)read_up_to(in, NO_STATE - 1, UNSOUND);
    bool goes_on =
        reader_check(in, reader->state_count > 0, UNSOUND) && read_state(reader, machine, 0);
    for (uint32_t id = 1; goes_on && id < reader->state_count; id++) {
        Symbol name = read_name(reader);
        size_t depth = read_up_to(in, reader->path.count, UNSOUND);
        goes_on = reader_check(in, depth > 0, UNSOUND) && read_state(reader, name, depth);
    }
}

Chart *stance_outline_read(Core *core, Reader *in) {
    OutlineReader reader = {.core = core, .in = in};
    reader.draft = stance_draft_begin(core, on_problem, &reader);
    if (!reader.draft) {
        reader_check_memory(in, false);
        return NULL;
    }
    read_states(&reader);
    LIST_FREE(core->memory, reader.path);
    LIST_FREE(core->memory, reader.events);
    LIST_FREE(core->memory, reader.targets);
    if (in->fault) {
        stance_draft_cancel(reader.draft);
        return NULL;
    }
    Chart *chart = stance_draft_finish(reader.draft);
    if (chart) chart->flags |= CHART_OUTLINE;
    return chart;
}

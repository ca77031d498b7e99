#include "inspector/step_log.h"

static void entry_free(LogEntry *entry) {
    stance_buffer_free(&entry->texts);
    stance_buffer_free(&entry->left);
    stance_buffer_free(&entry->entered);
}

void step_log_drop_from(StepLog *step_log, const StepHistory *history, int64_t frame) {
    LogEntry *entries = step_log->entries.items;
    size_t *count = &step_log->entries.count;
    while (*count > 0 && entries[*count - 1].frame >= frame) entry_free(&entries[--*count]);
    if (step_log->position > step_history_end(history))
        step_log->position = step_history_end(history);
}

void step_log_free(StepLog *step_log) {
    for (size_t i = 0; i < step_log->entries.count; i++) entry_free(&step_log->entries.items[i]);
    LIST_FREE(NULL, step_log->entries);
    step_log->position = 0;
}

const LogEntry *step_log_before(const StepLog *step_log, const LogEntry *entry,
                                LogEntryKind least) {
    const LogEntry *entries = step_log->entries.items;
    for (size_t i = entry ? (size_t)(entry - entries) : step_log->entries.count; i-- > 0;)
        if (entries[i].kind >= least) return &entries[i];
    return NULL;
}

bool log_entries_are_alike(const LogEntry *a, const LogEntry *b) {
    return a->kind != ENTRY_CHANGE && buffer_equals(&a->texts, b->texts.bytes, b->texts.size);
}

/* ---- A step in words ------------------------------------------------------------------------ */

/* `trigger` is the label of the step's rule, or "". */
static void print_cause(Buffer *text, const stance_step *step, const char *trigger) {
    static const char *const causes[] = {
        [STANCE_CAUSE_SPAWN] = "spawned",           [STANCE_CAUSE_EVENT] = "an event",
        [STANCE_CAUSE_TIMER] = "a timer",           [STANCE_CAUSE_WHEN] = "a condition held",
        [STANCE_CAUSE_CALL] = "a call in a script", [STANCE_CAUSE_SEQUENCE] = "a sequence",
        [STANCE_CAUSE_DESPAWN] = "ended",           [STANCE_CAUSE_RELOAD] = "an edit",
        [STANCE_CAUSE_FORCED] = "forced by you",
    };
    if (step->cause == STANCE_CAUSE_EVENT && step->event) {
        buffer_print(text, "%s", step->event);
    } else if ((step->cause == STANCE_CAUSE_TIMER || step->cause == STANCE_CAUSE_WHEN) &&
               *trigger) {
        buffer_print(text, "%s", trigger);
    } else {
        buffer_print(text, "%s", causes[step->cause]);
    }
}

/* Prints the event's sender and payload. */
static void print_origin(Buffer *text, const PastStep *past) {
    const stance_step *step = &past->step;
    size_t start = text->size;
    if (step->sender == step->number) {
        buffer_print(text, "from itself");
    } else if (step->sender) {
        buffer_print(text, "from %s#%llu", step->sender_machine, (unsigned long long)step->sender);
    } else if (step->cause == STANCE_CAUSE_EVENT && !is_input(step->event)) {
        buffer_print(text, "from outside");
    }
    if (*past->payload) buffer_print(text, text->size > start ? ": %s" : "with %s", past->payload);
}

static bool is_arrival(const stance_change *change) {
    return change->kind == STANCE_CHANGE_ENTER || change->kind == STANCE_CHANGE_RESUME;
}

static bool is_leaf(const stance_step *step, const stance_change *change) {
    size_t size = strlen(change->path);
    for (const stance_change *other = step->changes; other < step->changes + step->change_count;
         other++)
        if (is_arrival(other) == is_arrival(change) &&
            strncmp(other->path, change->path, size) == 0 && other->path[size] == '.')
            return false;
    return size > 0;
}

static void print_leaves(Buffer *text, Buffer *paths, const stance_step *step, bool arrivals) {
    for (const stance_change *change = step->changes; change < step->changes + step->change_count;
         change++) {
        if (is_arrival(change) != arrivals || !is_leaf(step, change)) continue;
        if (paths->size) {
            buffer_print(text, ", ");
        } else if (arrivals) {
            buffer_print(text, "%s→ ", text->bytes[text->size - 1] ? " " : "");
        }
        buffer_print(text, "%s", label_last_name(change->path));
        if (change->kind == STANCE_CHANGE_SUSPEND) buffer_print(text, " (suspended)");
        if (change->kind == STANCE_CHANGE_RESUME) buffer_print(text, " (resumed)");
        names_add(paths, change->path);
    }
}

static void print_changes(LogEntry *entry, const stance_step *step) {
    print_leaves(&entry->texts, &entry->left, step, false);
    print_leaves(&entry->texts, &entry->entered, step, true);
    if (entry->entered.size) return;
    if (entry->left.size) {
        buffer_print(&entry->texts, " exited");
    } else {
        buffer_print(&entry->texts, is_arrival(step->changes) ? "started" : "stopped");
    }
}

bool step_log_is_noise(const ChartSummary *summary, const char *event) {
    if (!is_input(event)) return false;
    for (size_t i = 0; i < summary->events.count; i++)
        if (pattern_matches(summary_text(summary, summary->events.items[i].pattern), event))
            return false;
    return true;
}

static void print_outcome(LogEntry *entry, const stance_step *step, bool has_rule,
                          const char *guard) {
    static const char *const reasons[] = {
        [STANCE_OUTCOME_NO_RULE] = "no rule for it in the active states",
        [STANCE_OUTCOME_GUARD_FALSE] = "the rule's guard was false",
        [STANCE_OUTCOME_IGNORED] = "ignored",
        [STANCE_OUTCOME_DEFERRED] = "deferred, for a later state",
        [STANCE_OUTCOME_FROZEN] = "waits: the entity is frozen",
        [STANCE_OUTCOME_HELD] = "waits: an error holds the entity",
    };
    const char *words = reasons[step->outcome];
    entry->kind = ENTRY_REFUSED;
    if (step->outcome == STANCE_OUTCOME_TAKEN) {
        bool awaited = step->cause == STANCE_CAUSE_EVENT && !has_rule;
        words = awaited ? "a sequence was waiting for it" : "ran, with no change of state";
        /* An animation does this many times a second. */
        bool is_beat = step->cause == STANCE_CAUSE_SEQUENCE;
        if (is_beat) words = "moved on";
        entry->kind = is_beat ? ENTRY_NOISE : ENTRY_ACTION;
    } else if (step->outcome == STANCE_OUTCOME_NO_RULE) {
        if (has_rule) words = "no rule, but a listener heard it";
        entry->kind = has_rule ? ENTRY_ACTION : ENTRY_UNHEARD;
    }
    if (step->outcome == STANCE_OUTCOME_GUARD_FALSE && *guard) {
        buffer_print(&entry->texts, "%s was false", guard);
    } else {
        buffer_print(&entry->texts, "%s", words);
    }
}

static LogEntry describe(const ChartSummary *summary, const PastStep *past) {
    const stance_step *step = &past->step;
    LogEntry entry = {.time = step->time,
                      .frame = past->frame,
                      .kind = ENTRY_CHANGE,
                      .times = 1,
                      .is_event = step->cause == STANCE_CAUSE_EVENT && step->event};
    entry.cause = pool_begin(&entry.texts);
    print_cause(&entry.texts, step, past->trigger);
    pool_end(&entry.texts);
    entry.place = pool_add(&entry.texts, past->place);
    entry.detail = pool_begin(&entry.texts);
    print_origin(&entry.texts, past);
    pool_end(&entry.texts);
    entry.weights = pool_add(&entry.texts, past->weights);
    entry.result = pool_begin(&entry.texts);
    if (step->change_count) {
        print_changes(&entry, step);
    } else if (past->failed) {
        entry.kind = ENTRY_REFUSED;
        buffer_print(&entry.texts, "stopped by an error");
    } else {
        print_outcome(&entry, step, step->rule != STANCE_NONE, past->guard);
    }
    pool_end(&entry.texts);
    if (entry.kind == ENTRY_UNHEARD && step_log_is_noise(summary, step->event))
        entry.kind = ENTRY_NOISE;
    return entry;
}

/* ---- Storing steps-------------------------------------------------------------------------- */

/* Drops steps that changed no state first, so that more state changes are kept. */
static void make_room(StepLog *step_log) {
    LogEntry *entries = step_log->entries.items;
    size_t gone = 0;
    while (gone < MAX_ENTRIES / 2 && entries[gone].kind == ENTRY_CHANGE) gone++;
    if (gone == MAX_ENTRIES / 2) gone = 0;
    entry_free(&entries[gone]);
    memmove(&entries[gone], &entries[gone + 1], (MAX_ENTRIES - gone - 1) * sizeof *entries);
    step_log->entries.count--;
}

static void add_entry(StepLog *step_log, LogEntry entry) {
    size_t count = step_log->entries.count;
    if (count && log_entries_are_alike(&step_log->entries.items[count - 1], &entry)) {
        LogEntry *last = &step_log->entries.items[count - 1];
        last->time = entry.time;
        last->frame = entry.frame;
        last->times++;
        entry_free(&entry);
        return;
    }
    if (count == MAX_ENTRIES) make_room(step_log);
    LIST_PUSH(step_log->entries, entry);
}

void step_log_follow(StepLog *step_log, StepHistory *history, const ChartSummary *summary,
                     uint64_t number) {
    for (PastStep past; step_history_read(history, &step_log->position, number, &past);)
        if (strcmp(past.step.machine, summary_text(summary, summary->machine)) == 0)
            add_entry(step_log, describe(summary, &past));
}

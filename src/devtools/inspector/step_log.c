#include "inspector/step_log.h"

static void entry_free(LogEntry *entry) {
    stance_buffer_free(&entry->texts);
    stance_buffer_free(&entry->left);
    stance_buffer_free(&entry->entered);
}

void step_log_drop_from(StepLog *step_log, double time) {
    LogEntry *entries = ITEMS(LogEntry, step_log->entries);
    size_t count = COUNT(LogEntry, step_log->entries);
    while (count > 0 && entries[count - 1].frame >= time) entry_free(&entries[--count]);
    step_log->entries.size = count * sizeof *entries;
}

void step_log_free(StepLog *step_log) {
    step_log_drop_from(step_log, 0);
    stance_buffer_free(&step_log->entries);
}

const LogEntry *step_log_before(const StepLog *step_log, const LogEntry *entry,
                                LogEntryKind least) {
    const LogEntry *entries = ITEMS(LogEntry, step_log->entries);
    for (size_t i = entry ? (size_t)(entry - entries) : COUNT(LogEntry, step_log->entries);
         i-- > 0;)
        if (entries[i].kind >= least) return &entries[i];
    return NULL;
}

/* ---- A step in words ------------------------------------------------------------------------ */

static void say_cause(Buffer *text, const stance_step *step, const stance_rule_info *rule) {
    static const char *const causes[] = {
        [STANCE_CAUSE_SPAWN] = "spawned",           [STANCE_CAUSE_EVENT] = "an event",
        [STANCE_CAUSE_TIMER] = "a timer",           [STANCE_CAUSE_WHEN] = "a condition held",
        [STANCE_CAUSE_CALL] = "a call in a script", [STANCE_CAUSE_SEQUENCE] = "a sequence",
        [STANCE_CAUSE_DESPAWN] = "ended",           [STANCE_CAUSE_RELOAD] = "an edit",
        [STANCE_CAUSE_FORCED] = "forced by you",
    };
    if (step->cause == STANCE_CAUSE_EVENT && step->event) {
        buffer_print(text, "%s", step->event);
    } else if (step->cause == STANCE_CAUSE_TIMER && rule) {
        words_trigger(text, rule);
    } else {
        buffer_print(text, "%s", causes[step->cause]);
    }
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

static void say_leaves(Buffer *text, Buffer *paths, const stance_step *step, bool arrivals) {
    for (const stance_change *change = step->changes; change < step->changes + step->change_count;
         change++) {
        if (is_arrival(change) != arrivals || !is_leaf(step, change)) continue;
        if (paths->size) {
            buffer_print(text, ", ");
        } else if (arrivals) {
            buffer_print(text, "%s→ ", text->bytes[text->size - 1] ? " " : "");
        }
        buffer_print(text, "%s", words_name(change->path));
        if (change->kind == STANCE_CHANGE_SUSPEND) buffer_print(text, " (suspended)");
        if (change->kind == STANCE_CHANGE_RESUME) buffer_print(text, " (resumed)");
        names_add(paths, change->path);
    }
}

static void say_changes(LogEntry *entry, const stance_step *step) {
    say_leaves(&entry->texts, &entry->left, step, false);
    say_leaves(&entry->texts, &entry->entered, step, true);
    if (entry->entered.size) return;
    if (entry->left.size) {
        buffer_print(&entry->texts, " exited");
    } else {
        buffer_print(&entry->texts, is_arrival(step->changes) ? "started" : "stopped");
    }
}

static bool names_event(const stance_rule_info *rule, const char *event) {
    for (int i = 0; event && i < rule->event_count; i++)
        if (pattern_matches(rule->events[i], event)) return true;
    return false;
}

/* A listener is no rule, but "no rule" alone would say that nothing heard the event. */
static const stance_rule_info *find_listener(stance_host *host, const stance_step *step) {
    const stance_rule_info *rule;
    for (int i = 0; (rule = stance_rule_at(host, step->machine, i)); i++) {
        if (rule->trigger != STANCE_TRIGGER_LISTEN || !names_event(rule, step->event)) continue;
        const stance_activity *activity = stance_activity_at(host, step->entity, rule->state);
        if (rule->state == 0 || (activity && activity->active)) return rule;
    }
    return NULL;
}

bool step_log_is_noise(stance_host *host, const char *machine, const char *event) {
    const stance_rule_info *rule;
    if (!is_input(event)) return false;
    for (int i = 0; (rule = stance_rule_at(host, machine, i)); i++)
        if (names_event(rule, event)) return false;
    return true;
}

static void say_outcome(LogEntry *entry, const stance_step *step, bool has_rule) {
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
        if (step->cause == STANCE_CAUSE_SEQUENCE) words = "moved on";
        entry->kind = ENTRY_ACTION;
    } else if (step->outcome == STANCE_OUTCOME_NO_RULE) {
        if (has_rule) words = "no rule, but a listener heard it";
        entry->kind = has_rule ? ENTRY_ACTION : ENTRY_UNHEARD;
    }
    buffer_print(&entry->texts, "%s", words);
}

static bool has_failed(stance_host *host, const stance_step *step) {
    return step->outcome != STANCE_OUTCOME_HELD && stance_alive(host, step->entity) &&
           stance_inspect(host, step->entity)->held;
}

static LogEntry describe(stance_host *host, const stance_step *step) {
    const stance_rule_info *rule = step->outcome == STANCE_OUTCOME_NO_RULE
                                       ? find_listener(host, step)
                                       : stance_rule_at(host, step->machine, step->rule);
    LogEntry entry = {.time = step->time, .kind = ENTRY_CHANGE, .times = 1};
    entry.cause = text_begin(&entry.texts);
    say_cause(&entry.texts, step, rule);
    text_end(&entry.texts);
    entry.place = text_begin(&entry.texts);
    if (rule) buffer_print(&entry.texts, "%s:%d", rule->file, rule->line);
    text_end(&entry.texts);
    entry.result = text_begin(&entry.texts);
    if (step->change_count) {
        say_changes(&entry, step);
    } else if (has_failed(host, step)) {
        entry.kind = ENTRY_REFUSED;
        buffer_print(&entry.texts, "stopped by an error");
    } else {
        say_outcome(&entry, step, rule != NULL);
    }
    text_end(&entry.texts);
    if (entry.kind == ENTRY_UNHEARD && step_log_is_noise(host, step->machine, step->event))
        entry.kind = ENTRY_NOISE;
    return entry;
}

/* ---- Keeping -------------------------------------------------------------------------------- */

/* Chatter goes first, so that the changes of state reach further back. */
static void make_room(StepLog *step_log) {
    LogEntry *entries = ITEMS(LogEntry, step_log->entries);
    size_t gone = 0;
    while (gone < MAX_ENTRIES / 2 && entries[gone].kind == ENTRY_CHANGE) gone++;
    if (gone == MAX_ENTRIES / 2) gone = 0;
    entry_free(&entries[gone]);
    memmove(&entries[gone], &entries[gone + 1], (MAX_ENTRIES - gone - 1) * sizeof *entries);
    step_log->entries.size -= sizeof *entries;
}

void step_log_add(StepLog *step_log, stance_host *host, const stance_step *step, double frame) {
    LogEntry entry = describe(host, step);
    entry.frame = frame;
    size_t count = COUNT(LogEntry, step_log->entries);
    LogEntry *last = count ? &ITEMS(LogEntry, step_log->entries)[count - 1] : NULL;
    if (last && entry.kind != ENTRY_CHANGE &&
        buffer_equals(&last->texts, entry.texts.bytes, entry.texts.size)) {
        last->time = entry.time;
        last->frame = frame;
        last->times++;
        entry_free(&entry);
        return;
    }
    if (count == MAX_ENTRIES) make_room(step_log);
    buffer_add(&step_log->entries, &entry, sizeof entry);
}

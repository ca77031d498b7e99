#include "replay/verification.h"

#include <string.h>

#include "seconds.h"
#include "stance_tools.h"

/* These words are in recordings, which every later version must find unchanged. */
static const char *const causes[] = {
    [STANCE_CAUSE_SPAWN] = "on spawning", [STANCE_CAUSE_EVENT] = "on",
    [STANCE_CAUSE_TIMER] = "by a timer",  [STANCE_CAUSE_WHEN] = "by a when",
    [STANCE_CAUSE_CALL] = "by a call",    [STANCE_CAUSE_SEQUENCE] = "by a sequence",
    [STANCE_CAUSE_DESPAWN] = "on ending", [STANCE_CAUSE_RELOAD] = "by a reload",
    [STANCE_CAUSE_FORCED] = "by force",
};

static const char *const changes[] = {
    [STANCE_CHANGE_EXIT] = "exit",
    [STANCE_CHANGE_SUSPEND] = "suspend",
    [STANCE_CHANGE_ENTER] = "enter",
    [STANCE_CHANGE_RESUME] = "resume",
};

void step_recorder_reset(StepRecorder *step_recorder) {
    stance_index_map_free(&step_recorder->known, NULL);
    stance_buffer_free(&step_recorder->words);
}

static const char *event_of(const stance_step *step) {
    return step->cause == STANCE_CAUSE_EVENT ? step->event : NULL;
}

/* The host keeps each name in one place for as long as it lasts, so the address stands for it. */
static uint64_t hash_step(const stance_step *step) {
    uint64_t hash = hash_number(HASH_START + step->cause, (uintptr_t)step->machine);
    hash = hash_number(hash, (uintptr_t)event_of(step));
    for (int i = 0; i < step->change_count; i++)
        hash = hash_number(hash, (uint64_t)step->changes[i].state << 8 | step->changes[i].kind);
    return hash;
}

void verification_describe_step(Buffer *words, const stance_step *step) {
    buffer_print(words, "%s", causes[step->cause]);
    if (event_of(step)) buffer_print(words, " %s", step->event);
    if (step->change_count == 0) buffer_print(words, ": no change of state");
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        buffer_print(words, "%s %s %s", i ? "," : ":", changes[change->kind],
                     *change->path ? change->path : step->machine);
    }
}

static const char *words_for(Buffer *words, const stance_step *step) {
    words->size = 0;
    buffer_print(words, "%s\n", step->machine);
    verification_describe_step(words, step);
    return buffer_text(words);
}

void verification_add_step(StepRecorder *step_recorder, Recording *recording,
                           const stance_step *step) {
    if (step->outcome != STANCE_OUTCOME_TAKEN && step->change_count == 0) return;
    uint64_t key = hash_step(step) | 1;
    uint32_t known = stance_index_map_get(&step_recorder->known, key);
    if (!known) {
        const char *words = words_for(&step_recorder->words, step);
        known = (uint32_t)string_table_intern(&recording->strings, words) + 1;
        require_memory(stance_index_map_put(&step_recorder->known, NULL, key, known));
    }
    record_write_step(&recording->records, (int64_t)(step->time * STANCE_TICKS_PER_SECOND + 0.5),
                      step->number, known - 1);
}

void verification_add_print(StepRecorder *step_recorder, Recording *recording, stance_host *host,
                            const char *text) {
    const char *machine = "";
    Record check = record_of_text(RECORD_CHECK, text);
    check.ticks = stance_tools_ticks(host);
    check.entity = stance_tools_caller(host, &machine);
    step_recorder->words.size = 0;
    buffer_print(&step_recorder->words, "%s\nprinted", machine);
    check.phrase = string_table_intern(&recording->strings, buffer_text(&step_recorder->words));
    record_write(&recording->records, &check);
}

bool verification_are_same(const Record *a, const Record *b) {
    return a->ticks == b->ticks && a->entity == b->entity && a->phrase == b->phrase &&
           a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

void verification_describe(const StringTable *strings, const Record *check, Buffer *text) {
    const char *phrase = string_table_text(strings, check->phrase), *deed = strchr(phrase, '\n');
    buffer_print(text, "at ");
    seconds_print(text, check->ticks);
    buffer_print(text, " s, %.*s#%llu %s", (int)(deed - phrase), phrase,
                 (unsigned long long)check->entity, deed + 1);
    if (check->size) buffer_print(text, " \"%s\"", check->text);
}

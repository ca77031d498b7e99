#include "test_runner/recent_steps.h"

#include <string.h>

#include "api/exact_time.h"
#include "seconds.h"
#include "timeline/observation.h"

enum { STEPS_SHOWN = 8 };

static const char *const outcomes[] = {
    [STANCE_OUTCOME_TAKEN] = "",
    [STANCE_OUTCOME_NO_RULE] = ", as no rule takes it",
    [STANCE_OUTCOME_GUARD_FALSE] = ", as a guard is false",
    [STANCE_OUTCOME_IGNORED] = ", as it is ignored",
    [STANCE_OUTCOME_DEFERRED] = ", as it is deferred",
    [STANCE_OUTCOME_FROZEN] = ", as the entity is frozen",
    [STANCE_OUTCOME_HELD] = ", as an error holds the entity",
};

static KeptStep *step_at(const RecentSteps *steps, size_t index) {
    return &steps->ring.items[index % STEPS_KEPT];
}

static bool is_release(const char *event) {
    const char *ending = strrchr(event, '.');
    return ending && strcmp(ending, ".released") == 0;
}

/* These come in such numbers that they would push out the step that explains a failure. */
static bool is_noise(const stance_step *step) {
    if (step->change_count) return false;
    if (step->outcome == STANCE_OUTCOME_NO_RULE) {
        return !step->rule_count && step->event && is_release(step->event);
    }
    return step->cause == STANCE_CAUSE_SEQUENCE;
}

void recent_steps_add(RecentSteps *steps, stance_host *host, const stance_step *step) {
    if (is_noise(step)) return;
    if (steps->count < STEPS_KEPT) LIST_PUSH(steps->ring, (KeptStep){0});
    KeptStep *kept = step_at(steps, steps->count++);
    Buffer *words = &kept->words;
    kept->number = step->number;
    words->size = 0;
    buffer_print(words, "at ");
    seconds_print(words, stance_host_ticks(host));
    buffer_print(words, " s, %s#%llu ", step->machine, (unsigned long long)step->number);
    observation_describe_step(words, step);
    bool is_only_heard = step->outcome == STANCE_OUTCOME_NO_RULE && step->rule_count > 0;
    buffer_print(words, "%s",
                 is_only_heard ? ", but a listener heard it" : outcomes[step->outcome]);
    const stance_rule_info *rule =
        stance_rule_at(host, step->machine, is_only_heard ? step->rules[0] : step->rule);
    if (rule) buffer_print(words, " (%s:%d)", rule->file, rule->line);
}

void recent_steps_free(RecentSteps *steps) {
    for (size_t i = 0; i < steps->count && i < STEPS_KEPT; i++)
        stance_buffer_free(&step_at(steps, i)->words);
    LIST_FREE(NULL, steps->ring);
    steps->count = 0;
}

void recent_steps_describe(const RecentSteps *steps, uint64_t number, Buffer *text) {
    KeptStep *shown[STEPS_SHOWN];
    size_t count = 0, oldest = steps->count > STEPS_KEPT ? steps->count - STEPS_KEPT : 0;
    for (size_t i = steps->count; i > oldest && count < STEPS_SHOWN; i--)
        if (!number || step_at(steps, i - 1)->number == number)
            shown[count++] = step_at(steps, i - 1);
    if (count) buffer_print(text, "\n  %s last steps:", number ? "its" : "the");
    while (count) buffer_print(text, "\n    %s", buffer_text(&shown[--count]->words));
}

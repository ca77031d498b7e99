#include "test_runner/step_text.h"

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

void step_text_add(Buffer *text, const stance_step *step) {
    buffer_print(text, "%s", causes[step->cause]);
    if (step->cause == STANCE_CAUSE_EVENT && step->event) buffer_print(text, " %s", step->event);
    if (step->change_count == 0) buffer_print(text, ": no change of state");
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        buffer_print(text, "%s %s %s", i ? "," : ":", changes[change->kind],
                     *change->path ? change->path : step->machine);
    }
}

/* The inside of a draft, and the passes that turn it into a chart. */
#ifndef STANCE_COMPILE_H
#define STANCE_COMPILE_H

#include "chart/draft.h"
#include "core.h"

/* Problems past the limit are not reported, so there is no need to look for them. */
enum { DEEPEST_NESTING = 200, MAX_PROBLEMS = 100 };

struct Draft {
    Core *core;
    Chart *chart;
    ProblemReporter report;
    void *context;
    size_t problems;
    bool out_of_memory;
    LIST(Target) targets; /* as written, beside the chart's */

    uint32_t open_lists[DEEPEST_NESTING];
    size_t open_list_count;
};

void stance_draft_problem(Draft *draft, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* Passes `succeeded` on, and remembers if it is false. */
static inline bool draft_allocated(Draft *draft, bool succeeded) {
    if (!succeeded) draft->out_of_memory = true;
    return succeeded;
}

/* Looks up every target, and reports what cannot work. */
void stance_draft_check(Draft *draft);

/* Works out all that play needs of a sound draft. */
void stance_draft_compile(Draft *draft);

/* Builds the indexes by which a step finds its rules, and the lanes of the backlog. */
void stance_draft_index(Draft *draft);

void stance_chart_free_workspace(Memory *memory, Chart *chart);

/* Gives slots back to the scripts' side. */
void stance_chart_forget_slot(Core *core, Slot slot);
void stance_chart_forget_state(Core *core, const State *state);
void stance_chart_forget_rule(Core *core, const Rule *rule);
void stance_chart_forget_beat(Core *core, const Beat *beat);

#endif

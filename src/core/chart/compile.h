/* The Draft struct, and the passes that turn a draft into a chart. */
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
    LIST(Target) targets; /* as written; parallel to the chart's `targets` */

    uint32_t open_lists[DEEPEST_NESTING];
    size_t open_list_count;
};

void stance_draft_problem(Draft *draft, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* Returns `succeeded`, and flags the draft as out of memory if it is false. */
static inline bool draft_allocated(Draft *draft, bool succeeded) {
    if (!succeeded) draft->out_of_memory = true;
    return succeeded;
}

/* Looks up every target, and reports what cannot work. */
void stance_draft_check(Draft *draft);

/* Computes the chart's run-time tables. The draft must have no problems. */
void stance_draft_compile(Draft *draft);

/* Builds the indexes by which a step finds its rules, and the lanes of the backlog. */
void stance_draft_index(Draft *draft);

void stance_chart_free_workspace(Memory *memory, Chart *chart);

/* These release slots in the script runtime. */
void stance_chart_forget_slot(Core *core, Slot slot);
void stance_chart_forget_state(Core *core, const State *state);
void stance_chart_forget_rule(Core *core, const Rule *rule);
void stance_chart_forget_beat(Core *core, const Beat *beat);

#endif

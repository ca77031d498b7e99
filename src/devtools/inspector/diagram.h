/* Where each state's box goes. Children flow in rows inside their parent, in the order written, so
 * a diagram is never wider than asked, and only grows downward. Nothing moves as states change. */
#ifndef STANCE_DIAGRAM_H
#define STANCE_DIAGRAM_H

#include "inspector/chart_summary.h"
#include "ui/draw_list.h"

enum {
    DIAGRAM_HEAD = 22,
    DIAGRAM_RULE = 15,
    DIAGRAM_INSET = 8,
    DIAGRAM_TOGGLE = 12,
    DIAGRAM_DOT = 9
};

/* Which rules are listed in the boxes. */
typedef enum DiagramRules { DIAGRAM_NO_RULES, DIAGRAM_WHENS, DIAGRAM_ALL_RULES } DiagramRules;

typedef struct DiagramNode {
    Box box; /* from the diagram's top left corner */
    bool hidden, folded;
} DiagramNode;

/* All zeroes is an empty one. */
typedef struct Diagram {
    LIST(DiagramNode) nodes; /* by state */
    Buffer folded;           /* the paths of folded states, as a list of names */
    DiagramRules rules;
} Diagram;

void diagram_free(Diagram *diagram);

/* Returns the height. The summary must have a state. */
double diagram_lay_out(Diagram *diagram, const ChartSummary *summary, DrawList *draw_list,
                       double width);

static inline DiagramNode *diagram_node(const Diagram *diagram, int state) {
    return &diagram->nodes.items[state];
}

/* Returns `state`, or the folded ancestor that hides it. */
int diagram_shown(const Diagram *diagram, const ChartSummary *summary, int state);

/* The shortest arrow between two boxes. In one row, it passes under the boxes between them. */
Arrow diagram_arrow(Box from, Box to);

static inline bool diagram_lists(const Diagram *diagram, const SummaryRule *rule) {
    return diagram->rules >= (rule->is_when ? DIAGRAM_WHENS : DIAGRAM_ALL_RULES);
}

#endif

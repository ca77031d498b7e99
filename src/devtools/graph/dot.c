/* Writes figures for Graphviz. A state with children is a cluster holding them and a name node. Its
 * arrows attach to that node, because an edge clipped at a cluster's border leaves its label
 * behind. Names appear only in labels. */
#include "graph/figure.h"
#include "utf8.h"

#define INK "\"#334155\""
#define FAINT_INK "\"#5b6779\""
#define STACK_INK "\"#b45309\""
#define PICK_INK "\"#6d28d9\""

enum { BOXES_IN_A_ROW = 24 };

typedef struct DotWriter {
    Buffer *text;
    const Figure *figure;
} DotWriter;

/* Escapes text for an HTML-like label, where a backslash still starts escapes such as \N. */
static void add_escaped(Buffer *text, const char *plain) {
    while (*plain) {
        uint32_t code = figure_take_character(&plain);
        if (code == '\\') {
            buffer_print(text, "\\\\");
        } else if (code == '&' || code == '<' || code == '>' || code == '"' || code == ']') {
            buffer_print(text, "&#%u;", (unsigned)code);
        } else {
            buffer_add_utf8(text, code);
        }
    }
}

/* `margin` keeps the text clear of the edge that it labels. */
static void add_lines(Buffer *text, const Buffer *lines, const char *margin) {
    for (const char *line = NULL; (line = names_next(lines, line));) {
        buffer_print(text, "%s", margin);
        add_escaped(text, line);
        buffer_print(text, "%s<br align=\"left\"/>", margin);
    }
}

static void add_title(Buffer *text, const StateBox *box, bool is_root) {
    buffer_print(text, "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\"><tr><td>");
    if (box_is_history(box)) buffer_print(text, box->shape == SHAPE_HISTORY ? "(H) " : "(H*) ");
    buffer_print(text, "<font point-size=\"%d\"><b>", is_root ? 16 : 12);
    add_escaped(text, box->name.bytes);
    buffer_print(text, "</b></font>%s</td></tr>",
                 box->shape == SHAPE_PARALLEL ? " (parallel)" : "");
    if (box->notes.size) {
        buffer_print(text, "<tr><td><font point-size=\"10\">");
        add_lines(text, &box->notes, "");
        buffer_print(text, "</font></td></tr>");
    }
    buffer_print(text, "</table>>");
}

/* Starts a line about a box's node, or about one of its marks. */
static void start_node(const DotWriter *writer, int depth, int box, const char *mark) {
    buffer_print(writer->text, "%*sm%d_s%d%s ", 2 * depth, "", writer->figure->number, box, mark);
}

/* ---- Boxes ---------------------------------------------------------------------------------- */

static const char *style_of(const StateBox *box, bool is_root) {
    if (is_root || box_has_children(box)) return "fillcolor=" INK ", fontcolor=white, ";
    if (box_is_history(box)) return "fillcolor=\"#fef3c7\", ";
    return box->shape == SHAPE_FINAL ? "peripheries=2, " : "";
}

static void add_nodes(const DotWriter *writer, int index, int depth) {
    const StateBox *box = &writer->figure->boxes.items[index];
    start_node(writer, depth, index, "");
    buffer_print(writer->text, "[%s%s", style_of(box, index == 0),
                 box->is_committed ? "penwidth=2.5, " : "");
    add_title(writer->text, box, index == 0);
    buffer_print(writer->text, "]\n");
    if (!box->pops) return;
    start_node(writer, depth, index, "_pop");
    buffer_print(writer->text, "[label=pop, shape=circle, fontsize=9, width=0.35, fixedsize=true, "
                               "color=" STACK_INK ", fontcolor=" STACK_INK "]\n");
}

static void add_box(const DotWriter *writer, int index, int depth) {
    const Figure *figure = writer->figure;
    const StateBox *box = &figure->boxes.items[index];
    bool is_region = figure_is_region(figure, index);
    if (!box_has_children(box) && !is_region) {
        add_nodes(writer, index, depth);
        return;
    }
    buffer_print(writer->text, "%*ssubgraph cluster_m%d_s%d {\n", 2 * depth, "", figure->number,
                 index);
    buffer_print(writer->text, "%*sgraph [style=\"rounded,filled%s\", fillcolor=\"%s\"]\n",
                 2 * depth + 2, "", is_region ? ",dashed" : "", depth % 2 ? "#f8fafc" : "#e6edf6");
    add_nodes(writer, index, depth + 1);
    for (int child = index + 1; child < box->end; child = figure->boxes.items[child].end)
        add_box(writer, child, depth + 1);
    buffer_print(writer->text, "%*s}\n", 2 * depth, "");
}

/* ---- Arrows --------------------------------------------------------------------------------- */

static void add_arrow(const DotWriter *writer, const FigureArrow *arrow) {
    static const char *const styles[] = {
        [ARROW_INITIAL] = "dir=both, arrowtail=dot, arrowsize=0.9, penwidth=1.6, weight=4",
        [ARROW_DEFAULT] = "style=dotted",
        [ARROW_PICK] = "dir=both, arrowtail=odiamond, color=" PICK_INK ", fontcolor=" PICK_INK ", ",
        [ARROW_TO] = "",
        [ARROW_STACK] = "style=dashed, color=" STACK_INK ", fontcolor=" STACK_INK ", ",
        [ARROW_POP] = "style=dashed, color=" STACK_INK ", fontcolor=" STACK_INK ", ",
    };
    Buffer *text = writer->text;
    start_node(writer, 1, arrow->from, "");
    buffer_print(text, "-> ");
    start_node(writer, 0, arrow->to, arrow->kind == ARROW_POP ? "_pop" : "");
    buffer_print(text, "[%s", styles[arrow->kind]);
    if (arrow->label.size) {
        buffer_print(text, "label=<");
        add_lines(text, &arrow->label, "  ");
        buffer_print(text, ">");
    }
    buffer_print(text, "]\n");
}

/* A region gets an initial arrow, since it is entered with its parent. Other children are only
 * ranked below the parent's name node. */
static void add_tie(const DotWriter *writer, int child) {
    int parent = writer->figure->boxes.items[child].parent;
    if (figure_is_region(writer->figure, child)) {
        add_arrow(writer, &(FigureArrow){ARROW_INITIAL, parent, child, {0}});
        return;
    }
    if (writer->figure->boxes.items[child].has_parents_arrow) return;
    start_node(writer, 1, parent, "");
    buffer_print(writer->text, "-> ");
    start_node(writer, 0, child, "");
    buffer_print(writer->text, "[style=invis, weight=0]\n");
}

static void add_figure(Buffer *text, const Figure *figure) {
    DotWriter writer = {text, figure};
    buffer_print(text, "\n");
    add_box(&writer, 0, 1);
    for (int i = 1; i < (int)figure->boxes.count; i++) add_tie(&writer, i);
    for (int i = 0; i < (int)figure->arrows.count; i++)
        add_arrow(&writer, &figure->arrows.items[i]);
}

/* Wraps machines into rows; Graphviz would put them all in one. Each row hangs from an invisible
 * point ranked below every leaf of the previous row. */
static void add_rows(Buffer *text, const Figure *figures, size_t count) {
    int row = 0, boxes = 0;
    if (count < 2) return;
    buffer_print(text, "\n  row0 [shape=point, style=invis]\n");
    for (size_t i = 0, first = 0; i < count; boxes += (int)figures[i++].boxes.count) {
        if (i > 0 && boxes + (int)figures[i].boxes.count > BOXES_IN_A_ROW) {
            buffer_print(text, "\n  row%d [shape=point, style=invis]\n  {", ++row);
            for (; first < i; first++)
                for (int box = 0; box < (int)figures[first].boxes.count; box++)
                    if (!box_has_children(&figures[first].boxes.items[box]))
                        start_node(&(DotWriter){text, &figures[first]}, 0, box, "");
            buffer_print(text, "} -> row%d [style=invis, weight=0]\n", row);
            boxes = 0;
        }
        buffer_print(text, "  row%d -> m%d_s0 [style=invis, weight=8]\n", row, figures[i].number);
    }
}

/* Without `newrank`, Graphviz fails on some nested clusters. With `pack`, it loses labels. */
void figures_as_dot(Buffer *text, const Figure *figures, size_t count) {
    buffer_print(text,
                 "digraph stance {\n"
                 "  graph [newrank=true, color=\"#94a3b8\", nodesep=0.25, ranksep=0.3, pad=0.1]\n"
                 "  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=" INK
                 ", fontname=Helvetica, fontsize=11, fontcolor=" INK ", height=0.4]\n"
                 "  edge [color=" FAINT_INK ", fontname=Helvetica, fontsize=10, fontcolor=" INK
                 ", arrowsize=0.7]\n");
    for (size_t i = 0; i < count; i++) add_figure(text, &figures[i]);
    add_rows(text, figures, count);
    buffer_print(text, "}\n");
}

/* Figures for Mermaid. Naming a state inside another's braces moves it there, so states are
 * declared first, and the arrows of rules follow outside all braces. */
#include <string.h>

#include "graph/figure.h"
#include "utf8.h"

static bool is_plain(uint32_t code) {
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') ||
           (code >= '0' && code <= '9');
}

static bool starts_with_tion(const char *text) {
    for (const char *letter = "tion"; *letter; letter++, text++) {
        if (*text != *letter && *text != *letter - 'a' + 'A') return false;
    }
    return true;
}

/* Labels are Markdown and HTML too, so little is safe. A line with "direction TB" anywhere in it is
 * taken for that command. */
static bool is_safe(const char *start, const char *at, uint32_t code) {
    uint32_t before = at > start ? (unsigned char)at[-1] : 0, after = (unsigned char)at[1];
    if (code == '_' || code == '.') return is_plain(before) && is_plain(after);
    if (code == ' ') return before && after && (at - start < 4 || !starts_with_tion(at - 4));
    bool is_blank = code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) ||
                    code == 0x202f || code == 0x205f || code == 0x3000 || code == 0xfeff;
    bool is_its_own_mark = code == 0xb0 || code == 0xb6; /* Mermaid's own escape characters */
    if (code >= 0x80) return !is_blank && !is_its_own_mark;
    return is_plain(code) || strchr(",/()", (int)code);
}

static void add_escaped(Buffer *text, const char *plain) {
    for (const char *rest = plain; *rest;) {
        const char *at = rest;
        uint32_t code = figure_take_character(&rest);
        if (is_safe(plain, at, code)) {
            buffer_add_utf8(text, code);
        } else {
            buffer_print(text, "#%u;", (unsigned)code);
        }
    }
}

static void add_lines(Buffer *text, const Buffer *lines) {
    for (const char *line = NULL; (line = names_next(lines, line));) {
        if (line != lines->bytes) buffer_print(text, "<br>");
        add_escaped(text, line);
    }
}

/* ---- Boxes ---------------------------------------------------------------------------------- */

/* Mermaid cannot lay out every arrow that starts at a box with children, so these start at a mark
 * inside it. */
static bool has_any_mark(const StateBox *box) {
    return box_has_children(box) && box->leads_out;
}

static void add_initials(Buffer *text, const Figure *figure, int index, int indent) {
    const StateBox *box = &figure->boxes.items[index];
    for (int i = 0; i < box->initial_count && box->shape != SHAPE_PARALLEL; i++) {
        const FigureArrow *arrow = &figure->arrows.items[box->first_initial + i];
        int child = arrow->to;
        while (figure->boxes.items[child].parent != index)
            child = figure->boxes.items[child].parent;
        buffer_print(text, "%*s[*] --> m%d_s%d", indent, "", figure->number, child);
        if (child != arrow->to) {
            buffer_print(text, " : at ");
            add_escaped(text, figure->boxes.items[arrow->to].name.bytes);
        }
        buffer_print(text, "\n");
    }
}

static void add_box(Buffer *text, const Figure *figure, int index, int indent);

static void add_inside(Buffer *text, const Figure *figure, int index, int indent) {
    const StateBox *box = &figure->boxes.items[index];
    int number = figure->number;
    if (box->notes.size) {
        buffer_print(text, "%*sstate \"", indent, "");
        add_lines(text, &box->notes);
        buffer_print(text, "\" as m%d_s%d_notes\n", number, index);
    }
    if (has_any_mark(box))
        buffer_print(text, "%*sstate \"any state\" as m%d_s%d_any\n", indent, "", number, index);
    if (box->picks)
        buffer_print(text, "%*sstate m%d_s%d_pick <<choice>>\n", indent, "", number, index);
    for (int child = index + 1, regions = 0; child < box->end;
         child = figure->boxes.items[child].end) {
        if (figure_is_region(figure, child) && regions++ > 0)
            buffer_print(text, "%*s--\n", indent, "");
        add_box(text, figure, child, indent);
    }
    add_initials(text, figure, index, indent);
}

static void add_box(Buffer *text, const Figure *figure, int index, int indent) {
    const StateBox *box = &figure->boxes.items[index];
    int number = figure->number;
    buffer_print(text, "%*sstate \"", indent, "");
    if (box_is_history(box)) buffer_print(text, box->shape == SHAPE_HISTORY ? "(H) " : "(H#42;) ");
    add_escaped(text, box->name.bytes);
    buffer_print(text, "\" as m%d_s%d", number, index);
    if (box_has_children(box)) {
        buffer_print(text, " {\n");
        add_inside(text, figure, index, indent + 2);
        buffer_print(text, "%*s}", indent, "");
    } else if (box->notes.size) {
        buffer_print(text, "\n%*sm%d_s%d : ", indent, "", number, index);
        add_lines(text, &box->notes);
    }
    buffer_print(text, "\n");
    if (box->shape == SHAPE_FINAL)
        buffer_print(text, "%*sm%d_s%d --> [*]\n", indent, "", number, index);
    if (box->pops)
        buffer_print(text, "%*sstate \"pop\" as m%d_s%d_pop\n", indent, "", number, index);
}

/* ---- Arrows and styles ---------------------------------------------------------------------- */

static void add_arrow(Buffer *text, const Figure *figure, const FigureArrow *arrow) {
    if (arrow->kind == ARROW_INITIAL) return;
    const char *mark = has_any_mark(&figure->boxes.items[arrow->from]) ? "_any" : "";
    buffer_print(text, "  m%d_s%d%s --> m%d_s%d%s : ", figure->number, arrow->from,
                 arrow->kind == ARROW_PICK ? "_pick" : mark, figure->number, arrow->to,
                 arrow->kind == ARROW_POP ? "_pop" : "");
    if (arrow->kind == ARROW_DEFAULT) buffer_print(text, "default");
    add_lines(text, &arrow->label);
    buffer_print(text, "\n");
}

static void add_classes(Buffer *text, const Figure *figure, int index) {
    const StateBox *box = &figure->boxes.items[index];
    int number = figure->number;
    if (box_has_children(box) && box->notes.size)
        buffer_print(text, "  class m%d_s%d_notes remark\n", number, index);
    if (has_any_mark(box)) buffer_print(text, "  class m%d_s%d_any mark\n", number, index);
    if (box->pops) buffer_print(text, "  class m%d_s%d_pop mark\n", number, index);
}

static void add_figure(Buffer *text, const Figure *figure) {
    buffer_print(text, "\n");
    add_box(text, figure, 0, 2);
    for (int i = 0; i < (int)figure->arrows.count; i++)
        add_arrow(text, figure, &figure->arrows.items[i]);
    for (int i = 0; i < (int)figure->boxes.count; i++) add_classes(text, figure, i);
}

void figures_as_mermaid(Buffer *text, const Figure *figures, size_t count) {
    buffer_print(text, "stateDiagram-v2\n"
                       "  classDef remark fill:none,stroke:none,font-style:italic\n"
                       "  classDef mark fill:none,stroke-dasharray:3\n");
    for (size_t i = 0; i < count; i++) add_figure(text, &figures[i]);
}

/* Buttons, tabs, text boxes, and lists that scroll. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "panes/panes.h"
#include "utf8.h"

enum { RADIUS = 5, TRACK = 10, SHORTEST_THUMB = 24, LONGEST_FORMATTED = 512 };

const char *pane_format(Inspector *inspector, const char *format, ...) {
    char text[LONGEST_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    inspector->scratch.size = 0;
    buffer_print(&inspector->scratch, "%s", text);
    return buffer_text(&inspector->scratch);
}

double widget_button_width(Inspector *inspector, const char *label) {
    return draw_list_width(&inspector->draw_list, STYLE_SMALL, label) + 2 * PAD;
}

void widget_button(Inspector *inspector, HitRegion hit, const char *label, Color tint) {
    DrawList *draw_list = &inspector->draw_list;
    bool tinted = tint.a > 0;
    draw_list_box(draw_list, hit.box, RADIUS, tinted ? color_faded(tint, 0.16) : THEME_RAISED,
                  tinted ? color_faded(tint, 0.7) : THEME_EDGE);
    if (draw_list_hit_region(draw_list, hit))
        draw_list_box(draw_list, hit.box, RADIUS, THEME_HOVER, NO_COLOR);
    Box row = box_inset(hit.box, PAD, 0);
    draw_list_text(draw_list, &row, STYLE_SMALL, tinted ? tint : THEME_TEXT, label);
}

void widget_button_right(Inspector *inspector, Box *row, HitRegion hit, const char *label,
                         Color tint) {
    hit.box = box_inset(cut_right(row, widget_button_width(inspector, label)), 0,
                        floor((row->height - CONTROL) / 2));
    widget_button(inspector, hit, label, tint);
    cut_right(row, GAP);
}

void widget_tab(Inspector *inspector, Box *row, HitRegion hit, const char *label, bool chosen) {
    DrawList *draw_list = &inspector->draw_list;
    double width = draw_list_width(draw_list, STYLE_HEADING, label);
    Box text = hit.box = cut_left(row, width + PAD + GAP);
    Color color = draw_list_hit_region(draw_list, hit) ? THEME_MUTED : THEME_FAINT;
    if (chosen)
        draw_list_box(draw_list,
                      (Box){text.x, text.y + text.height - 5, fmin(width, text.width), 2}, 1,
                      THEME_BLUE, NO_COLOR);
    draw_list_text(draw_list, &text, STYLE_HEADING, chosen ? THEME_TEXT : color, label);
}

void widget_badge(Inspector *inspector, Box *row, const char *label, Color color) {
    double width = widget_button_width(inspector, label);
    if (width > row->width) return;
    Box badge = box_inset(cut_left(row, width), 0, (row->height - 18) / 2);
    draw_list_box(&inspector->draw_list, badge, 9, color_faded(color, 0.18), NO_COLOR);
    badge = box_inset(badge, PAD, 0);
    draw_list_text(&inspector->draw_list, &badge, STYLE_SMALL, color, label);
    cut_left(row, GAP);
}

void widget_meter(Inspector *inspector, Box row, double share, Color color) {
    Box track = box_inset(row, 0, (row.height - METER) / 2);
    draw_list_box(&inspector->draw_list, track, METER / 2.0, THEME_RAISED, NO_COLOR);
    track.width *= fmax(0, fmin(1, share));
    draw_list_box(&inspector->draw_list, track, METER / 2.0, color, NO_COLOR);
}

void pane_set_hint(Inspector *inspector, const char *text) {
    inspector->hint.size = 0;
    buffer_print(&inspector->hint, "%s", text);
}

void widget_gutter(Inspector *inspector, Box *row, PaneAction action, BreakpointKey key) {
    DrawList *draw_list = &inspector->draw_list;
    bool is_near = box_holds(box_overlap(*row, draw_list->clip), draw_list->pointer);
    Box gutter = cut_left(row, GUTTER);
    bool hovered = draw_list_hit_region(
        draw_list, (HitRegion){gutter, (int)action, .text = key.subject, .size = key.size});
    bool is_set = breakpoints_have(&inspector->breakpoints, key);
    if (hovered)
        pane_set_hint(inspector, is_set ? "Click to remove this breakpoint."
                                 : key.kind == BREAK_ON_EVENT
                                     ? "Click to pause when it gets this event."
                                     : "Click to pause when this field changes.");
    if (!is_set && !is_near) return;
    Box dot = {gutter.x + 2, gutter.y + floor((gutter.height - 8) / 2), 8, 8};
    draw_list_box(draw_list, dot, 4,
                  color_faded(THEME_RED, is_set    ? 1
                                         : hovered ? 0.6
                                                   : 0.25),
                  NO_COLOR);
}

void widget_place(Inspector *inspector, Box row, Color color, const char *place) {
    DrawList *draw_list = &inspector->draw_list;
    if (*place && draw_list_width(draw_list, STYLE_SMALL, place) > row.width)
        place = strrchr(place, ':');
    if (draw_list_width(draw_list, STYLE_SMALL, place) <= row.width)
        draw_list_text_right(draw_list, &row, STYLE_SMALL, color, place);
}

/* The longest suffix that fits, so that the end of the typed text shows. */
static const char *fitting_end(DrawList *draw_list, const char *text, double width) {
    while (*text && draw_list_width(draw_list, STYLE_BODY, text) > width) {
        do text++;
        while (utf8_is_continuation(*text));
    }
    return text;
}

void widget_text_box(Inspector *inspector, Box box, TextBox which, const char *hint) {
    DrawList *draw_list = &inspector->draw_list;
    bool focused = inspector->focus == which;
    const char *text = buffer_text(&inspector->typed[which]);
    draw_list_box(draw_list, box, RADIUS, THEME_SUNKEN, focused ? THEME_BLUE : THEME_EDGE);
    draw_list_hit_region(draw_list, (HitRegion){box, ACTION_FOCUS, .number = which});
    Box row = box_inset(box, 6, 0);
    if (*text && which != TEXT_BOX_NUMBER) {
        Box cross = cut_right(&row, 12);
        bool hovered =
            draw_list_hit_region(draw_list, (HitRegion){cross, ACTION_CLEAR, .number = which});
        draw_list_text_right(draw_list, &cross, STYLE_BODY, hovered ? THEME_TEXT : THEME_FAINT,
                             "×");
    }
    if (focused) text = fitting_end(draw_list, text, row.width);
    Box written = {row.x, row.y + 4, draw_list_width(draw_list, STYLE_BODY, text), row.height - 8};
    if (focused && inspector->replacing)
        draw_list_box(draw_list, written, 0, color_faded(THEME_BLUE, 0.35), NO_COLOR);
    if (focused) {
        written.x += written.width;
        written.width = 1;
        draw_list_box(draw_list, written, 0, THEME_TEXT, NO_COLOR);
    }
    draw_list_text(draw_list, &row, STYLE_BODY, *text ? THEME_TEXT : THEME_FAINT,
                   *text ? text : hint);
}

/* ---- Scrolling ------------------------------------------------------------------------------ */

void scroll_to(Scroll *scroll, double offset) {
    scroll->offset = round(fmax(0, fmin(offset, scroll->max)));
}

Box scroll_thumb(const Scroll *scroll) {
    Box thumb = scroll->track;
    double whole = thumb.height;
    thumb.height = fmin(whole, fmax(SHORTEST_THUMB, whole * whole / (whole + scroll->max)));
    if (scroll->max > 0) thumb.y += (whole - thumb.height) * scroll->offset / scroll->max;
    return thumb;
}

ScrollArea scroll_area_begin(Inspector *inspector, Pane pane, Box box) {
    DrawList *draw_list = &inspector->draw_list;
    draw_list_box(draw_list, box, RADIUS + 1, THEME_SUNKEN, NO_COLOR);
    ScrollArea list = {pane, box, box_inset(box, GAP, GAP),
                       draw_list_clip(draw_list, box_inset(box, 0, 1))};
    draw_list_hit_region(draw_list, (HitRegion){box, ACTION_SCROLL, .number = pane});
    list.content.y -= inspector->scrolls[pane].offset;
    cut_right(&list.content, GAP);
    return list;
}

void scroll_area_end(Inspector *inspector, const ScrollArea *list, double height) {
    DrawList *draw_list = &inspector->draw_list;
    Scroll *scroll = &inspector->scrolls[list->pane];
    Box box = box_inset(list->box, 0, 2);
    scroll->max = fmax(0, height + 2 * GAP - list->box.height);
    scroll->track = cut_right(&box, TRACK);
    scroll_to(scroll, scroll->offset);
    if (scroll->max > 0) {
        bool lit = draw_list_hit_region(
            draw_list, (HitRegion){scroll->track, ACTION_DRAG, .number = list->pane});
        draw_list_box(draw_list, box_inset(scroll_thumb(scroll), 3, 1), 2,
                      lit || inspector->dragged == scroll ? THEME_MUTED : THEME_EDGE, NO_COLOR);
    }
    draw_list->clip = list->outer_clip;
}

Box next_row(Box *content, double height) {
    content->y += height;
    return (Box){content->x, content->y - height, content->width, height};
}

void widget_hint(Inspector *inspector, Box *content, const char *text) {
    Box row = box_inset(next_row(content, ROW), GAP, 0);
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, THEME_FAINT, text);
}

void widget_heading(Inspector *inspector, Box *content, const char *text) {
    Box row = box_inset(next_row(content, ROW), GAP, 0);
    draw_list_text(&inspector->draw_list, &row, STYLE_HEADING, THEME_FAINT, text);
}

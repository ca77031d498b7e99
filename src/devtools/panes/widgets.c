/* Buttons, tabs, lines to type in, and wells that scroll. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "panes/panes.h"

enum { RADIUS = 5, TRACK = 10, SHORTEST_THUMB = 24, LONGEST_SAYING = 512 };

const char *view_say(Inspector *inspector, const char *format, ...) {
    char text[LONGEST_SAYING];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    inspector->scratch.size = 0;
    buffer_print(&inspector->scratch, "%s", text);
    return buffer_text(&inspector->scratch);
}

double view_button_width(Inspector *inspector, const char *label) {
    return draw_list_width(&inspector->draw_list, STYLE_SMALL, label) + 2 * PAD;
}

void view_button(Inspector *inspector, HitRegion hit, const char *label, Color tint) {
    DrawList *draw_list = &inspector->draw_list;
    bool tinted = tint.a > 0;
    draw_list_box(draw_list, hit.box, RADIUS, tinted ? panel_faded(tint, 0.16) : VIEW_RAISED,
                  tinted ? panel_faded(tint, 0.7) : PANEL_EDGE);
    if (draw_list_hit_region(draw_list, hit))
        draw_list_box(draw_list, hit.box, RADIUS, VIEW_HOVER, NO_COLOR);
    Box row = box_inset(hit.box, PAD, 0);
    draw_list_text(draw_list, &row, STYLE_SMALL, tinted ? tint : PANEL_TEXT, label);
}

void view_button_right(Inspector *inspector, Box *row, HitRegion hit, const char *label,
                       Color tint) {
    hit.box = box_inset(cut_right(row, view_button_width(inspector, label)), 0,
                        floor((row->height - CONTROL) / 2));
    view_button(inspector, hit, label, tint);
    cut_right(row, GAP);
}

void view_tab(Inspector *inspector, Box *row, HitRegion hit, const char *label, bool chosen) {
    DrawList *draw_list = &inspector->draw_list;
    double width = draw_list_width(draw_list, STYLE_HEADING, label);
    Box text = hit.box = cut_left(row, width + PAD + GAP);
    Color color = draw_list_hit_region(draw_list, hit) ? PANEL_MUTED : VIEW_FAINT;
    if (chosen)
        draw_list_box(draw_list,
                      (Box){text.x, text.y + text.height - 5, fmin(width, text.width), 2}, 1,
                      PANEL_BLUE, NO_COLOR);
    draw_list_text(draw_list, &text, STYLE_HEADING, chosen ? PANEL_TEXT : color, label);
}

/* What is being typed shows its end. */
static const char *fitting_end(DrawList *draw_list, const char *text, double width) {
    while (*text && draw_list_width(draw_list, STYLE_BODY, text) > width) {
        do text++;
        while ((*text & 0xc0) == 0x80);
    }
    return text;
}

void view_line(Inspector *inspector, Box box, Line line, const char *hint) {
    DrawList *draw_list = &inspector->draw_list;
    bool focused = inspector->focus == line;
    const char *text = buffer_text(&inspector->lines[line]);
    draw_list_box(draw_list, box, RADIUS, PANEL_WELL, focused ? PANEL_BLUE : PANEL_EDGE);
    draw_list_hit_region(draw_list, (HitRegion){box, ACTION_FOCUS, .number = line});
    Box row = box_inset(box, 6, 0);
    if (*text && line != LINE_NUMBER) {
        Box cross = cut_right(&row, 12);
        bool hovered =
            draw_list_hit_region(draw_list, (HitRegion){cross, ACTION_CLEAR, .number = line});
        draw_list_text_right(draw_list, &cross, STYLE_BODY, hovered ? PANEL_TEXT : VIEW_FAINT, "×");
    }
    if (focused) text = fitting_end(draw_list, text, row.width);
    Box written = {row.x, row.y + 4, draw_list_width(draw_list, STYLE_BODY, text), row.height - 8};
    if (focused && inspector->replacing)
        draw_list_box(draw_list, written, 0, panel_faded(PANEL_BLUE, 0.35), NO_COLOR);
    if (focused) {
        written.x += written.width;
        written.width = 1;
        draw_list_box(draw_list, written, 0, PANEL_TEXT, NO_COLOR);
    }
    draw_list_text(draw_list, &row, STYLE_BODY, *text ? PANEL_TEXT : VIEW_FAINT,
                   *text ? text : hint);
}

/* ---- Wells ---------------------------------------------------------------------------------- */

void scroll_to(Scroll *scroll, double offset) {
    scroll->offset = round(fmax(0, fmin(offset, scroll->most)));
}

Box scroll_thumb(const Scroll *scroll) {
    Box thumb = scroll->track;
    double whole = thumb.height;
    thumb.height = fmin(whole, fmax(SHORTEST_THUMB, whole * whole / (whole + scroll->most)));
    if (scroll->most > 0) thumb.y += (whole - thumb.height) * scroll->offset / scroll->most;
    return thumb;
}

Well view_begin_well(Inspector *inspector, Pane pane, Box box) {
    DrawList *draw_list = &inspector->draw_list;
    draw_list_box(draw_list, box, RADIUS + 1, PANEL_WELL, NO_COLOR);
    Well well = {pane, box, box_inset(box, GAP, GAP),
                 draw_list_clip(draw_list, box_inset(box, 0, 1))};
    draw_list_hit_region(draw_list, (HitRegion){box, ACTION_SCROLL, .number = pane});
    well.content.y -= inspector->scrolls[pane].offset;
    cut_right(&well.content, GAP);
    return well;
}

void view_end_well(Inspector *inspector, const Well *well, double height) {
    DrawList *draw_list = &inspector->draw_list;
    Scroll *scroll = &inspector->scrolls[well->pane];
    Box box = box_inset(well->box, 0, 2);
    scroll->most = fmax(0, height + 2 * GAP - well->box.height);
    scroll->track = cut_right(&box, TRACK);
    scroll_to(scroll, scroll->offset);
    if (scroll->most > 0) {
        bool lit = draw_list_hit_region(
            draw_list, (HitRegion){scroll->track, ACTION_DRAG, .number = well->pane});
        draw_list_box(draw_list, box_inset(scroll_thumb(scroll), 3, 1), 2,
                      lit || inspector->dragged == scroll ? PANEL_MUTED : PANEL_EDGE, NO_COLOR);
    }
    draw_list->clip = well->outer_clip;
}

Box view_next_row(Box *content, double height) {
    content->y += height;
    return (Box){content->x, content->y - height, content->width, height};
}

void view_hint(Inspector *inspector, Box *content, const char *text) {
    Box row = box_inset(view_next_row(content, ROW), GAP, 0);
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, VIEW_FAINT, text);
}

void view_heading(Inspector *inspector, Box *content, const char *text) {
    Box row = box_inset(view_next_row(content, ROW), GAP, 0);
    draw_list_text(&inspector->draw_list, &row, STYLE_HEADING, VIEW_FAINT, text);
}

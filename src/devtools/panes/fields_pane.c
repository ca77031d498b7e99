/* The fields of `self` or `world`. */
#include <math.h>

#include "panes/panes.h"

enum { INDENT = 10 };

static Color color_of(const FieldRow *field) {
    switch (field->type) {
    case STANCE_INTEGER:
    case STANCE_NUMBER:
    case STANCE_BOOLEAN: return field->read_only ? THEME_MUTED : THEME_TEXT;
    case STANCE_STRING: return THEME_GREEN;
    default: return field->number ? THEME_BLUE : THEME_FAINT;
    }
}

static HitRegion hit_region_of(const Inspector *inspector, const FieldRow *field, Box row) {
    HitRegion hit = {row, .text = pool_text(&inspector->fields.texts, field->path),
                     .size = field->path_size};
    if (field->number) return (HitRegion){row, ACTION_PICK, .number = field->number};
    if (!field->path_size || field->read_only) return hit;
    if (field->type == STANCE_TABLE) hit.action = ACTION_OPEN_TABLE;
    if (field->type == STANCE_INTEGER || field->type == STANCE_NUMBER ||
        field->type == STANCE_BOOLEAN)
        hit.action = ACTION_CHANGE;
    return hit;
}

static void draw_field(Inspector *inspector, const FieldRow *field, Box row) {
    DrawList *draw_list = &inspector->draw_list;
    const Buffer *texts = &inspector->fields.texts;
    if (field->is_heading) {
        widget_heading(inspector, &row, pool_text(texts, field->name));
        return;
    }
    HitRegion hit = hit_region_of(inspector, field, row);
    if (hit.action && draw_list_hit_region(draw_list, hit))
        draw_list_box(draw_list, row, 4, THEME_HOVER, NO_COLOR);
    cut_left(&row, fmin(field->depth * INDENT, row.width / 2));
    Box toggle = row;
    if (hit.action == ACTION_OPEN_TABLE) {
        draw_list_disclosure(draw_list, cut_left(&toggle, GUTTER), field->open, THEME_MUTED);
    } else if (field->path_size) {
        widget_gutter(inspector, &toggle, ACTION_BREAK_ON_CHANGE,
                      inspector_breakpoint(inspector, BREAK_ON_CHANGE,
                                           pool_text(texts, field->path), field->path_size, false));
    }
    cut_left(&row, GUTTER);
    const char *name = pool_text(texts, field->name);
    double room = field->type == STANCE_NIL ? row.width : row.width * 0.6;
    Box label = cut_left(&row, fmin(draw_list_width(draw_list, STYLE_BODY, name) + PAD, room));
    draw_list_text(draw_list, &label, STYLE_BODY,
                   field->type == STANCE_NIL ? THEME_FAINT : THEME_MUTED, name);
    if (inspector->focus == TEXT_BOX_NUMBER && hit.action == ACTION_CHANGE &&
        buffer_equals(&inspector->edited, hit.text, hit.size)) {
        widget_text_box(inspector, row, TEXT_BOX_NUMBER, "");
    } else if (!field->open) {
        cut_right(&row, GAP);
        draw_list_text_right(draw_list, &row, STYLE_BODY, color_of(field),
                             pool_text(texts, field->value));
    }
}

void fields_pane(Inspector *inspector, Box area) {
    Box bar = cut_top(&area, BAR);
    widget_tab(inspector, &bar, (HitRegion){.action = ACTION_SHOW_WORLD, .number = false}, "self",
               !inspector->shows_world);
    widget_tab(inspector, &bar, (HitRegion){.action = ACTION_SHOW_WORLD, .number = true}, "world",
               inspector->shows_world);
    size_t count = inspector->fields.rows.count;
    if (count && !inspector->shows_world && !inspector->entity)
        draw_list_text_right(&inspector->draw_list, &bar, STYLE_SMALL, THEME_FAINT, "as last seen");

    ScrollArea list = scroll_area_begin(inspector, PANE_FIELDS, area);
    for (size_t i = 0; i < count; i++) {
        Box row = next_row(&list.content, ROW);
        if (draw_list_shows(&inspector->draw_list, row))
            draw_field(inspector, &inspector->fields.rows.items[i], row);
    }
    scroll_area_end(inspector, &list, (double)count * ROW);
}

/* The panes that are lists: entities, steps, rules and fields. Only the rows in sight are made. */
#include <math.h>

#include "panes/panes.h"

enum { ENTRY_LINE = 15, ENTRY_HEIGHT = 2 * ENTRY_LINE + 5, INDENT = 10 };

/* ---- Entities ------------------------------------------------------------------------------- */

static void view_entity(Inspector *inspector, stance_entity entity, Box row) {
    DrawList *draw_list = &inspector->draw_list;
    if (!stance_alive(inspector->host, entity)) return;
    stance_entity_info info = *stance_inspect(inspector->host, entity);
    bool hovered =
        draw_list_hit_region(draw_list, (HitRegion){row, ACTION_PICK, .number = info.number});
    bool picked = entity == inspector->entity;
    if (picked || hovered)
        draw_list_box(draw_list, row, 4, picked ? panel_faded(PANEL_BLUE, 0.24) : VIEW_HOVER,
                      NO_COLOR);
    row = box_inset(row, GAP, 0);
    draw_list_text(draw_list, &row, STYLE_BODY, PANEL_TEXT,
                   view_say(inspector, "%s#%llu", info.machine, (unsigned long long)info.number));
    view_say(inspector, "%s", info.held ? "held" : info.frozen ? "frozen" : "");
    if (!inspector->scratch.size)
        entity_list_describe(inspector->host, entity, &inspector->scratch);
    draw_list_text_right(draw_list, &row, STYLE_SMALL,
                         info.held     ? PANEL_RED
                         : info.frozen ? PANEL_BLUE
                                       : PANEL_MUTED,
                         buffer_text(&inspector->scratch));
}

void view_entities(Inspector *inspector, Box area) {
    const EntityList *entity_list = &inspector->entity_list;
    size_t count = COUNT(stance_entity, entity_list->entities);
    Box bar = box_inset(cut_top(&area, BAR + 6), 0, 3);
    cut_bottom(&bar, GAP);
    view_say(inspector, "%zu", count);
    if (count != entity_list->living)
        buffer_print(&inspector->scratch, " of %zu", entity_list->living);
    draw_list_text_right(&inspector->draw_list, &bar, STYLE_SMALL, PANEL_MUTED,
                         buffer_text(&inspector->scratch));
    view_line(inspector, bar, LINE_FILTER, "Find an entity");

    Well well = view_begin_well(inspector, PANE_ENTITIES, area);
    size_t first = (size_t)(inspector->scrolls[PANE_ENTITIES].offset / ROW);
    well.content.y += (double)first * ROW;
    for (size_t i = first; i < count && well.content.y < area.y + area.height; i++)
        view_entity(inspector, ITEMS(stance_entity, entity_list->entities)[i],
                    view_next_row(&well.content, ROW));
    if (count == 0 && entity_list->living) view_hint(inspector, &well.content, "None matches.");
    view_end_well(inspector, &well, (double)count * ROW);
}

/* ---- Steps ---------------------------------------------------------------------------------- */

static void view_entry(Inspector *inspector, const LogEntry *entry, Box box) {
    const Color colors[] = {[ENTRY_NOISE] = VIEW_FAINT,
                            [ENTRY_UNHEARD] = PANEL_MUTED,
                            [ENTRY_REFUSED] = PANEL_AMBER,
                            [ENTRY_ACTION] = PANEL_BLUE,
                            [ENTRY_CHANGE] = PANEL_GREEN};
    DrawList *draw_list = &inspector->draw_list;
    if (!draw_list_shows(draw_list, box)) return;
    box = box_inset(box, GAP, 2);
    draw_list_box(draw_list, box_inset(cut_left(&box, 2), 0, 1), 1, colors[entry->kind], NO_COLOR);
    cut_left(&box, 7);
    Box top = cut_top(&box, ENTRY_LINE);
    view_say(inspector, "%s", "");
    if (entry->times > 1) view_say(inspector, "%u times, last ", entry->times);
    words_fixed(&inspector->scratch, entry->time, 2);
    buffer_print(&inspector->scratch, " s");
    draw_list_text_right(draw_list, &top, STYLE_SMALL, VIEW_FAINT,
                         buffer_text(&inspector->scratch));
    draw_list_text(draw_list, &top, STYLE_BODY,
                   entry->kind > ENTRY_UNHEARD ? PANEL_TEXT : PANEL_MUTED,
                   text_at(&entry->texts, entry->cause));
    draw_list_text_right(draw_list, &box, STYLE_SMALL, VIEW_FAINT,
                         text_at(&entry->texts, entry->place));
    draw_list_text(draw_list, &box, STYLE_SMALL, colors[entry->kind],
                   text_at(&entry->texts, entry->result));
}

void view_steps(Inspector *inspector, Box area) {
    static const struct {
        const char *name;
        LogEntryKind least;
    } choices[] = {
        {"Steps", ENTRY_UNHEARD}, {"Changes only", ENTRY_CHANGE}, {"With all input", ENTRY_NOISE}};
    Box bar = cut_top(&area, BAR);
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        view_tab(inspector, &bar,
                 (HitRegion){.action = ACTION_LEAST_ENTRY, .number = choices[i].least},
                 choices[i].name, inspector->least_entry == choices[i].least);

    Well well = view_begin_well(inspector, PANE_STEPS, area);
    double top = well.content.y;
    for (const LogEntry *entry = NULL;
         (entry = step_log_before(&inspector->step_log, entry, inspector->least_entry));)
        view_entry(inspector, entry, view_next_row(&well.content, ENTRY_HEIGHT));
    if (well.content.y == top)
        view_hint(inspector, &well.content, "What it does from now on shows here.");
    view_end_well(inspector, &well, well.content.y - top);
}

/* ---- Rules ---------------------------------------------------------------------------------- */

static void view_rules_of(Inspector *inspector, Box *content, const OutlineState *state) {
    const Outline *outline = &inspector->outline;
    view_heading(inspector, content, outline_text(outline, state->name));
    for (int i = state->first_rule; i != STANCE_NONE; i = outline_rule(outline, i)->next) {
        Box row = box_inset(view_next_row(content, ENTRY_LINE + 2), GAP, 0);
        draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, PANEL_TEXT,
                       outline_text(outline, outline_rule(outline, i)->words));
        const char *place = outline_text(outline, outline_rule(outline, i)->place);
        if (draw_list_width(&inspector->draw_list, STYLE_SMALL, place) > row.width)
            place = strrchr(place, ':');
        draw_list_text_right(&inspector->draw_list, &row, STYLE_SMALL, VIEW_FAINT, place);
    }
}

/* Those of the selected state, else all that could be taken now, inner states first. */
void view_rules(Inspector *inspector, Box area) {
    Well well = view_begin_well(inspector, PANE_RULES, area);
    double top = well.content.y;
    int selected = inspector_selected(inspector);
    for (int i = outline_count(&inspector->outline) - 1; i >= 0; i--) {
        const OutlineState *state = outline_state(&inspector->outline, i);
        bool wanted = selected == STANCE_NONE ? state->activity.active : i == selected;
        if (wanted && state->first_rule != STANCE_NONE)
            view_rules_of(inspector, &well.content, state);
    }
    if (well.content.y == top)
        view_hint(inspector, &well.content,
                  selected == STANCE_NONE ? "No active state has a rule."
                                          : "That state has no rule.");
    view_end_well(inspector, &well, well.content.y - top);
}

/* ---- Fields --------------------------------------------------------------------------------- */

static Color color_of(const FieldRow *field) {
    switch (field->type) {
    case STANCE_INTEGER:
    case STANCE_NUMBER:
    case STANCE_BOOLEAN: return PANEL_TEXT;
    case STANCE_STRING: return PANEL_GREEN;
    default: return field->number ? PANEL_BLUE : VIEW_FAINT;
    }
}

static HitRegion hit_region_of(const Inspector *inspector, const FieldRow *field, Box row) {
    HitRegion hit = {row, .text = text_at(&inspector->fields.texts, field->path),
                     .size = field->path_size};
    if (field->number) return (HitRegion){row, ACTION_PICK, .number = field->number};
    if (!field->path_size) return hit;
    if (field->type == STANCE_TABLE) hit.action = ACTION_OPEN_TABLE;
    if (field->type == STANCE_INTEGER || field->type == STANCE_NUMBER ||
        field->type == STANCE_BOOLEAN)
        hit.action = ACTION_CHANGE;
    return hit;
}

static void view_field(Inspector *inspector, const FieldRow *field, Box row) {
    DrawList *draw_list = &inspector->draw_list;
    const Buffer *texts = &inspector->fields.texts;
    HitRegion hit = hit_region_of(inspector, field, row);
    if (hit.action && draw_list_hit_region(draw_list, hit))
        draw_list_box(draw_list, row, 4, VIEW_HOVER, NO_COLOR);
    cut_left(&row, fmin(field->depth * INDENT, row.width / 2));
    Box toggle = cut_left(&row, DIAGRAM_TOGGLE + 2);
    if (hit.action == ACTION_OPEN_TABLE)
        draw_list_shape(draw_list, field->open ? DRAW_OPEN : DRAW_SHUT, toggle, PANEL_MUTED);
    const char *name = text_at(texts, field->name);
    double room = field->type == STANCE_NIL ? row.width : row.width * 0.6;
    Box label = cut_left(&row, fmin(draw_list_width(draw_list, STYLE_BODY, name) + PAD, room));
    draw_list_text(draw_list, &label, STYLE_BODY,
                   field->type == STANCE_NIL ? VIEW_FAINT : PANEL_MUTED, name);
    if (inspector->focus == LINE_NUMBER && hit.action == ACTION_CHANGE &&
        buffer_equals(&inspector->edited, hit.text, hit.size)) {
        view_line(inspector, row, LINE_NUMBER, "");
    } else if (!field->open) {
        cut_right(&row, GAP);
        draw_list_text_right(draw_list, &row, STYLE_BODY, color_of(field),
                             text_at(texts, field->value));
    }
}

void view_fields(Inspector *inspector, Box area) {
    Box bar = cut_top(&area, BAR);
    view_tab(inspector, &bar, (HitRegion){.action = ACTION_SHOW_WORLD, .number = false}, "self",
             !inspector->shows_world);
    view_tab(inspector, &bar, (HitRegion){.action = ACTION_SHOW_WORLD, .number = true}, "world",
             inspector->shows_world);
    size_t count = COUNT(FieldRow, inspector->fields.rows);
    if (count && !inspector->shows_world && !inspector->entity)
        draw_list_text_right(&inspector->draw_list, &bar, STYLE_SMALL, VIEW_FAINT, "as last seen");

    Well well = view_begin_well(inspector, PANE_FIELDS, area);
    for (size_t i = 0; i < count; i++) {
        Box row = view_next_row(&well.content, ROW);
        if (draw_list_shows(&inspector->draw_list, row))
            view_field(inspector, &ITEMS(FieldRow, inspector->fields.rows)[i], row);
    }
    view_end_well(inspector, &well, (double)count * ROW);
}

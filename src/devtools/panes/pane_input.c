/* What the mouse and the keyboard do in the inspector. */
#include "inspector/inspector_commands.h"
#include "panes/panes.h"
#include "replay/debug_commands.h"

enum { NOTCH = 3 * ROW };

static void set_text(Buffer *buffer, const char *text, size_t size) {
    buffer->size = 0;
    buffer_add(buffer, text, size);
}

static void focus_on(Inspector *inspector, Line line) {
    inspector->focus = line;
    inspector->replacing = line == LINE_NUMBER;
}

static void note_edit(Inspector *inspector, Line line) {
    inspector->replacing = false;
    if (line != LINE_FILTER) return;
    inspector->scrolls[PANE_ENTITIES].offset = 0;
    inspector->next_survey = 0;
}

/* ---- Scrolling ------------------------------------------------------------------------------ */

static void scroll_by_hand(Inspector *inspector, Scroll *scroll, double offset) {
    if (scroll == &inspector->scrolls[PANE_CHART] && scroll->most > 0)
        inspector->chart_follows = false;
    scroll_to(scroll, offset);
}

void inspector_wheel(Inspector *inspector, double notches) {
    HitRegion hit;
    if (!draw_list_find(&inspector->draw_list, inspector->draw_list.pointer, ACTION_SCROLL, &hit))
        return;
    Scroll *scroll = &inspector->scrolls[hit.number];
    scroll_by_hand(inspector, scroll, scroll->offset - notches * NOTCH);
}

void inspector_point(Inspector *inspector, Point pointer) {
    inspector->draw_list.pointer = pointer;
    Scroll *scroll = inspector->dragged;
    double room = scroll ? scroll->track.height - scroll_thumb(scroll).height : 0;
    if (room > 0)
        scroll_by_hand(inspector, scroll,
                       (pointer.y - inspector->grip - scroll->track.y) / room * scroll->most);
}

static void begin_drag(Inspector *inspector, Scroll *scroll) {
    Box thumb = scroll_thumb(scroll);
    Point pointer = inspector->draw_list.pointer;
    inspector->dragged = scroll;
    inspector->grip = box_holds(thumb, pointer) ? pointer.y - thumb.y : thumb.height / 2;
    inspector_point(inspector, pointer);
}

void inspector_release(Inspector *inspector) {
    inspector->dragged = NULL;
}

/* ---- Clicks --------------------------------------------------------------------------------- */

/* A click on what is selected, or on the empty part of the chart, lets go of it. */
static void select_state(Inspector *inspector, const HitRegion *hit) {
    bool again = buffer_equals(&inspector->selection, hit->text, hit->size) || hit->size == 0;
    inspector->has_selection = !(inspector->has_selection && again);
    set_text(&inspector->selection, hit->text, hit->size);
}

static void fold(Inspector *inspector, const char *path) {
    Buffer *folded = &inspector->diagram.folded;
    (names_have(folded, path) ? names_remove : names_add)(folded, path);
}

/* Leaves open only the way to what is active. */
static void fold_all(Inspector *inspector) {
    const Outline *outline = &inspector->outline;
    if (inspector->diagram.folded.size) {
        inspector->diagram.folded.size = 0;
        return;
    }
    for (int i = 1; i < outline_count(outline); i++)
        if (!outline_is_leaf(outline, i) && !outline_state(outline, i)->activity.active)
            fold(inspector, outline_text(outline, outline_state(outline, i)->path));
}

static void begin_change(Inspector *inspector, const HitRegion *hit) {
    set_text(&inspector->edited, hit->text, hit->size);
    const FieldRow *field = order_find_field(inspector, &inspector->edited);
    if (!field || !order_may_change(inspector)) return;
    const char *value = text_at(&inspector->fields.texts, field->exact);
    if (field->type == STANCE_BOOLEAN) {
        order_change(inspector, &inspector->edited, value);
        return;
    }
    set_text(&inspector->lines[LINE_NUMBER], value, strlen(value));
    focus_on(inspector, LINE_NUMBER);
}

static bool accept_number(Inspector *inspector) {
    return order_change(inspector, &inspector->edited, buffer_text(&inspector->lines[LINE_NUMBER]));
}

/* A pattern is no event: the user finishes its name. */
static bool send(Inspector *inspector, const char *event, size_t size) {
    Buffer *typed = &inspector->lines[LINE_EVENT];
    if (size == 0 || event[size - 1] != '*')
        return order_send(inspector, size ? event : buffer_text(typed),
                          buffer_text(&inspector->lines[LINE_PAYLOAD]));
    set_text(typed, event, size - 1);
    focus_on(inspector, LINE_EVENT);
    return false;
}

static void act_on_chart(Inspector *inspector, const HitRegion *hit) {
    switch (hit->action) {
    case ACTION_SELECT: select_state(inspector, hit); break;
    case ACTION_FOLD: fold(inspector, hit->text); break;
    case ACTION_FOLD_ALL: fold_all(inspector); break;
    case ACTION_FOLLOW: inspector->chart_follows = !inspector->chart_follows; break;
    case ACTION_RULES:
        inspector->rules = inspector->diagram.rules ? RULES_HIDDEN : RULES_SHOWN;
        break;
    case ACTION_FORCE: order_force(inspector, hit->text); break;
    case ACTION_STOP: inspector_toggle_stop(inspector, hit->text, hit->number); break;
    case ACTION_REMOVE_STOP:
        if (hit->number < COUNT(Breakpoint, inspector->stops))
            inspector_remove_stop(inspector, &ITEMS(Breakpoint, inspector->stops)[hit->number]);
        break;
    case ACTION_SCROLL:
        if (hit->number == PANE_CHART) inspector->has_selection = false;
        break;
    default: break;
    }
}

static void act(Inspector *inspector, const HitRegion *hit) {
    switch (hit->action) {
    case ACTION_DRAG: begin_drag(inspector, &inspector->scrolls[hit->number]); break;
    case ACTION_TAB:
        inspector->tab = (Pane)hit->number;
        if (inspector->tab >= PANE_WAITS) inspector->side_tab = inspector->tab;
        break;
    case ACTION_FOCUS:
        inspector->focus = (Line)hit->number;
        inspector->replacing = false;
        break;
    case ACTION_CLEAR:
        inspector->lines[hit->number].size = 0;
        note_edit(inspector, (Line)hit->number);
        break;
    case ACTION_PICK: inspector_pick(inspector, hit->number); break;
    case ACTION_PAUSE:
        *(inspector->paused ? &inspector->wants_play : &inspector->wants_pause) = true;
        break;
    case ACTION_CLOSE: inspector->wants_close = true; break;
    case ACTION_LEAST_ENTRY: inspector->least_entry = (LogEntryKind)hit->number; break;
    case ACTION_SHOW_WORLD:
        if (inspector->shows_world != (bool)hit->number) inspector->fields.rows.size = 0;
        inspector->shows_world = hit->number;
        break;
    case ACTION_OPEN_TABLE: fields_toggle(&inspector->fields, hit->text, hit->size); break;
    case ACTION_CHANGE: begin_change(inspector, hit); break;
    case ACTION_SEND: send(inspector, hit->text, hit->size); break;
    default: act_on_chart(inspector, hit);
    }
}

void inspector_leave(Inspector *inspector) {
    if (inspector->focus == LINE_NUMBER && !inspector->replacing) accept_number(inspector);
    focus_on(inspector, LINE_NONE);
}

void inspector_press(Inspector *inspector) {
    HitRegion hit = {0};
    draw_list_find(&inspector->draw_list, inspector->draw_list.pointer, 0, &hit);
    inspector->remark.size = 0;
    inspector->next_survey = 0;
    if (hit.action != ACTION_FOCUS || hit.number != inspector->focus) inspector_leave(inspector);
    act(inspector, &hit);
}

/* ---- Typing --------------------------------------------------------------------------------- */

void inspector_type(Inspector *inspector, const char *text) {
    if (inspector->focus == LINE_NONE) return;
    Buffer *line = &inspector->lines[inspector->focus];
    if (inspector->replacing) line->size = 0;
    if (line->size + strlen(text) <= LONGEST_VALUE) buffer_print(line, "%s", text);
    note_edit(inspector, inspector->focus);
}

static void erase(Inspector *inspector) {
    Buffer *line = &inspector->lines[inspector->focus];
    if (inspector->replacing) line->size = 0;
    while (line->size > 0 && (line->bytes[--line->size] & 0xc0) == 0x80) continue;
    note_edit(inspector, inspector->focus);
}

/* Picks the entity so many rows from the picked one, or the first if that is not in the list. */
static void move_pick(Inspector *inspector, int rows) {
    inspector_survey(inspector);
    const stance_entity *entities = ITEMS(stance_entity, inspector->entity_list.entities);
    size_t count = COUNT(stance_entity, inspector->entity_list.entities), at = 0;
    while (at < count && entities[at] != inspector->entity) at++;
    at = at == count ? 0 : at + (size_t)rows;
    if (at >= count) return;
    inspector_pick(inspector, stance_inspect(inspector->host, entities[at])->number);
    Scroll *scroll = &inspector->scrolls[PANE_ENTITIES];
    double top = (double)at * ROW, lowest = scroll->track.height - ROW - GAP;
    if (top < scroll->offset) scroll->offset = top;
    if (top > scroll->offset + lowest && lowest > 0) scroll->offset = top - lowest;
}

/* False if the line should be typed again. */
static bool accept_line(Inspector *inspector) {
    switch (inspector->focus) {
    case LINE_FILTER: move_pick(inspector, 0); return true;
    case LINE_NUMBER: return accept_number(inspector);
    default: return inspector->lines[LINE_EVENT].size == 0 || send(inspector, "", 0);
    }
}

void inspector_edit(Inspector *inspector, Edit edit) {
    Line focus = inspector->focus;
    if (focus == LINE_NONE) return;
    inspector->remark.size = 0;
    switch (edit) {
    case EDIT_ERASE: erase(inspector); break;
    case EDIT_ACCEPT:
        if (accept_line(inspector)) focus_on(inspector, LINE_NONE);
        break;
    case EDIT_CANCEL: focus_on(inspector, LINE_NONE); break;
    case EDIT_NEXT:
        if (focus == LINE_EVENT || focus == LINE_PAYLOAD)
            focus_on(inspector, focus == LINE_EVENT ? LINE_PAYLOAD : LINE_EVENT);
        break;
    case EDIT_UP:
    case EDIT_DOWN:
        if (focus == LINE_FILTER) move_pick(inspector, edit == EDIT_UP ? -1 : 1);
        break;
    }
}

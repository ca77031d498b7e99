/* What the mouse and the keyboard do in the inspector. */
#include "panes/inspector_view.h"

#include "inspector/inspector_commands.h"
#include "panes/panes.h"
#include "utf8.h"

enum { NOTCH = 3 * ROW };

static void set_text(Buffer *buffer, const char *text, size_t size) {
    buffer->size = 0;
    buffer_add(buffer, text, size);
}

static void focus_on(Inspector *inspector, TextBox box) {
    inspector->focus = box;
    inspector->replacing = box == TEXT_BOX_NUMBER;
}

static void note_edit(Inspector *inspector, TextBox box) {
    inspector->replacing = false;
    if (box != TEXT_BOX_FILTER) return;
    inspector->scrolls[PANE_ENTITIES].offset = 0;
    inspector->next_refresh = 0;
}

/* ---- Scrolling ------------------------------------------------------------------------------ */

static void scroll_by_hand(Inspector *inspector, Scroll *scroll, double offset) {
    if (scroll == &inspector->scrolls[PANE_CHART] && scroll->max > 0)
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
                       (pointer.y - inspector->drag_offset - scroll->track.y) / room * scroll->max);
}

static void begin_drag(Inspector *inspector, Scroll *scroll) {
    Box thumb = scroll_thumb(scroll);
    Point pointer = inspector->draw_list.pointer;
    inspector->dragged = scroll;
    inspector->drag_offset = box_holds(thumb, pointer) ? pointer.y - thumb.y : thumb.height / 2;
    inspector_point(inspector, pointer);
}

void inspector_release(Inspector *inspector) {
    inspector->dragged = NULL;
}

/* ---- Clicks --------------------------------------------------------------------------------- */

/* A click on what is selected, or on the empty part of the chart, deselects. */
static void select_state(Inspector *inspector, const HitRegion *hit) {
    bool again = buffer_equals(&inspector->selection, hit->text, hit->size) || hit->size == 0;
    inspector->has_selection = !(inspector->has_selection && again);
    set_text(&inspector->selection, hit->text, hit->size);
}

static void fold(Inspector *inspector, const char *path) {
    Buffer *folded = &inspector->diagram.folded;
    (names_have(folded, path) ? names_remove : names_add)(folded, path);
}

/* Folds all but the ancestors of active states, or unfolds all if any state is folded. */
static void fold_all(Inspector *inspector) {
    const ChartSummary *summary = &inspector->summary;
    if (inspector->diagram.folded.size) {
        inspector->diagram.folded.size = 0;
        return;
    }
    for (int i = 1; i < summary_count(summary); i++)
        if (!summary_is_leaf(summary, i) && !summary_state(summary, i)->activity.active)
            fold(inspector, summary_text(summary, summary_state(summary, i)->path));
}

static void begin_change(Inspector *inspector, const HitRegion *hit) {
    set_text(&inspector->edited, hit->text, hit->size);
    const FieldRow *field = inspector_find_field(inspector, &inspector->edited);
    if (!field || !inspector_may_change(inspector)) return;
    const char *value = pool_text(&inspector->fields.texts, field->exact);
    if (field->type == STANCE_BOOLEAN) {
        inspector_change(inspector, &inspector->edited, value);
        return;
    }
    set_text(&inspector->typed[TEXT_BOX_NUMBER], value, strlen(value));
    focus_on(inspector, TEXT_BOX_NUMBER);
}

static bool accept_number(Inspector *inspector) {
    return inspector_change(inspector, &inspector->edited,
                            buffer_text(&inspector->typed[TEXT_BOX_NUMBER]));
}

/* A pattern cannot be sent, so its prefix goes into the text box for the user to complete. */
static bool send(Inspector *inspector, const char *event, size_t size) {
    Buffer *typed = &inspector->typed[TEXT_BOX_EVENT];
    if (size == 0 || event[size - 1] != '*')
        return inspector_send(inspector, size ? event : buffer_text(typed),
                              buffer_text(&inspector->typed[TEXT_BOX_PAYLOAD]));
    set_text(typed, event, size - 1);
    focus_on(inspector, TEXT_BOX_EVENT);
    return false;
}

static void toggle_breakpoint(Inspector *inspector, BreakpointKind kind, const HitRegion *hit,
                              const char *name) {
    bool for_any = kind == BREAK_ON_ENTRY && hit->number == 0;
    breakpoints_toggle(&inspector->breakpoints, inspector->host,
                       inspector_breakpoint(inspector, kind, hit->text, hit->size, for_any), name);
}

static void watch_field(Inspector *inspector, const HitRegion *hit) {
    set_text(&inspector->scratch, hit->text, hit->size);
    const FieldRow *field = inspector_find_field(inspector, &inspector->scratch);
    if (field)
        toggle_breakpoint(inspector, BREAK_ON_CHANGE, hit,
                          pool_text(&inspector->fields.texts, field->name));
}

static void act_on_chart(Inspector *inspector, const HitRegion *hit) {
    switch (hit->action) {
    case ACTION_SELECT: select_state(inspector, hit); break;
    case ACTION_FOLD: fold(inspector, hit->text); break;
    case ACTION_FOLD_ALL: fold_all(inspector); break;
    case ACTION_FOLLOW: inspector->chart_follows = !inspector->chart_follows; break;
    case ACTION_RULES:
        inspector->rules = inspector->diagram.rules == DIAGRAM_ALL_RULES ? RULES_FEW : RULES_ALL;
        break;
    case ACTION_FORCE: inspector_force(inspector, hit->text); break;
    case ACTION_BREAK_ON_ENTRY:
        toggle_breakpoint(inspector, BREAK_ON_ENTRY, hit, label_last_name(hit->text));
        break;
    case ACTION_BREAK_ON_EVENT: toggle_breakpoint(inspector, BREAK_ON_EVENT, hit, hit->text); break;
    case ACTION_BREAK_ON_CHANGE: watch_field(inspector, hit); break;
    case ACTION_REMOVE_BREAKPOINT:
        breakpoints_remove(&inspector->breakpoints, (size_t)hit->number);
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
        if (inspector->tab >= PANE_TIMERS) inspector->side_tab = inspector->tab;
        break;
    case ACTION_PAGE:
        inspector->page = inspector->page == hit->number ? PANE_CHART : (Pane)hit->number;
        break;
    case ACTION_REWIND:
        inspector->requests.seek = true;
        inspector->requests.moment = (int64_t)hit->number;
        break;
    case ACTION_FOCUS:
        inspector->focus = (TextBox)hit->number;
        inspector->replacing = false;
        break;
    case ACTION_CLEAR:
        inspector->typed[hit->number].size = 0;
        note_edit(inspector, (TextBox)hit->number);
        break;
    case ACTION_PICK:
        inspector->page = PANE_CHART;
        inspector_pick(inspector, hit->number);
        break;
    case ACTION_PAUSE:
        *(inspector->game->paused ? &inspector->requests.play : &inspector->requests.pause) = true;
        break;
    case ACTION_CLOSE: inspector->requests.close = true; break;
    case ACTION_RESET_PROFILE: inspector_reset_profile(inspector); break;
    case ACTION_STEP_FILTER: inspector->step_filter = (LogEntryKind)hit->number; break;
    case ACTION_SHOW_WORLD:
        if (inspector->shows_world != (bool)hit->number) inspector->fields.rows.count = 0;
        inspector->shows_world = hit->number;
        break;
    case ACTION_OPEN_TABLE: field_rows_toggle(&inspector->fields, hit->text, hit->size); break;
    case ACTION_CHANGE: begin_change(inspector, hit); break;
    case ACTION_SEND: send(inspector, hit->text, hit->size); break;
    default: act_on_chart(inspector, hit);
    }
}

void inspector_leave(Inspector *inspector) {
    if (inspector->focus == TEXT_BOX_NUMBER && !inspector->replacing) accept_number(inspector);
    focus_on(inspector, TEXT_BOX_NONE);
}

void inspector_press(Inspector *inspector) {
    HitRegion hit = {0};
    draw_list_find(&inspector->draw_list, inspector->draw_list.pointer, 0, &hit);
    inspector->status.size = 0;
    inspector->next_refresh = 0;
    if (hit.action != ACTION_FOCUS || hit.number != inspector->focus) inspector_leave(inspector);
    act(inspector, &hit);
}

/* ---- Typing --------------------------------------------------------------------------------- */

void inspector_type(Inspector *inspector, const char *text) {
    if (inspector->focus == TEXT_BOX_NONE) return;
    Buffer *line = &inspector->typed[inspector->focus];
    if (inspector->replacing) line->size = 0;
    if (line->size + strlen(text) <= MAX_TYPED_SIZE) buffer_print(line, "%s", text);
    note_edit(inspector, inspector->focus);
}

static void erase(Inspector *inspector) {
    Buffer *line = &inspector->typed[inspector->focus];
    if (inspector->replacing) line->size = 0;
    while (line->size > 0 && utf8_is_continuation(line->bytes[--line->size])) continue;
    note_edit(inspector, inspector->focus);
}

/* Moves the pick by `rows`, or to the first entity if the picked one is not listed. */
static void move_pick(Inspector *inspector, int rows) {
    inspector_refresh(inspector);
    const stance_entity *entities = inspector->entity_list.entities.items;
    size_t count = inspector->entity_list.entities.count, at = 0;
    while (at < count && entities[at] != inspector->entity) at++;
    at = at == count ? 0 : at + (size_t)rows;
    if (at >= count) return;
    inspector_pick(inspector, stance_inspect(inspector->host, entities[at])->number);
    Scroll *scroll = &inspector->scrolls[PANE_ENTITIES];
    double top = (double)at * ROW, lowest = scroll->track.height - ROW - GAP;
    if (top < scroll->offset) scroll->offset = top;
    if (top > scroll->offset + lowest && lowest > 0) scroll->offset = top - lowest;
}

/* False if the text should be typed again. */
static bool accept_text(Inspector *inspector) {
    switch (inspector->focus) {
    case TEXT_BOX_FILTER: move_pick(inspector, 0); return true;
    case TEXT_BOX_NUMBER: return accept_number(inspector);
    default: return inspector->typed[TEXT_BOX_EVENT].size == 0 || send(inspector, "", 0);
    }
}

void inspector_key(Inspector *inspector, stance_debug_key key) {
    TextBox focus = inspector->focus;
    if (focus == TEXT_BOX_NONE) return;
    inspector->status.size = 0;
    switch (key) {
    case STANCE_DEBUG_KEY_BACKSPACE: erase(inspector); break;
    case STANCE_DEBUG_KEY_ENTER:
        if (accept_text(inspector)) focus_on(inspector, TEXT_BOX_NONE);
        break;
    case STANCE_DEBUG_KEY_ESCAPE: focus_on(inspector, TEXT_BOX_NONE); break;
    case STANCE_DEBUG_KEY_TAB:
        if (focus == TEXT_BOX_EVENT || focus == TEXT_BOX_PAYLOAD)
            focus_on(inspector, focus == TEXT_BOX_EVENT ? TEXT_BOX_PAYLOAD : TEXT_BOX_EVENT);
        break;
    case STANCE_DEBUG_KEY_UP:
    case STANCE_DEBUG_KEY_DOWN:
        if (focus == TEXT_BOX_FILTER) move_pick(inspector, key == STANCE_DEBUG_KEY_UP ? -1 : 1);
        break;
    default: break;
    }
}

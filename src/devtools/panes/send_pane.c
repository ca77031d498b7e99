/* Sending an event: one that the chart knows, with a click, or any that is typed. */
#include <math.h>
#include <stdlib.h>

#include "panes/panes.h"

typedef struct EventButton {
    const char *event;
    bool wanted; /* by an active state */
} EventButton;

typedef LIST(EventButton) EventButtons;

/* By name, so that a button stays where it is as states change. Among equal names, a wanted one is
 * first. */
static int compare_buttons(const void *left, const void *right) {
    const EventButton *a = left, *b = right;
    int order = strcmp(a->event, b->event);
    return order ? order : b->wanted - a->wanted;
}

static void gather(Inspector *inspector, EventButtons *buttons, Buffer *awaited) {
    const ChartSummary *summary = &inspector->summary;
    for (size_t i = 0; i < summary->events.count; i++) {
        const SummaryEvent *event = &summary->events.items[i];
        EventButton button = {summary_text(summary, event->pattern),
                              summary_state(summary, event->state)->activity.active};
        LIST_PUSH(*buttons, button);
    }
    const stance_wait *wait;
    for (int i = 0; (wait = stance_wait_at(inspector->host, inspector->entity, i)); i++)
        if (wait->event) names_add(awaited, wait->event);
    for (const char *event = NULL; (event = names_next(awaited, event));)
        LIST_PUSH(*buttons, ((EventButton){event, true}));
    if (buttons->count) qsort(buttons->items, buttons->count, sizeof(EventButton), compare_buttons);
}

static void draw_event_buttons(Inspector *inspector, Box *content) {
    EventButtons list = {0};
    Buffer awaited = {0};
    gather(inspector, &list, &awaited);
    const EventButton *buttons = list.items;
    Box row = {0};
    for (size_t i = 0; i < list.count; i++) {
        const char *event = buttons[i].event;
        if (i > 0 && strcmp(event, buttons[i - 1].event) == 0) continue;
        double width = fmin(widget_button_width(inspector, event), content->width);
        if (width > row.width) row = box_inset(next_row(content, CONTROL + GAP), 0, GAP / 2.0);
        widget_button(inspector, (HitRegion){cut_left(&row, width), ACTION_SEND, .text = event},
                      event, buttons[i].wanted ? THEME_GREEN : NO_COLOR);
        cut_left(&row, GAP);
    }
    if (!list.count) widget_hint(inspector, content, "Its chart names no event.");
    LIST_FREE(NULL, list);
    stance_buffer_free(&awaited);
}

void send_pane(Inspector *inspector, Box area) {
    Box row = cut_top(&area, CONTROL);
    cut_top(&area, GAP);
    widget_button_right(inspector, &row, (HitRegion){.action = ACTION_SEND}, "Send it", THEME_BLUE);
    widget_text_box(inspector, row, TEXT_BOX_EVENT, "Any event");
    row = cut_top(&area, CONTROL);
    const char *typed = buffer_text(&inspector->typed[TEXT_BOX_EVENT]);
    if (*typed) {
        BreakpointKey key = inspector_breakpoint(inspector, BREAK_ON_EVENT, typed, 0, false);
        widget_button_right(
            inspector, &row, (HitRegion){.action = ACTION_BREAK_ON_EVENT, .text = typed},
            "Pause on it", breakpoints_have(&inspector->breakpoints, key) ? THEME_RED : NO_COLOR);
    }
    widget_text_box(inspector, row, TEXT_BOX_PAYLOAD, "Payload, as in: damage = 5");
    cut_top(&area, GAP);
    ScrollArea list = scroll_area_begin(inspector, PANE_SEND, area);
    double top = list.content.y;
    draw_event_buttons(inspector, &list.content);
    scroll_area_end(inspector, &list, list.content.y - top);
}

/* Sending an event: one that the chart knows, with a click, or any that is typed. */
#include <math.h>
#include <stdlib.h>

#include "panes/panes.h"

typedef struct EventButton {
    const char *event;
    bool wanted; /* by an active state */
} EventButton;

/* By name, so that a button stays where it is as states change. Of equals, a wanted one is first.
 */
static int compare_offers(const void *left, const void *right) {
    const EventButton *a = left, *b = right;
    int order = strcmp(a->event, b->event);
    return order ? order : b->wanted - a->wanted;
}

static void gather(Inspector *inspector, Buffer *offers, Buffer *awaited) {
    const Outline *outline = &inspector->outline;
    for (size_t i = 0; i < COUNT(OutlineEvent, outline->events); i++) {
        const OutlineEvent *event = &ITEMS(OutlineEvent, outline->events)[i];
        EventButton offer = {outline_text(outline, event->pattern),
                             outline_state(outline, event->state)->activity.active};
        buffer_add(offers, &offer, sizeof offer);
    }
    const stance_wait *wait;
    for (int i = 0; (wait = stance_wait_at(inspector->host, inspector->entity, i)); i++)
        if (wait->event) names_add(awaited, wait->event);
    for (const char *event = NULL; (event = names_next(awaited, event));)
        buffer_add(offers, &(EventButton){event, true}, sizeof(EventButton));
    if (offers->size)
        qsort(offers->bytes, COUNT(EventButton, *offers), sizeof(EventButton), compare_offers);
}

static void view_offers(Inspector *inspector, Box *content) {
    Buffer list = {0}, awaited = {0};
    gather(inspector, &list, &awaited);
    const EventButton *offers = ITEMS(EventButton, list);
    Box row = {0};
    for (size_t i = 0; i < COUNT(EventButton, list); i++) {
        const char *event = offers[i].event;
        if (i > 0 && strcmp(event, offers[i - 1].event) == 0) continue;
        double width = fmin(view_button_width(inspector, event), content->width);
        if (width > row.width) row = box_inset(view_next_row(content, CONTROL + GAP), 0, GAP / 2.0);
        view_button(inspector, (HitRegion){cut_left(&row, width), ACTION_SEND, .text = event},
                    event, offers[i].wanted ? PANEL_GREEN : NO_COLOR);
        cut_left(&row, GAP);
    }
    if (!list.size) view_hint(inspector, content, "Its chart names no event.");
    stance_buffer_free(&list);
    stance_buffer_free(&awaited);
}

void view_send(Inspector *inspector, Box area) {
    Box row = cut_top(&area, CONTROL);
    cut_top(&area, GAP);
    view_button_right(inspector, &row, (HitRegion){.action = ACTION_SEND}, "Send it", PANEL_BLUE);
    view_line(inspector, row, LINE_EVENT, "Any event");
    view_line(inspector, cut_top(&area, CONTROL), LINE_PAYLOAD, "Payload, as in: damage = 5");
    cut_top(&area, GAP);
    Well well = view_begin_well(inspector, PANE_SEND, area);
    double top = well.content.y;
    view_offers(inspector, &well.content);
    view_end_well(inspector, &well, well.content.y - top);
}

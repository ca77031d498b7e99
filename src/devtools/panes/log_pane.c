/* The last reload's report, and the warnings since. */
#include "panes/panes.h"

enum { TALLEST_MESSAGE = 200 };

void log_pane(Inspector *inspector, Box area) {
    const MessageLog *log = &inspector->game->messages;
    ScrollArea list = scroll_area_begin(inspector, PANE_LOG, area);
    double top = list.content.y;
    widget_heading(inspector, &list.content, "Since the scripts last loaded");
    for (size_t i = 0; i < log->messages.count; i++) {
        const LoggedMessage *message = &log->messages.items[i];
        Box box = box_inset(list.content, GAP, GAP);
        box.height = TALLEST_MESSAGE;
        Point size =
            draw_list_paragraph(&inspector->draw_list, box, STYLE_BODY,
                                message_color(message->level, THEME_MUTED), message->text.bytes);
        next_row(&list.content, size.y + PAD);
    }
    if (!log->messages.count) widget_hint(inspector, &list.content, "Nothing has been reported.");
    scroll_area_end(inspector, &list, list.content.y - top);
}

/* What the host and the player have said lately, such as a reload's report or a warning. The newest
 * lines show for a few seconds as a toast, and the inspector lists them all. */
#ifndef STANCE_MESSAGE_LOG_H
#define STANCE_MESSAGE_LOG_H

#include "ui/draw_list.h"

enum { MAX_MESSAGES = 200 };

typedef struct LoggedMessage {
    stance_level level;
    Buffer text;
    double added; /* in real seconds, as all times here are */
} LoggedMessage;

/* All zeroes is an empty one. */
typedef struct MessageLog {
    LIST(LoggedMessage) messages; /* oldest first */
    size_t toast_count;           /* how many of the newest are in the toast */
} MessageLog;

void message_log_free(MessageLog *log);
void message_log_add(MessageLog *log, stance_level level, const char *text, double now);

/* Call after a successful load, since messages about older code no longer apply. Keeps a toast that
 * has just appeared, which is that load's own report. */
void message_log_drop_old(MessageLog *log, double now);

size_t message_log_count_warnings(const MessageLog *log);
Color message_color(stance_level level, Color plain);

bool toast_is_showing(const MessageLog *log, double now);
void toast_dismiss(MessageLog *log);

/* In the bottom left corner of `room`. */
void toast_draw(const MessageLog *log, DrawList *list, Box room, double now);

#endif

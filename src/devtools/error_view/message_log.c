#include "error_view/message_log.h"

#include <math.h>
#include <stdio.h>

#include "ui/card.h"

#define TOGETHER_SECONDS 0.25
#define FADE_SECONDS 0.4

enum { MAX_TOAST_LINES = 6, WIDEST = 720, INSET = 16, EDGE = 10, GAP = 4, TALLEST_MESSAGE = 100 };

static void drop_first(MessageLog *log, size_t count) {
    LoggedMessage *items = log->messages.items;
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) stance_buffer_free(&items[i].text);
    log->messages.count -= count;
    memmove(items, items + count, log->messages.count * sizeof *items);
    if (log->toast_count > log->messages.count) log->toast_count = log->messages.count;
}

void message_log_free(MessageLog *log) {
    drop_first(log, log->messages.count);
    LIST_FREE(NULL, log->messages);
}

static double last_added(const MessageLog *log) {
    return log->messages.count ? log->messages.items[log->messages.count - 1].added : -INFINITY;
}

void message_log_add(MessageLog *log, stance_level level, const char *text, double now) {
    LoggedMessage message = {.level = level, .added = now};
    if (now - last_added(log) > TOGETHER_SECONDS) toast_dismiss(log);
    if (log->messages.count == MAX_MESSAGES) drop_first(log, 1);
    buffer_add(&message.text, text, strlen(text) + 1);
    LIST_PUSH(log->messages, message);
    log->toast_count++;
}

void message_log_drop_old(MessageLog *log, double now) {
    if (now - last_added(log) > TOGETHER_SECONDS) toast_dismiss(log);
    drop_first(log, log->messages.count - log->toast_count);
}

size_t message_log_count_warnings(const MessageLog *log) {
    size_t count = 0;
    for (size_t i = 0; i < log->messages.count; i++)
        count += log->messages.items[i].level >= STANCE_WARNING;
    return count;
}

Color message_color(stance_level level, Color plain) {
    return level == STANCE_ERROR ? THEME_RED : level == STANCE_WARNING ? THEME_AMBER : plain;
}

/* ---- The toast ------------------------------------------------------------------------------ */

typedef struct Toast {
    const LoggedMessage *shown[MAX_TOAST_LINES];
    size_t count;
    stance_level worst;
    double seconds_left;
} Toast;

static Toast make_toast(const MessageLog *log, double now) {
    Toast toast = {0};
    for (size_t i = log->messages.count - log->toast_count; i < log->messages.count; i++) {
        const LoggedMessage *message = &log->messages.items[i];
        bool is_worst = message->level > toast.worst;
        if (is_worst) toast.worst = message->level;
        /* Always show the worst message, even after a long report. */
        if (toast.count == MAX_TOAST_LINES && is_worst) toast.count--;
        if (toast.count < MAX_TOAST_LINES) toast.shown[toast.count++] = message;
    }
    double seconds = (toast.worst > STANCE_INFO ? 7 : 2.5) + 0.5 * (double)toast.count;
    if (toast.count) toast.seconds_left = last_added(log) + seconds - now;
    return toast;
}

bool toast_is_showing(const MessageLog *log, double now) {
    return make_toast(log, now).seconds_left > 0;
}

void toast_dismiss(MessageLog *log) {
    log->toast_count = 0;
}

/* Returns the size of the drawn lines. */
static Point draw_lines(const Toast *toast, size_t left_out, DrawList *list, Box box,
                        double opacity) {
    char more[64];
    snprintf(more, sizeof more, "and %zu more, in the inspector's log", left_out);
    Point used = {0, -GAP};
    for (size_t i = 0; i < toast->count + (left_out > 0); i++) {
        const LoggedMessage *message = i < toast->count ? toast->shown[i] : NULL;
        Color color = i ? THEME_MUTED : THEME_TEXT;
        if (message) color = message_color(message->level, color);
        Point size = draw_list_paragraph(
            list, (Box){box.x, box.y + used.y + GAP, box.width, TALLEST_MESSAGE}, STYLE_CARD,
            color_faded(color, opacity), message ? message->text.bytes : more);
        used = (Point){fmax(used.x, size.x), used.y + GAP + size.y};
    }
    return used;
}

void toast_draw(const MessageLog *log, DrawList *list, Box room, double now) {
    Toast toast = make_toast(log, now);
    if (toast.seconds_left <= 0) return;
    double opacity = fmin(1, toast.seconds_left / FADE_SECONDS);
    size_t left_out = log->toast_count - toast.count;
    Box text = {.width = fmin(WIDEST, room.width - 2 * CARD_MARGIN) - 2 * INSET};
    Point size = draw_lines(&toast, left_out, list, text, 0);
    Box card = {room.x + CARD_MARGIN, 0, size.x + 2 * INSET, size.y + 2 * EDGE};
    card.y = room.y + fmax(CARD_MARGIN, round(room.height - CARD_MARGIN - card.height));
    card_frame(list, card, message_color(toast.worst, THEME_GREEN), opacity);
    text.x = card.x + INSET;
    text.y = card.y + EDGE;
    draw_lines(&toast, left_out, list, text, opacity);
}

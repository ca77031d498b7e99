#include "ui/key_help.h"

#include <math.h>

#include "ui/card.h"

enum { WIDEST = 780, ROW = 28, GAP = 14, KEY_COLUMN = 90, NARROWEST_COLUMN = 330 };

static void draw_heading(DrawList *list, Box *area, const char *text) {
    Box row = cut_top(area, ROW);
    cut_bottom(&row, 12);
    draw_list_text(list, &row, STYLE_CARD_TITLE, THEME_BLUE, text);
}

static void draw_action(DrawList *list, const HelpAction *action, Box row) {
    Box name = cut_left(&row, KEY_COLUMN);
    draw_list_text(list, &name, STYLE_CARD, THEME_TEXT, action->name);
    for (size_t i = 0; i < action->key_count; i++) {
        if (card_key_width(list, action->keys[i]) > row.width - GAP) {
            draw_list_text(list, &row, STYLE_CARD, THEME_MUTED, "…");
            return;
        }
        card_key(list, &row, action->keys[i]);
        cut_left(&row, 4);
    }
}

static void draw_actions(const KeyHelp *help, DrawList *list, Box area, size_t columns,
                         size_t rows) {
    double width = floor(area.width / (double)columns);
    for (size_t i = 0; i < help->action_count && i < columns * rows; i++) {
        size_t column = i / rows, line = i % rows;
        Box row = {area.x + (double)column * width, area.y + (double)line * ROW, width, ROW};
        if (i + 1 == columns * rows && i + 1 < help->action_count) {
            draw_list_text(list, &row, STYLE_CARD, THEME_MUTED, "and more, in conf.lua");
        } else {
            draw_action(list, &help->actions[i], row);
        }
    }
}

void key_help_draw(const KeyHelp *help, DrawList *list, Box screen) {
    Box card = {.width = fmin(WIDEST, screen.width - 2 * CARD_MARGIN),
                .height = 2 * CARD_PADDING + (double)(help->shortcut_count + 1) * ROW};
    size_t columns = card.width - 2 * CARD_PADDING >= 2 * NARROWEST_COLUMN ? 2 : 1;
    size_t rows = (help->action_count + columns - 1) / columns;
    double room = screen.height - 2 * CARD_MARGIN - card.height - GAP - ROW;
    rows = (size_t)fmax(0, fmin((double)rows, room / ROW));
    if (rows) card.height += GAP + (double)(rows + 1) * ROW;
    card.x = screen.x + round((screen.width - card.width) / 2);
    card.y = screen.y + round(fmax(0, screen.height - card.height) / 2);
    card_backdrop(list, screen);
    card_frame(list, card, THEME_BLUE, 1);

    Box area = box_inset(card, CARD_PADDING, CARD_PADDING);
    draw_heading(list, &area, "Stance's keys");
    for (size_t i = 0; i < help->shortcut_count; i++) {
        Box row = cut_top(&area, ROW), key = cut_left(&row, KEY_COLUMN);
        card_key(list, &key, help->shortcuts[i].key);
        draw_list_text(list, &row, STYLE_CARD, THEME_TEXT, help->shortcuts[i].description);
    }
    if (!rows) return;
    cut_top(&area, GAP);
    draw_heading(list, &area, "This game's actions");
    draw_actions(help, list, area, columns, rows);
}

#include "ui/card.h"

enum { KEY_CAP_INSET = 7 };

void card_backdrop(DrawList *list, Box screen) {
    draw_list_box(list, screen, 0, (Color){0.02f, 0.02f, 0.04f, 0.6f}, NO_COLOR);
}

void card_frame(DrawList *list, Box box, Color accent, double opacity) {
    enum { RADIUS = 7, STRIPE = 4 };
    draw_list_box(list, box, RADIUS, color_faded(THEME_BACK, opacity),
                  color_faded(THEME_EDGE, opacity));
    Box outer = draw_list_clip(list, (Box){box.x, box.y, STRIPE, box.height});
    draw_list_box(list, box, RADIUS, color_faded(accent, opacity), NO_COLOR);
    list->clip = outer;
}

double card_key_width(const DrawList *list, const char *name) {
    return draw_list_width(list, STYLE_MONO, name) + 2 * KEY_CAP_INSET;
}

void card_key(DrawList *list, Box *row, const char *name) {
    Box cap = cut_left(row, card_key_width(list, name));
    cap = box_inset(cap, 0, (cap.height - KEY_CAP_HEIGHT) / 2);
    draw_list_box(list, cap, 5, THEME_SUNKEN, THEME_EDGE);
    cap = box_inset(cap, KEY_CAP_INSET, 0);
    draw_list_text(list, &cap, STYLE_MONO, THEME_TEXT, name);
}

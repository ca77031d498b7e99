#include "input/keyboard_layout.h"

static bool is_character(SDL_Keycode code) {
    return code > ' ' && code != SDLK_DELETE && !(code & SDLK_SCANCODE_MASK);
}

static bool has_other_alphabet(void) {
    enum { LETTERS = 26, LAST_ASCII = 127 };
    int foreign = 0;
    for (int i = 0; i < LETTERS; i++) {
        SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)(SDL_SCANCODE_A + i));
        foreign += is_character(code) && code > LAST_ASCII;
    }
    return foreign > LETTERS / 2;
}

/* The place that owns this key's name: its US place if the layout has the key there, else the first
 * place that has it. NO_KEY if none does. */
static Key rightful_place(Key key) {
    Key first = NO_KEY;
    for (int scancode = SDL_SCANCODE_A; scancode < SDL_NUM_SCANCODES; scancode++) {
        /* SDL maps this scancode to a character, but keyboards report the backslash's scancode
         * instead. */
        if (scancode == SDL_SCANCODE_NONUSHASH) continue;
        if (key_of_keycode(SDL_GetKeyFromScancode((SDL_Scancode)scancode)) != key) continue;
        if (key_of_place(scancode) == key_us_place(key)) return key_of_place(scancode);
        if (first == NO_KEY) first = key_of_place(scancode);
    }
    return first;
}

Key keyboard_layout_key(const SDL_Keysym *symbol) {
    Key key = key_of_keycode(symbol->sym), place = key_of_place(symbol->scancode);
    if (symbol->scancode == SDL_SCANCODE_UNKNOWN) return key;
    Key us_key = key_at_us_place(place);
    if (key != NO_KEY && (key == us_key || !is_character(symbol->sym))) return key;
    if (has_other_alphabet()) return us_key != NO_KEY ? us_key : place;
    /* The layout may have changed since the event. */
    bool is_of_layout = SDL_GetKeyFromScancode(symbol->scancode) == symbol->sym;
    if (key != NO_KEY && (!is_of_layout || rightful_place(key) == place)) return key;
    Key other = us_key != NO_KEY ? rightful_place(us_key) : NO_KEY;
    return us_key != NO_KEY && (other == NO_KEY || other == place) ? us_key : place;
}

#include "input/keys.h"

#include <SDL_keycode.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

/* The keyboard has LÖVE's names. These keys are named by the character on them. */
static const char characters[] =
    "abcdefghijklmnopqrstuvwxyz0123456789!\"#$%&'()*+,-./:;<=>?@[\\]^_`";

static const struct {
    const char *name;
    SDL_Keycode code;
} words[] = {
    {"space", SDLK_SPACE},
    {"return", SDLK_RETURN},
    {"escape", SDLK_ESCAPE},
    {"backspace", SDLK_BACKSPACE},
    {"tab", SDLK_TAB},
    {"up", SDLK_UP},
    {"down", SDLK_DOWN},
    {"left", SDLK_LEFT},
    {"right", SDLK_RIGHT},
    {"lshift", SDLK_LSHIFT},
    {"rshift", SDLK_RSHIFT},
    {"lctrl", SDLK_LCTRL},
    {"rctrl", SDLK_RCTRL},
    {"lalt", SDLK_LALT},
    {"ralt", SDLK_RALT},
    {"lgui", SDLK_LGUI},
    {"rgui", SDLK_RGUI},
    {"mode", SDLK_MODE},
    {"home", SDLK_HOME},
    {"end", SDLK_END},
    {"pageup", SDLK_PAGEUP},
    {"pagedown", SDLK_PAGEDOWN},
    {"insert", SDLK_INSERT},
    {"delete", SDLK_DELETE},
    {"clear", SDLK_CLEAR},
    {"capslock", SDLK_CAPSLOCK},
    {"numlock", SDLK_NUMLOCKCLEAR},
    {"scrolllock", SDLK_SCROLLLOCK},
    {"printscreen", SDLK_PRINTSCREEN},
    {"sysreq", SDLK_SYSREQ},
    {"pause", SDLK_PAUSE},
    {"menu", SDLK_MENU},
    {"application", SDLK_APPLICATION},
    {"help", SDLK_HELP},
    {"undo", SDLK_UNDO},
    {"f1", SDLK_F1},
    {"f2", SDLK_F2},
    {"f3", SDLK_F3},
    {"f4", SDLK_F4},
    {"f5", SDLK_F5},
    {"f6", SDLK_F6},
    {"f7", SDLK_F7},
    {"f8", SDLK_F8},
    {"f9", SDLK_F9},
    {"f10", SDLK_F10},
    {"f11", SDLK_F11},
    {"f12", SDLK_F12},
    {"f13", SDLK_F13},
    {"f14", SDLK_F14},
    {"f15", SDLK_F15},
    {"f16", SDLK_F16},
    {"f17", SDLK_F17},
    {"f18", SDLK_F18},
    {"f19", SDLK_F19},
    {"f20", SDLK_F20},
    {"f21", SDLK_F21},
    {"f22", SDLK_F22},
    {"f23", SDLK_F23},
    {"f24", SDLK_F24},
    {"kp0", SDLK_KP_0},
    {"kp1", SDLK_KP_1},
    {"kp2", SDLK_KP_2},
    {"kp3", SDLK_KP_3},
    {"kp4", SDLK_KP_4},
    {"kp5", SDLK_KP_5},
    {"kp6", SDLK_KP_6},
    {"kp7", SDLK_KP_7},
    {"kp8", SDLK_KP_8},
    {"kp9", SDLK_KP_9},
    {"kp.", SDLK_KP_PERIOD},
    {"kp,", SDLK_KP_COMMA},
    {"kp/", SDLK_KP_DIVIDE},
    {"kp*", SDLK_KP_MULTIPLY},
    {"kp-", SDLK_KP_MINUS},
    {"kp+", SDLK_KP_PLUS},
    {"kp=", SDLK_KP_EQUALS},
    {"kpenter", SDLK_KP_ENTER},
    {"volumeup", SDLK_VOLUMEUP},
    {"volumedown", SDLK_VOLUMEDOWN},
    {"mute", SDLK_MUTE},
    {"audiomute", SDLK_AUDIOMUTE},
    {"audioplay", SDLK_AUDIOPLAY},
    {"audiostop", SDLK_AUDIOSTOP},
    {"audionext", SDLK_AUDIONEXT},
    {"audioprev", SDLK_AUDIOPREV},
    {"appback", SDLK_AC_BACK},
    {"appforward", SDLK_AC_FORWARD},
    {"cut", SDLK_CUT},
    {"copy", SDLK_COPY},
    {"paste", SDLK_PASTE},
    {"find", SDLK_FIND},
};

enum { CHARACTER_COUNT = sizeof characters - 1, WORD_COUNT = sizeof words / sizeof *words };
_Static_assert(CHARACTER_COUNT + WORD_COUNT <= KEYBOARD_ROOM, "the keyboard has outgrown its room");

static const char *const mouse_buttons[MOUSE_BUTTONS] = {"left", "right", "middle", "back",
                                                         "forward"};

static const char *const pad_parts[PAD_PARTS] = {
    "a",
    "b",
    "x",
    "y",
    "back",
    "guide",
    "start",
    "leftstick",
    "rightstick",
    "leftshoulder",
    "rightshoulder",
    "dpup",
    "dpdown",
    "dpleft",
    "dpright",
    "leftx-",
    "leftx+",
    "lefty-",
    "lefty+",
    "rightx-",
    "rightx+",
    "righty-",
    "righty+",
    "triggerleft",
    "triggerright",
};

/* Common names for keys, too far from the real names for a spelling suggestion to find. */
static const char *const nicknames[][2] = {
    {"enter", "return"},        {"esc", "escape"},
    {"shift", "lshift"},        {"ctrl", "lctrl"},
    {"control", "lctrl"},       {"alt", "lalt"},
    {"del", "delete"},          {" ", "space"},
    {"spacebar", "space"},      {"click", "mouse:left"},
    {"mouse:1", "mouse:left"},  {"mouse:2", "mouse:right"},
    {"pad:up", "pad:dpup"},     {"pad:down", "pad:dpdown"},
    {"pad:left", "pad:dpleft"}, {"pad:right", "pad:dpright"},
};

static Key find_among(const char *name, const char *const *names, int count, Key first) {
    for (int i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0) return first + i;
    return NO_KEY;
}

static Key key_of_character(char character) {
    const char *found = memchr(characters, character, CHARACTER_COUNT);
    return found ? (Key)(found - characters) : NO_KEY;
}

static Key keyboard_key_named(const char *name) {
    if (name[0] && !name[1]) return key_of_character(name[0]);
    for (int i = 0; i < WORD_COUNT; i++)
        if (name[0] == words[i].name[0] && strcmp(name, words[i].name) == 0)
            return CHARACTER_COUNT + i;
    return NO_KEY;
}

/* ---- Places --------------------------------------------------------------------------------- */

#define PLACE_PREFIX "scan:"
#define NUMBERED_PLACE "key"

_Static_assert((int)SDL_NUM_SCANCODES == (int)KEY_PLACES, "a place is one of SDL's scancodes");

/* The keycodes of a US keyboard, from SDL_SCANCODE_A on. */
static const char us_keycodes[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\#;'`,./";

Key key_at_us_place(Key place) {
    int scancode = place - FIRST_PLACE_KEY;
    size_t index = (size_t)scancode - SDL_SCANCODE_A;
    if (index < sizeof us_keycodes - 1) return key_of_keycode(us_keycodes[index]);
    return key_of_keycode(scancode == SDL_SCANCODE_DELETE ? SDLK_DELETE
                                                          : SDL_SCANCODE_TO_KEYCODE(scancode));
}

Key key_us_place(Key key) {
    if (key < 0 || key >= CHARACTER_COUNT + WORD_COUNT) return NO_KEY;
    SDL_Keycode code = key < CHARACTER_COUNT ? characters[key] : words[key - CHARACTER_COUNT].code;
    if (code & SDLK_SCANCODE_MASK) return key_of_place(code & ~SDLK_SCANCODE_MASK);
    if (code == SDLK_DELETE) return key_of_place(SDL_SCANCODE_DELETE);
    const char *found = strchr(us_keycodes, code);
    return found ? key_of_place(SDL_SCANCODE_A + (int)(found - us_keycodes)) : NO_KEY;
}

/* A place is named after the key that a US keyboard has there, or by number if it has none. */
static Key place_named(const char *name) {
    size_t prefix = strlen(NUMBERED_PLACE);
    if (strncmp(name, NUMBERED_PLACE, prefix) != 0) return key_us_place(keyboard_key_named(name));
    if (name[prefix] < '1' || name[prefix] > '9') return NO_KEY;
    char *end;
    long scancode = strtol(name + prefix, &end, 10);
    return !*end && scancode < KEY_PLACES ? key_of_place((int)scancode) : NO_KEY;
}

/* ---- Names ---------------------------------------------------------------------------------- */

Key key_named(const char *name) {
    if (strncmp(name, PLACE_PREFIX, strlen(PLACE_PREFIX)) == 0)
        return place_named(name + strlen(PLACE_PREFIX));
    if (strncmp(name, "mouse:", 6) == 0)
        return find_among(name + 6, mouse_buttons, MOUSE_BUTTONS, FIRST_MOUSE_KEY);
    if (strncmp(name, "pad:", 4) == 0)
        return find_among(name + 4, pad_parts, PAD_PARTS, key_of_pad(ANY_PAD, 0));
    if (strncmp(name, "pad", 3) == 0 && name[3] > '0' && name[3] <= '0' + MAX_PADS &&
        name[4] == ':')
        return find_among(name + 5, pad_parts, PAD_PARTS, key_of_pad(name[3] - '0', 0));
    return keyboard_key_named(name);
}

Key key_of_keycode(int32_t sdl_keycode) {
    for (int i = 0; i < WORD_COUNT; i++)
        if (words[i].code == sdl_keycode) return CHARACTER_COUNT + i;
    return sdl_keycode > 0 && sdl_keycode < 128 ? key_of_character((char)sdl_keycode) : NO_KEY;
}

const char *key_name(Key key, char name[KEY_NAME_SIZE]) {
    const char *prefix = "";
    name[0] = '\0';
    if (key == NO_KEY) return name;
    if (key_is_place(key) && key_at_us_place(key) != NO_KEY) {
        prefix = PLACE_PREFIX;
        key = key_at_us_place(key);
    }
    if (key < CHARACTER_COUNT) {
        snprintf(name, KEY_NAME_SIZE, "%s%c", prefix, characters[key]);
    } else if (key < CHARACTER_COUNT + WORD_COUNT) {
        snprintf(name, KEY_NAME_SIZE, "%s%s", prefix, words[key - CHARACTER_COUNT].name);
    } else if (key_is_place(key) && key != key_of_place(SDL_SCANCODE_UNKNOWN)) {
        snprintf(name, KEY_NAME_SIZE, PLACE_PREFIX NUMBERED_PLACE "%d", key - FIRST_PLACE_KEY);
    } else if (key_is_of_mouse(key)) {
        snprintf(name, KEY_NAME_SIZE, "mouse:%s", mouse_buttons[key - FIRST_MOUSE_KEY]);
    } else if (key_is_of_pad(key) && key_pad(key) == ANY_PAD) {
        snprintf(name, KEY_NAME_SIZE, "pad:%s", pad_parts[key_pad_part(key)]);
    } else if (key_is_of_pad(key)) {
        snprintf(name, KEY_NAME_SIZE, "pad%d:%s", key_pad(key), pad_parts[key_pad_part(key)]);
    }
    return name;
}

bool key_exists(const char *name) {
    return key_named(name) != NO_KEY;
}

static bool differs_only_in_case(const char *name, const char *lower) {
    for (; *name && *lower; name++, lower++)
        if ((*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name) != *lower) return false;
    return *name == *lower;
}

const char *key_nearest(const char *name) {
    static _Thread_local char nearest[KEY_NAME_SIZE];
    for (size_t i = 0; i < sizeof nicknames / sizeof *nicknames; i++)
        if (differs_only_in_case(name, nicknames[i][0])) return nicknames[i][1];
    Spelling spelling = {.wanted = name};
    for (Key key = 0; key < KEY_COUNT; key++) {
        char text[KEY_NAME_SIZE];
        if (!*key_name(key, text)) continue;
        if (differs_only_in_case(name, text)) return key_name(key, nearest);
        stance_spelling_offer(&spelling, text);
        if (spelling.best == text) spelling.best = key_name(key, nearest);
    }
    return spelling.best ? nearest : NULL;
}

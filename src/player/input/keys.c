#include "input/keys.h"

#include <SDL_keycode.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "stance_tools.h"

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

/* What people call keys whose names are not near in spelling. */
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

Key key_named(const char *name) {
    if (name[0] && !name[1]) return key_of_character(name[0]);
    if (strncmp(name, "mouse:", 6) == 0)
        return find_among(name + 6, mouse_buttons, MOUSE_BUTTONS, FIRST_MOUSE_KEY);
    if (strncmp(name, "pad:", 4) == 0)
        return find_among(name + 4, pad_parts, PAD_PARTS, key_of_pad(ANY_PAD, 0));
    if (strncmp(name, "pad", 3) == 0 && name[3] > '0' && name[3] <= '0' + MAX_PADS &&
        name[4] == ':')
        return find_among(name + 5, pad_parts, PAD_PARTS, key_of_pad(name[3] - '0', 0));
    for (int i = 0; i < WORD_COUNT; i++)
        if (name[0] == words[i].name[0] && strcmp(name, words[i].name) == 0)
            return CHARACTER_COUNT + i;
    return NO_KEY;
}

Key key_of_keycode(int32_t sdl_keycode) {
    for (int i = 0; i < WORD_COUNT; i++)
        if (words[i].code == sdl_keycode) return CHARACTER_COUNT + i;
    return sdl_keycode > 0 && sdl_keycode < 128 ? key_of_character((char)sdl_keycode) : NO_KEY;
}

const char *key_name(Key key, char name[KEY_NAME_SIZE]) {
    name[0] = '\0';
    if (key < CHARACTER_COUNT) {
        snprintf(name, KEY_NAME_SIZE, "%c", characters[key]);
    } else if (key < CHARACTER_COUNT + WORD_COUNT) {
        snprintf(name, KEY_NAME_SIZE, "%s", words[key - CHARACTER_COUNT].name);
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

const char *key_nearest(const char *name) {
    static char texts[KEY_COUNT][KEY_NAME_SIZE];
    const char *names[KEY_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < sizeof nicknames / sizeof *nicknames; i++)
        if (strcasecmp(name, nicknames[i][0]) == 0) return nicknames[i][1];
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!*key_name(key, texts[key])) continue;
        if (strcasecmp(name, texts[key]) == 0) return texts[key];
        names[count++] = texts[key];
    }
    return stance_tools_nearest(name, names, count);
}

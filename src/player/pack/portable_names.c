#include "pack/portable_names.h"

#include <SDL.h>

#include "utf8.h"

#define UNFIT_FOR_WINDOWS "/\\:*?\"<>|"

bool names_collide(const char *name, const char *other) {
    return SDL_strcasecmp(name, other) == 0;
}

/* "aux.lua" is as much a device as "aux". */
static bool names_a_device(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') length--;
    for (size_t i = 0; length == 3 && i < SDL_arraysize(devices); i++)
        if (SDL_strncasecmp(name, devices[i], 3) == 0) return true;
    return length == 4 && name[3] >= '0' && name[3] <= '9' &&
           (SDL_strncasecmp(name, "com", 3) == 0 || SDL_strncasecmp(name, "lpt", 3) == 0);
}

const char *name_fault_on_windows(const char *name) {
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr(UNFIT_FOR_WINDOWS, *at))
            return "a name there cannot hold a control character or any of \\ : * ? \" < > |";
    }
    if (strchr(". ", name[strlen(name) - 1]))
        return "a name there cannot end with a dot or a space";
    return names_a_device(name) ? "that is the name of a device there" : NULL;
}

void name_add_from_title(Buffer *name, const char *title) {
    enum { LONGEST = 100 };
    Buffer fit = {0};
    /* A name that starts with a dot is hidden, and one with a dash reads as a flag. */
    for (title += strspn(title, " .-/\\"); *title && fit.size < LONGEST;) {
        uint32_t code = stance_utf8_next(&title);
        bool is_unfit = utf8_is_control(code) || code == REPLACEMENT_CHARACTER ||
                        (code < 0x80 && strchr(UNFIT_FOR_WINDOWS, (int)code));
        bool follows_dot = code == '.' && fit.size > 0 && fit.bytes[fit.size - 1] == '.';
        if (code == ':' && *title == ' ') {
            buffer_print(&fit, fit.size ? " -" : "_");
        } else if (!follows_dot) {
            buffer_add_utf8(&fit, is_unfit ? '_' : code);
        }
    }
    while (fit.size > 0 && strchr(" ._", fit.bytes[fit.size - 1])) fit.size--;
    const char *text = fit.size ? buffer_text(&fit) : "game";
    buffer_print(name, "%s%s", names_a_device(text) ? "_" : "", text);
    stance_buffer_free(&fit);
}

/* stance-debug: the inspector, the error view and the timeline, for any game with Stance inside.
 *
 *     stance_debug *debug = stance_debug_open(host, NULL);
 *     if (stance_debug_frame(debug)) update_my_game();        once a frame
 *     stance_debug_close(debug);
 *
 * `stance attach` then shows them in a window of its own. It connects through a socket or a named
 * pipe that only this user can open, never through the network.
 *
 * Call these functions on the host's thread, and outside its callbacks. The library has no thread
 * and never waits. Each function takes a NULL `debug`, and the game then plays as it would without.
 * It is for development: its memory comes from malloc, and it ends the program if that fails. */
#ifndef STANCE_DEBUG_H
#define STANCE_DEBUG_H

#include "stance.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stance_debug stance_debug;

/* Zero or NULL in any field but `size` means its default. Every callback gets `context`. */
typedef struct stance_debug_config {
    size_t size;      /* sizeof(stance_debug_config) */
    const char *name; /* for `stance attach NAME`; the program's own */
    void *context;

    /* Give these three for rewind, or none. The library saves and restores the host itself.
     *
     * `save` lends the bytes of the game's own state until it is next called, or returns NULL.
     * `restore` takes them back, or returns false and changes nothing. It is called before
     * stance_restore, so on_restore finds the restored structs.
     * `step` plays one frame as the game does, with its stance_update, and takes all that comes
     * from outside from `input`: keys, and the frame's length if that varies. Keep stance_watch
     * out of it. The library calls stance_save, which invalidates the bytes from any
     * stance_save of your own. */
    const void *(*save)(void *context, size_t *size);
    bool (*restore)(void *context, const void *bytes, size_t size);
    void (*step)(void *context, const void *input);
    /* The input block, which the game fills before each stance_debug_frame and then plays that
     * frame with. */
    const void *input;
    size_t input_size;

    /* `stance attach` is not offered. For a game that only draws the tools itself. */
    bool no_attach;
} stance_debug_config;

#define STANCE_DEBUG_CONFIG_INIT                                                                   \
    { sizeof(stance_debug_config), 0, 0, 0, 0, 0, 0, 0, 0 }

/* A NULL `config` means the defaults. Returns NULL if `host` is NULL or `config` is invalid. If
 * only the socket cannot be opened, the rest still works. Both say why on standard error. */
STANCE_API stance_debug *stance_debug_open(stance_host *host, const stance_debug_config *config);

/* Call it before stance_destroy. */
STANCE_API void stance_debug_close(stance_debug *debug);

/* Call it once a frame. True if the game should now play that frame. False while the tools have
 * paused or slowed it, or play its past through `step`: go on drawing, and reading input. Edits
 * still load then. It is always true while no tools are showing or attached. */
STANCE_API bool stance_debug_frame(stance_debug *debug);

/* Shows an entity in the inspector: for when the user clicks on it in the game. */
STANCE_API void stance_debug_pick(stance_debug *debug, stance_entity entity);

/* ---- The tools in the game's own window ----------------------------------------------------- */

typedef enum stance_debug_font {
    STANCE_DEBUG_SANS,
    STANCE_DEBUG_BOLD,
    STANCE_DEBUG_MONO
} stance_debug_font;

/* The width of one line of UTF-8, in a font that is `size` to the em. */
typedef double (*stance_debug_measure)(void *context, stance_debug_font font, double size,
                                       const char *text);

typedef struct stance_debug_box {
    float x, y, width, height;
} stance_debug_box;

typedef enum stance_debug_shape_kind {
    STANCE_DEBUG_FILL,     /* `box`, whose corners may be rounded by `radius` */
    STANCE_DEBUG_OUTLINE,  /* its edge: 1 wide, and inside it */
    STANCE_DEBUG_TEXT,     /* one line, at the left of `box` and in the middle of its height */
    STANCE_DEBUG_TRIANGLE, /* filled, between the three `points` */
    STANCE_DEBUG_LINE      /* between the first two */
} stance_debug_shape_kind;

typedef struct stance_debug_shape {
    stance_debug_shape_kind kind;
    stance_debug_box box, clip; /* nothing is drawn outside `clip` */
    uint8_t color[4];           /* red, green, blue and opacity, not premultiplied */
    float radius;
    float points[3][2];
    const char *text;
    stance_debug_font font;
    float font_size;
} stance_debug_shape;

/* Opens the tools in an area of the game's window, or moves them there. With a NULL `measure`, text
 * is taken to be 0.6 em a character. It gets the config's `context`. */
STANCE_API void stance_debug_show(stance_debug *debug, stance_debug_box area,
                                  stance_debug_measure measure);

/* Closes them, as their own button does. Unless a viewer is attached, the game then plays on. */
STANCE_API void stance_debug_hide(stance_debug *debug);
STANCE_API bool stance_debug_is_shown(const stance_debug *debug);

/* What to draw, back to front: ask for index 0, which lays the tools out, then 1, ... until NULL.
 * A shape lasts until the next call of any function here. Skip a kind that you do not know. */
STANCE_API const stance_debug_shape *stance_debug_shape_at(stance_debug *debug, size_t index);

typedef enum stance_debug_key {
    STANCE_DEBUG_KEY_OTHER,
    STANCE_DEBUG_KEY_LEFT,
    STANCE_DEBUG_KEY_RIGHT,
    STANCE_DEBUG_KEY_UP,
    STANCE_DEBUG_KEY_DOWN,
    STANCE_DEBUG_KEY_HOME,
    STANCE_DEBUG_KEY_END,
    STANCE_DEBUG_KEY_SPACE,
    STANCE_DEBUG_KEY_ENTER,
    STANCE_DEBUG_KEY_ESCAPE,
    STANCE_DEBUG_KEY_TAB,
    STANCE_DEBUG_KEY_BACKSPACE,
    STANCE_DEBUG_KEY_D,
    STANCE_DEBUG_KEY_L,
    STANCE_DEBUG_KEY_F6,
    STANCE_DEBUG_KEY_F7,
    STANCE_DEBUG_KEY_F8,
    STANCE_DEBUG_KEY_F9,
    STANCE_DEBUG_KEY_F10
} stance_debug_key;

/* These pass on the user's input, in the units of `area`. Each returns true if the tools consumed
 * it, and the game should then ignore it. `down` is the left button; call it when that or the
 * position changes. Keys are passed as they go down. */
STANCE_API bool stance_debug_mouse(stance_debug *debug, float x, float y, bool down);
STANCE_API bool stance_debug_wheel(stance_debug *debug, float notches_up);
STANCE_API bool stance_debug_press(stance_debug *debug, stance_debug_key key, bool shift,
                                   bool repeat);
STANCE_API bool stance_debug_type(stance_debug *debug, const char *text);

/* Whether the user is typing in the tools: the time to turn text input on. */
STANCE_API bool stance_debug_wants_text(const stance_debug *debug);

#ifdef __cplusplus
}
#endif
#endif

/* The inside of a canvas, and the calls beyond canvas.h that `gfx` needs.
 *
 * A point goes through the pen's transform to the screen (the game's logical space, or for an
 * overlay the window's points), then through the view to pixels. Scripts can read only the first,
 * which no window affects. */
#ifndef STANCE_PEN_H
#define STANCE_PEN_H

#include "allocator.h"
#include "assets/assets.h"
#include "font/text_layout.h"
#include "gfx/atlas.h"
#include "gfx/padded_parts.h"
#include "gfx/transform.h"

enum { MAX_PUSHES = 256, MAX_POINTS = 10000, DEFAULT_FONT_SIZE = 16 };

typedef struct Font {
    Face *face; /* NULL for the system's `typeface` */
    Typeface typeface;
    double size;
} Font;

typedef struct Pen {
    Transform transform;
    Color color; /* each part within 0 to 1 */
    double line_width, point_size;
    Font font;
    Blend blend;
    Filter filter;
    SDL_Rect scissor; /* in pixels */
    SDL_Rect clip;    /* the scissor, within the letterbox if that applies */
    bool letterboxed;
} Pen;

typedef enum PushKind { PUSH_TRANSFORM, PUSH_ALL, PUSH_SCOPE } PushKind;

typedef struct PushedPen {
    Pen pen;
    PushKind kind;
} PushedPen;

/* An outline in pixels, and the room to work on it. */
typedef struct Path {
    size_t count;
    Point points[MAX_POINTS];
    Point miters[MAX_POINTS];
    Uint16 next[MAX_POINTS], previous[MAX_POINTS];
} Path;

/* The bounds of one entity's consecutive drawing. */
typedef struct DrawnBounds {
    uint64_t entity;
    SDL_Rect pixels;
} DrawnBounds;

struct Canvas {
    SDL_Window *window;      /* or NULL */
    LIST(DrawnBounds) drawn; /* in this frame or the last, while the device tracks bounds */
    Pen pen;
    bool in_frame;
    Transform view;      /* from the screen to pixels */
    Transform game_view; /* the view of the last frame's logical space */
    SDL_Rect letterbox;  /* its pixels */
    Point density;       /* pixels to a window point */
    double reserved;     /* window points, at the right */
    AssetError error;
    Assets *assets;
    Face *system_faces[TYPEFACE_COUNT];
    size_t pushed_count;
    size_t unpushed_scopes; /* scopes opened while the stack was full */
    size_t unsaved_scopes;  /* the innermost, in which the pen has not changed yet */
    PushedPen pushed[MAX_PUSHES];
    RenderDevice device;
    Atlas atlas;
    Path path;
};

/* ---- The pen -------------------------------------------------------------------------------- */

#define DEFAULT_FONT ((Font){.typeface = TYPEFACE_SANS, .size = DEFAULT_FONT_SIZE})

bool canvas_push_as(Canvas *canvas, PushKind kind);

/* Closing a scope undoes all that was done to the pen in it, pushes too. No pop reaches past it.
 * Opening one saves nothing yet, so call canvas_save_scopes before changing, pushing or popping the
 * pen. */
void canvas_open_scope(Canvas *canvas);
void canvas_save_scopes(Canvas *canvas);
void canvas_close_scope(Canvas *canvas);

/* `box` is on the screen. NULL removes the scissor. */
void canvas_set_scissor(Canvas *canvas, const Box *box);

/* Removes the letterbox, and returns the window as a box on the screen, whose size is `size`. */
Box canvas_use_window(Canvas *canvas, Point size);

/* From what the pen draws to pixels. */
static inline Transform canvas_to_pixels(const Canvas *canvas) {
    /* The view only scales and moves. */
    const Transform *pen = &canvas->pen.transform;
    Point scale = {canvas->view.x_axis.x, canvas->view.y_axis.y}, shift = canvas->view.origin;
    return (Transform){{pen->x_axis.x * scale.x, pen->x_axis.y * scale.y},
                       {pen->y_axis.x * scale.x, pen->y_axis.y * scale.y},
                       {pen->origin.x * scale.x + shift.x, pen->origin.y * scale.y + shift.y}};
}

static inline Paint canvas_paint(const Canvas *canvas) {
    return (Paint){
        .color = canvas->pen.color, .blend = canvas->pen.blend, .clip = canvas->pen.clip};
}

/* ---- Shapes --------------------------------------------------------------------------------- */

typedef enum ArcKind { ARC_PIE, ARC_OPEN, ARC_CLOSED } ArcKind;

typedef struct Arc {
    Point center, radii;
    double from, to;
} Arc;

void canvas_rounded_rectangle(Canvas *canvas, DrawMode mode, Box box, Point radii);
void canvas_ellipse(Canvas *canvas, DrawMode mode, Point center, Point radii);
void canvas_arc(Canvas *canvas, DrawMode mode, ArcKind kind, Arc arc);
void canvas_point(Canvas *canvas, Point point);

/* ---- Images and text ------------------------------------------------------------------------ */

typedef struct Image {
    Texture texture;
    PaddedParts padded;
} Image;

extern const AssetKind image_asset_kind;

/* These three return NULL on a problem. See assets_get for how long what they return lasts. */
Image *canvas_load_image(Canvas *canvas, const char *path);
Face *canvas_load_face(Canvas *canvas, const char *path);
Face *canvas_face_of(Canvas *canvas, Font font);

/* Draws a part of an image, or all of it for NULL, with its corner at the origin of `placement`. */
void canvas_draw_image(Canvas *canvas, Image *image, const Box *quad, const Transform *placement);

/* Draws a column of text likewise. `width` is infinite for no wrapping. */
void canvas_draw_text(Canvas *canvas, Span text, double width, Align align,
                      const Transform *placement);

Point canvas_measure_text(Canvas *canvas, Font font, Span text, double width);

#endif

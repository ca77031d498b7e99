#include "gfx/pen.h"

#include <math.h>
#include <stdlib.h>

#include "font/system_fonts.h"

enum { LARGEST_SIDE = 16384 };

static void reset_pen(Canvas *canvas, bool letterboxed) {
    canvas->pushed_count = canvas->unpushed_scopes = canvas->unsaved_scopes = 0;
    canvas->pen = (Pen){
        .transform = TRANSFORM_IDENTITY,
        .color = {1, 1, 1, 1},
        .line_width = 1,
        .point_size = 1,
        .font = DEFAULT_FONT,
        .letterboxed = letterboxed,
    };
    canvas_set_scissor(canvas, NULL);
}

Canvas *canvas_create(Assets *assets) {
    /* Large, but pages that are never touched cost nothing. */
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    canvas->assets = assets;
    canvas->view = canvas->game_view = TRANSFORM_IDENTITY;
    canvas->density = (Point){1, 1};
    reset_pen(canvas, true);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    device_free_texture(&canvas->device, &canvas->atlas.texture);
    device_free(&canvas->device);
    for (int i = 0; i < TYPEFACE_COUNT; i++) system_font_close(canvas->system_faces[i]);
    LIST_FREE(NULL, canvas->drawn);
    free(canvas);
}

const char *canvas_error(const Canvas *canvas) {
    return canvas->error.text;
}

/* ---- Frames --------------------------------------------------------------------------------- */

void canvas_attach(Canvas *canvas, SDL_Renderer *renderer) {
    device_attach(&canvas->device, renderer);
}

void canvas_attach_window(Canvas *canvas, SDL_Window *window) {
    canvas->window = window;
    canvas_attach(canvas, SDL_GetRenderer(window));
}

void canvas_forget_textures(Canvas *canvas) {
    canvas->device.epoch++;
}

void canvas_reserve(Canvas *canvas, double width) {
    canvas->reserved = width;
}

/* The target's size in pixels. Also notes its density. */
static SDL_Point measure_target(Canvas *canvas, SDL_Point logical) {
    SDL_Renderer *renderer = canvas->device.renderer;
    SDL_Point pixels = logical;
    if (!renderer) return pixels;
    SDL_GetRendererOutputSize(renderer, &pixels.x, &pixels.y);
    pixels = (SDL_Point){SDL_max(pixels.x, 1), SDL_max(pixels.y, 1)};
    SDL_Point points = pixels;
    if (canvas->window) SDL_GetWindowSize(canvas->window, &points.x, &points.y);
    canvas->density =
        (Point){(double)pixels.x / SDL_max(points.x, 1), (double)pixels.y / SDL_max(points.y, 1)};
    return pixels;
}

static void fit(Canvas *canvas, SDL_Point logical, SDL_Point pixels) {
    double scale = fmin((double)pixels.x / logical.x, (double)pixels.y / logical.y);
    SDL_Rect *box = &canvas->letterbox;
    box->w = (int)round(logical.x * scale);
    box->h = (int)round(logical.y * scale);
    box->x = (pixels.x - box->w) / 2;
    box->y = (pixels.y - box->h) / 2;
    canvas->view = canvas->game_view = (Transform){{scale, 0}, {0, scale}, {box->x, box->y}};
}

bool canvas_begin(Canvas *canvas, int width, int height) {
    canvas->in_frame = false;
    if (width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE) {
        SET_ASSET_ERROR(&canvas->error, "cannot draw a screen of %d by %d", width, height);
        return false;
    }
    canvas->drawn.count = 0;
    SDL_Point logical = {width, height};
    SDL_Point pixels = measure_target(canvas, logical);
    int room = pixels.x - (int)round(canvas->reserved * canvas->density.x);
    fit(canvas, logical, (SDL_Point){SDL_max(room, 1), pixels.y});
    canvas->in_frame = device_begin(&canvas->device, pixels.x, pixels.y);
    if (!canvas->in_frame) SET_ASSET_ERROR(&canvas->error, "cannot draw: %s", SDL_GetError());
    reset_pen(canvas, true);
    return canvas->in_frame;
}

Point canvas_overlay(Canvas *canvas) {
    Point density = canvas->density;
    canvas->view = (Transform){{density.x, 0}, {0, density.y}, {0, 0}};
    device_renew_budget(&canvas->device);
    reset_pen(canvas, false);
    return (Point){fmax(1, canvas->device.width / density.x - canvas->reserved),
                   canvas->device.height / density.y};
}

void canvas_end(Canvas *canvas) {
    if (canvas->in_frame) device_end(&canvas->device);
    canvas->in_frame = false;
    reset_pen(canvas, true);
}

bool canvas_save_png(Canvas *canvas, const char *path) {
    bool drawn = canvas->device.width > 0;
    if (drawn && device_save_png(&canvas->device, path)) return true;
    SET_ASSET_ERROR(&canvas->error, "cannot write %s: %s", path,
                    drawn ? SDL_GetError() : "no frame has been drawn");
    return false;
}

Point canvas_to_logical(const Canvas *canvas, Point window) {
    Point pixel = {window.x * canvas->density.x, window.y * canvas->density.y};
    return transform_invert(&canvas->game_view, pixel);
}

/* ---- The pen -------------------------------------------------------------------------------- */

void canvas_set_color(Canvas *canvas, Color color) {
    canvas->pen.color = (Color){(float)clamp_unit(color.r), (float)clamp_unit(color.g),
                                (float)clamp_unit(color.b), (float)clamp_unit(color.a)};
}

void canvas_set_line_width(Canvas *canvas, double width) {
    canvas->pen.line_width = width;
}

void canvas_translate(Canvas *canvas, double x, double y) {
    transform_translate(&canvas->pen.transform, x, y);
}

void canvas_rotate(Canvas *canvas, double angle) {
    transform_rotate(&canvas->pen.transform, angle);
}

void canvas_scale(Canvas *canvas, double x, double y) {
    transform_scale(&canvas->pen.transform, x, y);
}

static SDL_Rect overlap(SDL_Rect a, SDL_Rect b) {
    int x = SDL_max(a.x, b.x), y = SDL_max(a.y, b.y);
    SDL_Rect both = {x, y, SDL_min(a.x + a.w, b.x + b.w) - x, SDL_min(a.y + a.h, b.y + b.h) - y};
    return both.w > 0 && both.h > 0 ? both : (SDL_Rect){0};
}

static int nearest_edge(double place, int most) {
    return (int)fmin(fmax(floor(place + 0.5), 0), most);
}

/* The pixels of the target that a box of pixels holds. */
static SDL_Rect whole_pixels(const Canvas *canvas, Box box) {
    if (isnan(box.x + box.width) || isnan(box.y + box.height)) return (SDL_Rect){0};
    const RenderDevice *device = &canvas->device;
    int left = nearest_edge(box.x, device->width);
    int top = nearest_edge(box.y, device->height);
    return (SDL_Rect){left, top, nearest_edge(box.x + box.width, device->width) - left,
                      nearest_edge(box.y + box.height, device->height) - top};
}

static void set_scissor_pixels(Canvas *canvas, SDL_Rect scissor) {
    Pen *pen = &canvas->pen;
    pen->scissor = scissor;
    pen->clip = pen->letterboxed ? overlap(scissor, canvas->letterbox) : scissor;
}

void canvas_set_scissor(Canvas *canvas, const Box *box) {
    set_scissor_pixels(canvas, box ? whole_pixels(canvas, transform_bounds(&canvas->view, *box))
                                   : (SDL_Rect){0, 0, canvas->device.width, canvas->device.height});
}

void canvas_clip(Canvas *canvas, Box box) {
    Transform to_pixels = canvas_to_pixels(canvas);
    SDL_Rect within = whole_pixels(canvas, transform_bounds(&to_pixels, box));
    bool is_empty = box.width <= 0 || box.height <= 0;
    set_scissor_pixels(canvas, is_empty ? (SDL_Rect){0} : overlap(canvas->pen.scissor, within));
}

Box canvas_use_window(Canvas *canvas, Point size) {
    canvas->pen.letterboxed = false;
    canvas->pen.clip = canvas->pen.scissor;
    if (!canvas->in_frame) return (Box){0, 0, size.x, size.y};
    Point corner = transform_invert(&canvas->view, (Point){0, 0});
    Point opposite = transform_invert(
        &canvas->view, (Point){canvas->device.width - canvas->reserved * canvas->density.x,
                               canvas->device.height});
    return (Box){corner.x, corner.y, opposite.x - corner.x, opposite.y - corner.y};
}

/* ---- The stack ------------------------------------------------------------------------------ */

bool canvas_push_as(Canvas *canvas, PushKind kind) {
    if (canvas->pushed_count == MAX_PUSHES) return false;
    canvas->pushed[canvas->pushed_count++] = (PushedPen){canvas->pen, kind};
    return true;
}

bool canvas_push(Canvas *canvas) {
    return canvas_push_as(canvas, PUSH_ALL);
}

bool canvas_pop(Canvas *canvas) {
    if (!canvas->pushed_count || canvas->unpushed_scopes) return false;
    const PushedPen *top = &canvas->pushed[canvas->pushed_count - 1];
    if (top->kind == PUSH_SCOPE) return false;
    if (top->kind == PUSH_ALL) canvas->pen = top->pen;
    canvas->pen.transform = top->pen.transform;
    canvas->pushed_count--;
    return true;
}

void canvas_open_scope(Canvas *canvas) {
    canvas->unsaved_scopes++;
}

void canvas_save_scopes(Canvas *canvas) {
    for (; canvas->unsaved_scopes; canvas->unsaved_scopes--)
        if (!canvas_push_as(canvas, PUSH_SCOPE)) canvas->unpushed_scopes++;
}

void canvas_close_scope(Canvas *canvas) {
    if (canvas->unsaved_scopes) {
        canvas->unsaved_scopes--;
        return;
    }
    if (canvas->unpushed_scopes) {
        canvas->unpushed_scopes--;
        return;
    }
    while (canvas->pushed_count) {
        const PushedPen *top = &canvas->pushed[--canvas->pushed_count];
        if (top->kind != PUSH_SCOPE) continue;
        canvas->pen = top->pen;
        return;
    }
}

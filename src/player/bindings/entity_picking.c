/* Which entity drew where, for picking one with the mouse. */
#include "bindings/media.h"
#include "gfx/pen.h"

void media_track_bounds(Media *media, bool on) {
    media_canvas(media)->device.tracks_bounds = on;
}

void media_credit_drawing(Media *media, uint64_t entity) {
    Canvas *canvas = media_canvas(media);
    SDL_Rect pixels = canvas->device.bounds;
    canvas->device.bounds = (SDL_Rect){0};
    if (SDL_RectEmpty(&pixels)) return;
    DrawnBounds *last = canvas->drawn.count ? &canvas->drawn.items[canvas->drawn.count - 1] : NULL;
    if (last && last->entity == entity)
        SDL_UnionRect(&last->pixels, &pixels, &last->pixels);
    else
        LIST_PUSH(canvas->drawn, ((DrawnBounds){entity, pixels}));
}

/* Scores a box for picking; lower is better. Sprites' transparent margins overlap, so prefer a
 * small box whose centre is near the pixel. */
static double remoteness(const SDL_Rect *box, SDL_Point pixel) {
    double x = box->x + box->w / 2.0 - pixel.x, y = box->y + box->h / 2.0 - pixel.y;
    return x * x + y * y + (double)box->w * box->h / 8;
}

uint64_t media_entity_at(Media *media, Point window) {
    const Canvas *canvas = media_canvas(media);
    SDL_Point pixel = {(int)(window.x * canvas->density.x), (int)(window.y * canvas->density.y)};
    const DrawnBounds *best = NULL;
    for (size_t i = 0; i < canvas->drawn.count; i++) {
        const DrawnBounds *drawn = &canvas->drawn.items[i];
        if (SDL_PointInRect(&pixel, &drawn->pixels) &&
            (!best || remoteness(&drawn->pixels, pixel) <= remoteness(&best->pixels, pixel)))
            best = drawn;
    }
    return best ? best->entity : 0;
}

bool media_entity_bounds(Media *media, uint64_t entity, Box *window) {
    const Canvas *canvas = media_canvas(media);
    SDL_Rect all = {0};
    for (size_t i = 0; i < canvas->drawn.count; i++)
        if (canvas->drawn.items[i].entity == entity)
            SDL_UnionRect(&all, &canvas->drawn.items[i].pixels, &all);
    Point density = canvas->density;
    *window = (Box){all.x / density.x, all.y / density.y, all.w / density.x, all.h / density.y};
    return !SDL_RectEmpty(&all);
}

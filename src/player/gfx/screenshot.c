/* Writes the frame just drawn as a PNG. */
#include <SDL_image.h>

#include "disk.h"
#include "gfx/render_device.h"

static SDL_Surface *read_frame(RenderDevice *device) {
    if (!device->accelerated)
        return SDL_ConvertSurfaceFormat(device->frame, SDL_PIXELFORMAT_RGB24, 0);
    SDL_Rect all = {0, 0, device->width, device->height};
    SDL_Surface *read = SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 24, SDL_PIXELFORMAT_RGB24);
    if (!read || SDL_RenderReadPixels(device->renderer, &all, SDL_PIXELFORMAT_RGB24, read->pixels,
                                      read->pitch) == 0)
        return read;
    SDL_FreeSurface(read);
    return NULL;
}

/* SDL_image ignores write errors, so it is made to write to memory. */
static size_t write_to_buffer(SDL_RWops *stream, const void *bytes, size_t size, size_t count) {
    buffer_add(stream->hidden.unknown.data1, bytes, size * count);
    return count;
}

static Sint64 seek_nowhere(SDL_RWops *stream, Sint64 offset, int whence) {
    (void)stream, (void)offset, (void)whence;
    return -1;
}

bool device_save_png(RenderDevice *device, const char *path) {
    SDL_Surface *frame = read_frame(device);
    if (!frame) return false;
    Buffer png = {0};
    SDL_RWops stream = {
        .write = write_to_buffer, .seek = seek_nowhere, .hidden.unknown.data1 = &png};
    bool encoded = IMG_SavePNG_RW(frame, &stream, 0) == 0;
    const char *failure = encoded ? disk_write(path, png.bytes, png.size) : NULL;
    if (failure) SDL_SetError("%s", failure);
    stance_buffer_free(&png);
    SDL_FreeSurface(frame);
    return encoded && !failure;
}

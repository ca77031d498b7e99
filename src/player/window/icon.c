#include "window/icon.h"

#include <stdlib.h>

#include "assets/image_file.h"
#include "loader/game_files.h"

enum { MAX_FILE_SIZE = 16 << 20 };

static SDL_Surface *read_picture(stance_host *host, const char *path, AssetError *error) {
    char tidy[GAME_PATH_LIMIT];
    Buffer file = {0};
    Text why = stance_text_over(error->text, sizeof error->text);
    bool is_read = stance_files_tidy_path(path, tidy, &why) &&
                   stance_files_read(host, tidy, MAX_FILE_SIZE, &file, &why);
    if (is_read && file.size == 0) stance_text_add(&why, "the file is empty");
    AssetBytes bytes = {(Uint8 *)file.bytes, file.size};
    SDL_Surface *picture = is_read && file.size ? image_file_decode(&bytes, error) : NULL;
    free(bytes.data);
    return picture;
}

/* Pictures are decoded with their colour multiplied by alpha, and an icon's must not be. */
static void divide_by_alpha(SDL_Surface *picture) {
    for (int y = 0; y < picture->h; y++) {
        Uint32 *row = (Uint32 *)picture->pixels + (size_t)y * (size_t)picture->pitch / sizeof *row;
        for (int x = 0; x < picture->w; x++) {
            Uint32 alpha = row[x] >> 24, pixel = alpha << 24;
            for (int shift = 0; alpha && shift < 24; shift += 8)
                pixel |= SDL_min(255U, (row[x] >> shift & 255) * 255 / alpha) << shift;
            row[x] = pixel;
        }
    }
}

void icon_follow_conf(SDL_Window *window, Session *session) {
    const char *path = stance_host_conf(session->host)->icon;
    if (!path) return;
    AssetError error;
    SDL_Surface *picture = read_picture(session->host, path, &error);
    if (!picture) {
        session_say(session, STANCE_WARNING, "conf.lua: cannot load the icon '%s': %s", path,
                    error.text);
        return;
    }
    divide_by_alpha(picture);
    SDL_SetWindowIcon(window, picture);
    SDL_FreeSurface(picture);
}

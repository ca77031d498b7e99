#include "font/system_fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assets/built_in.h"
#include "assets/decoder_lock.h"
#include "disk.h"
#include "system.h"

static const char *const font_files[TYPEFACE_COUNT] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf",
                                                       "DejaVuSansMono.ttf"};

/* "@" is the program's folder, which in a packed game holds the fonts. "~" is the user's home. */
static const char *const usual_folders[] = {
    "@fonts",
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/dejavu-sans-mono-fonts",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/truetype",
    "/usr/local/share/fonts/dejavu",
    "/usr/local/share/fonts",
    "/Library/Fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "~/Library/Fonts",
    NULL,
};

static Face *open_and_free(AssetBytes bytes, AssetError *error) {
    Face *face = face_open(&bytes, error);
    free(bytes.data);
    return face;
}

static Face *open_in(const char *folder, const char *file, AssetError *error) {
    char *program_folder = *folder == '@' ? SDL_GetBasePath() : NULL;
    const char *start = *folder == '@' ? program_folder : *folder == '~' ? SDL_getenv("HOME") : "";
    char path[PATH_SIZE];
    if (start)
        SDL_snprintf(path, sizeof path, "%s%s/%s", start, folder + strspn(folder, "@~"), file);
    SDL_free(program_folder);
    Buffer bytes = {0};
    if (start && !disk_read(path, &bytes))
        return open_and_free((AssetBytes){(Uint8 *)bytes.bytes, bytes.size}, error);
    stance_buffer_free(&bytes);
    return NULL;
}

static Face *open_installed(Typeface typeface, AssetError *error) {
    const char *only_folder = SDL_getenv("STANCE_FONTS");
    if (only_folder && *only_folder) return open_in(only_folder, font_files[typeface], error);
    Face *face = NULL;
    for (const char *const *folder = usual_folders; *folder && !face; folder++)
        face = open_in(*folder, font_files[typeface], error);
    return face;
}

/* The letters of tools/assets/font.lua: all of printable ASCII. */
static Face *open_built_in(AssetError *error) {
    const BuiltInFile *file = built_in_files;
    while (file->path && strcmp(file->path, "font/fallback.ttf") != 0) file++;
    AssetBytes bytes = {file->path ? malloc(file->size) : NULL, file->size};
    SET_ASSET_ERROR(error, "out of memory");
    if (!bytes.data) return NULL;
    memcpy(bytes.data, file->bytes, bytes.size);
    return open_and_free(bytes, error);
}

static Face *open_best(Typeface typeface, AssetError *error) {
    Face *face = open_installed(typeface, error);
    if (face) return face;
    const char *stand_in = "a plain built-in font";
    for (int other = 0; other < TYPEFACE_COUNT && !face; other++) {
        face = open_installed((Typeface)other, error);
        if (face) stand_in = font_files[other];
    }
    fprintf(stderr,
            "stance: warning: cannot find the font %s, so %s stands in; install DejaVu "
            "(fonts-dejavu-core on Debian and Ubuntu), or name its folder in STANCE_FONTS\n",
            font_files[typeface], stand_in);
    return face ? face : open_built_in(error);
}

Face *system_font_open(Typeface typeface, AssetError *error) {
    decoders_lock();
    Face *face = open_best(typeface, error);
    decoders_unlock();
    return face;
}

void system_font_close(Face *face) {
    if (!face) return;
    decoders_lock();
    face_close(face);
    decoders_unlock();
}

#include "player/media_fixture.h"

#include <SDL_image.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bindings/media_bindings.h"
#include "gfx/pen.h"

/* ---- Studios -------------------------------------------------------------------------------- */

static void stop(Studio *studio) {
    stance_destroy(studio->host);
    media_destroy(studio->media);
    if (studio->renderer) SDL_DestroyRenderer(studio->renderer);
    SDL_FreeSurface(studio->window);
    studio->host = NULL;
    studio->renderer = NULL;
    studio->window = NULL;
}

static void restart(Studio *studio, bool audible) {
    stop(studio);
    studio->media = media_create(studio->folder, audible);
    assert_non_null(studio->media);
    studio->canvas = media_canvas(studio->media);
}

int studio_set_up(void **state) {
    Studio *studio = *state = calloc(1, sizeof *studio);
    if (!studio) return -1;
    SDL_strlcpy(studio->root, "/tmp/stance-studio-XXXXXX", sizeof studio->root);
    assert_non_null(mkdtemp(studio->root));
    SDL_snprintf(studio->folder, sizeof studio->folder, "%s/game", studio->root);
    assert_int_equal(mkdir(studio->folder, 0700), 0);
    studio_write_text(studio, "conf.lua", "return { width = 100, height = 100 }");
    restart(studio, false);
    return 0;
}

/* A link is removed, never followed. */
void studio_remove_tree(const char *path) {
    if (remove(path) == 0) return;
    DIR *folder = opendir(path);
    if (!folder) return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        char inner[STUDIO_PATH_SIZE];
        SDL_snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.') studio_remove_tree(inner);
    }
    closedir(folder);
    rmdir(path);
}

int studio_tear_down(void **state) {
    Studio *studio = *state;
    stop(studio);
    SDL_Quit();
    studio_remove_tree(studio->root);
    free(studio);
    return 0;
}

void studio_use_window(Studio *studio, int width, int height) {
    restart(studio, false);
    studio->window = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    studio->renderer = SDL_CreateSoftwareRenderer(studio->window);
    assert_non_null(studio->renderer);
    canvas_attach(studio->canvas, studio->renderer);
}

void studio_use_audio(Studio *studio, const char *driver) {
    restart(studio, true);
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
}

/* ---- Files ---------------------------------------------------------------------------------- */

const char *studio_path(Studio *studio, const char *name) {
    SDL_snprintf(studio->path, sizeof studio->path, "%s/%s", studio->folder, name);
    return studio->path;
}

static SDL_RWops *create(Studio *studio, const char *name) {
    SDL_RWops *file = SDL_RWFromFile(studio_path(studio, name), "wb");
    assert_non_null(file);
    return file;
}

void studio_write(Studio *studio, const char *name, const void *bytes, size_t size) {
    SDL_RWops *file = create(studio, name);
    assert_int_equal(SDL_RWwrite(file, bytes, 1, size), size);
    SDL_RWclose(file);
}

void studio_write_text(Studio *studio, const char *name, const char *text) {
    studio_write(studio, name, text, strlen(text));
}

void studio_write_image(Studio *studio, const char *name, const Uint32 *pixels, int count) {
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, count, 1, 32, count * 4,
                                                            SDL_PIXELFORMAT_ARGB8888);
    SDL_RWops *file = create(studio, name);
    bool is_jpeg = strstr(name, ".jpg") != NULL;
    assert_int_equal(is_jpeg ? IMG_SaveJPG_RW(image, file, 1, 90) : IMG_SavePNG_RW(image, file, 1),
                     0);
    SDL_FreeSurface(image);
}

void studio_write_sound(Studio *studio, const char *name, int level, double seconds) {
    enum { RATE = 44100, FRAME = 4, STEREO_PCM = 0x20001, SIXTEEN_BITS = 0x100000 | FRAME };
    Uint32 size = (Uint32)(seconds * RATE) * FRAME;
    const Uint32 header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                             size + 36,
                             SDL_FOURCC('W', 'A', 'V', 'E'),
                             SDL_FOURCC('f', 'm', 't', ' '),
                             16,
                             STEREO_PCM,
                             RATE,
                             RATE * FRAME,
                             SIXTEEN_BITS,
                             SDL_FOURCC('d', 'a', 't', 'a'),
                             size};
    SDL_RWops *file = create(studio, name);
    for (size_t i = 0; i < SDL_arraysize(header); i++) SDL_WriteLE32(file, header[i]);
    for (Uint32 i = 0; i < size / 2; i++) SDL_WriteLE16(file, (Uint16)level);
    SDL_RWclose(file);
}

void studio_copy_font(Studio *studio, const char *name) {
    Bytes bytes;
    Problem problem;
    assert_true(face_read_system(TYPEFACE_MONO, &bytes, &problem));
    studio_write(studio, name, bytes.data, bytes.size);
    free(bytes.data);
}

void studio_cut_short(Studio *studio, const char *name) {
    struct stat status;
    assert_int_equal(stat(studio_path(studio, name), &status), 0);
    assert_int_equal(truncate(studio->path, status.st_size / 2), 0);
}

static void note(char *log, const char *text) {
    SDL_strlcat(log, text, STUDIO_TEXT_SIZE);
    SDL_strlcat(log, "\n", STUDIO_TEXT_SIZE);
}

static void note_problem(void *context, const char *path, const char *problem) {
    Studio *studio = context;
    assert_non_null(path);
    if (problem) note(studio->errors, problem);
}

bool studio_await_asset(Studio *studio) {
    enum { MOST_POLLS = 5000 }; /* only ends a lost wait */
    studio->errors[0] = '\0';
    for (int i = 0; i < MOST_POLLS && !studio->errors[0]; i++) {
        if (media_poll(studio->media, note_problem, studio)) return true;
        SDL_Delay(2);
    }
    assert_string_not_equal(studio->errors, "");
    return false;
}

/* ---- Playing -------------------------------------------------------------------------------- */

static void keep_log(void *context, stance_level level, const char *text) {
    Studio *studio = context;
    if (level == STANCE_PRINT) note(studio->printed, text);
    if (level == STANCE_ERROR) note(studio->errors, text);
}

void studio_play(Studio *studio, const char *script) {
    stance_config config = STANCE_CONFIG_INIT;
    config.log = keep_log;
    config.context = studio;
    config.no_watchdog = true;
    stance_destroy(studio->host);
    studio->host = stance_create(&config);
    assert_non_null(studio->host);
    assert_true(media_bindings_open(studio->host, studio->media));
    studio->printed[0] = studio->errors[0] = '\0';
    studio_write_text(studio, "main.lua", script);
    if (stance_load(studio->host, studio->folder) == STANCE_OK)
        stance_spawn(studio->host, "main", NULL, NULL, 0);
    else
        note(studio->errors, stance_error(studio->host));
}

static void play_callback(Studio *studio, const char *name, const char *body) {
    char script[STUDIO_TEXT_SIZE];
    SDL_snprintf(script, sizeof script, "return machine 'main' { %s = function(self) %s end }",
                 name, body);
    studio_play(studio, script);
}

void studio_enter(Studio *studio, const char *body) {
    play_callback(studio, "enter", body);
}

void studio_draw(Studio *studio, const char *body) {
    play_callback(studio, "draw", body);
    studio_frame(studio);
}

void studio_frame(Studio *studio) {
    assert_true(canvas_begin(studio->canvas, STUDIO_SIDE, STUDIO_SIDE));
    stance_draw(studio->host);
    canvas_end(studio->canvas);
    if (studio->renderer) SDL_RenderPresent(studio->renderer);
}

/* ---- Checking ------------------------------------------------------------------------------- */

static const SDL_Surface *picture_of(const Studio *studio) {
    return studio->window ? studio->window : studio->canvas->device.frame;
}

int studio_pixel(const Studio *studio, int x, int y) {
    return (int)(surface_row(picture_of(studio), y)[x] & WHITE);
}

double studio_ink(const Studio *studio) {
    const SDL_Surface *picture = picture_of(studio);
    double ink = 0;
    for (int y = 0; y < picture->h; y++)
        for (int x = 0; x < picture->w; x++) ink += studio_pixel(studio, x, y) >> 16;
    return ink / 255;
}

SDL_Rect studio_bounds(const Studio *studio) {
    const SDL_Surface *picture = picture_of(studio);
    SDL_Rect bounds = {0};
    for (int y = 0; y < picture->h; y++)
        for (int x = 0; x < picture->w; x++)
            if (studio_pixel(studio, x, y))
                SDL_UnionRect(&bounds, &(SDL_Rect){x, y, 1, 1}, &bounds);
    return bounds;
}

void studio_check_complaint(const Studio *studio, const char *words, const char *file, int line) {
    if (strstr(studio->errors, words)) return;
    print_error("wanted an error with \"%s\", but got:\n%s\n", words, studio->errors);
    _fail(file, line);
}

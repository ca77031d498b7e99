#include "player/media_fixture.h"

#include <SDL_image.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bindings/media_bindings.h"
#include "disk.h"
#include "gfx/pen.h"

/* ---- Fixtures ------------------------------------------------------------------------------- */

static void stop(MediaFixture *fixture) {
    stance_destroy(fixture->host);
    media_close(fixture->media);
    if (fixture->renderer) SDL_DestroyRenderer(fixture->renderer);
    SDL_FreeSurface(fixture->window);
    fixture->host = NULL;
    fixture->renderer = NULL;
    fixture->window = NULL;
}

static void note(char *log, const char *text) {
    SDL_strlcat(log, text, FIXTURE_TEXT_SIZE);
    SDL_strlcat(log, "\n", FIXTURE_TEXT_SIZE);
}

static void keep_log(void *context, stance_level level, const char *text) {
    MediaFixture *fixture = context;
    if (level == STANCE_PRINT) note(fixture->printed, text);
    if (level == STANCE_ERROR) note(fixture->errors, text);
}

static void restart(MediaFixture *fixture, bool audible) {
    stance_config config = STANCE_CONFIG_INIT;
    config.log = keep_log;
    config.context = fixture;
    config.no_watchdog = true;
    stop(fixture);
    fixture->media = media_open(audible);
    fixture->host = stance_create(&config);
    assert_true(fixture->media && fixture->host);
    assert_true(media_bindings_open(fixture->host, fixture->media));
    fixture->canvas = media_canvas(fixture->media);
}

int media_fixture_set_up(void **state) {
    MediaFixture *fixture = *state = calloc(1, sizeof *fixture);
    if (!fixture) return -1;
    SDL_strlcpy(fixture->root, "/tmp/stance-media-XXXXXX", sizeof fixture->root);
    assert_non_null(mkdtemp(fixture->root));
    SDL_snprintf(fixture->folder, sizeof fixture->folder, "%s/game", fixture->root);
    assert_int_equal(mkdir(fixture->folder, 0700), 0);
    media_fixture_write_text(fixture, "conf.lua", "return { width = 100, height = 100 }");
    restart(fixture, false);
    return 0;
}

/* A link is removed, never followed. */
void media_fixture_remove_tree(const char *path) {
    if (remove(path) == 0) return;
    DIR *folder = opendir(path);
    if (!folder) return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        char inner[FIXTURE_PATH_SIZE];
        SDL_snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.') media_fixture_remove_tree(inner);
    }
    closedir(folder);
    rmdir(path);
}

int media_fixture_tear_down(void **state) {
    MediaFixture *fixture = *state;
    stop(fixture);
    SDL_Quit();
    media_fixture_remove_tree(fixture->root);
    free(fixture);
    return 0;
}

void media_fixture_use_window(MediaFixture *fixture, int width, int height) {
    restart(fixture, false);
    fixture->window = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    fixture->renderer = SDL_CreateSoftwareRenderer(fixture->window);
    assert_non_null(fixture->renderer);
    canvas_attach(fixture->canvas, fixture->renderer);
}

void media_fixture_use_audio(MediaFixture *fixture, const char *driver) {
    restart(fixture, true);
    SDL_ClearHints();
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
}

/* ---- Files ---------------------------------------------------------------------------------- */

const char *media_fixture_path(MediaFixture *fixture, const char *name) {
    SDL_snprintf(fixture->path, sizeof fixture->path, "%s/%s", fixture->folder, name);
    return fixture->path;
}

static SDL_RWops *create(MediaFixture *fixture, const char *name) {
    SDL_RWops *file = SDL_RWFromFile(media_fixture_path(fixture, name), "wb");
    assert_non_null(file);
    return file;
}

void media_fixture_write(MediaFixture *fixture, const char *name, const void *bytes, size_t size) {
    SDL_RWops *file = create(fixture, name);
    assert_int_equal(SDL_RWwrite(file, bytes, 1, size), size);
    SDL_RWclose(file);
}

void media_fixture_write_text(MediaFixture *fixture, const char *name, const char *text) {
    media_fixture_write(fixture, name, text, strlen(text));
}

void media_fixture_write_image(MediaFixture *fixture, const char *name, const Uint32 *pixels,
                               int count) {
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, count, 1, 32, count * 4,
                                                            SDL_PIXELFORMAT_ARGB8888);
    SDL_RWops *file = create(fixture, name);
    bool is_jpeg = strstr(name, ".jpg") != NULL;
    assert_int_equal(is_jpeg ? IMG_SaveJPG_RW(image, file, 1, 90) : IMG_SavePNG_RW(image, file, 1),
                     0);
    SDL_FreeSurface(image);
}

void media_fixture_write_sound(MediaFixture *fixture, const char *name, int level, double seconds) {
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
    SDL_RWops *file = create(fixture, name);
    for (size_t i = 0; i < SDL_arraysize(header); i++) SDL_WriteLE32(file, header[i]);
    for (Uint32 i = 0; i < size / 2; i++) SDL_WriteLE16(file, (Uint16)level);
    SDL_RWclose(file);
}

void media_fixture_copy(MediaFixture *fixture, const char *from, const char *name) {
    Buffer bytes = {0};
    assert_null(disk_read(from, &bytes));
    media_fixture_write(fixture, name, bytes.bytes, bytes.size);
    stance_buffer_free(&bytes);
}

void media_fixture_copy_font(MediaFixture *fixture, const char *name) {
    media_fixture_copy(fixture, "src/player/font/fallback.ttf", name);
}

void media_fixture_cut_short(MediaFixture *fixture, const char *name) {
    struct stat status;
    assert_int_equal(stat(media_fixture_path(fixture, name), &status), 0);
    assert_int_equal(truncate(fixture->path, status.st_size / 2), 0);
}

static void note_problem(void *context, const char *path, const char *error) {
    MediaFixture *fixture = context;
    assert_non_null(path);
    if (error) note(fixture->errors, error);
}

bool media_fixture_await_asset(MediaFixture *fixture) {
    enum { MAX_POLLS = 5000 }; /* only ends a lost wait */
    fixture->errors[0] = '\0';
    for (int i = 0; i < MAX_POLLS && !fixture->errors[0]; i++) {
        stance_watch(fixture->host);
        if (media_poll(fixture->media, note_problem, fixture)) return true;
        SDL_Delay(2);
    }
    assert_string_not_equal(fixture->errors, "");
    return false;
}

/* ---- Playing -------------------------------------------------------------------------------- */

void media_fixture_play(MediaFixture *fixture, const char *script) {
    stance_clear(fixture->host);
    fixture->printed[0] = fixture->errors[0] = '\0';
    media_fixture_write_text(fixture, "main.lua", script);
    if (stance_load(fixture->host, fixture->folder) == STANCE_OK)
        stance_spawn(fixture->host, "main", NULL, NULL, 0);
    else
        note(fixture->errors, stance_error(fixture->host));
}

static void play_callback(MediaFixture *fixture, const char *name, const char *body) {
    char script[FIXTURE_TEXT_SIZE];
    SDL_snprintf(script, sizeof script, "return machine 'main' { %s = function(self) %s end }",
                 name, body);
    media_fixture_play(fixture, script);
}

void media_fixture_enter(MediaFixture *fixture, const char *body) {
    play_callback(fixture, "enter", body);
}

void media_fixture_draw(MediaFixture *fixture, const char *body) {
    play_callback(fixture, "draw", body);
    media_fixture_frame(fixture);
}

void media_fixture_frame(MediaFixture *fixture) {
    assert_true(canvas_begin(fixture->canvas, FIXTURE_SIDE, FIXTURE_SIDE));
    stance_draw(fixture->host);
    canvas_end(fixture->canvas);
    if (fixture->renderer) SDL_RenderPresent(fixture->renderer);
}

/* ---- Checking ------------------------------------------------------------------------------- */

static const SDL_Surface *picture_of(const MediaFixture *fixture) {
    return fixture->window ? fixture->window : fixture->canvas->device.frame;
}

int media_fixture_pixel(const MediaFixture *fixture, int x, int y) {
    return (int)(surface_row(picture_of(fixture), y)[x] & WHITE);
}

double media_fixture_ink(const MediaFixture *fixture) {
    const SDL_Surface *picture = picture_of(fixture);
    double ink = 0;
    for (int y = 0; y < picture->h; y++)
        for (int x = 0; x < picture->w; x++) ink += media_fixture_pixel(fixture, x, y) >> 16;
    return ink / 255;
}

SDL_Rect media_fixture_bounds(const MediaFixture *fixture) {
    const SDL_Surface *picture = picture_of(fixture);
    SDL_Rect bounds = {0};
    for (int y = 0; y < picture->h; y++)
        for (int x = 0; x < picture->w; x++)
            if (media_fixture_pixel(fixture, x, y))
                SDL_UnionRect(&bounds, &(SDL_Rect){x, y, 1, 1}, &bounds);
    return bounds;
}

void media_fixture_check_complaint(const MediaFixture *fixture, const char *words, const char *file,
                                   int line) {
    if (strstr(fixture->errors, words)) return;
    print_error("wanted an error with \"%s\", but got:\n%s\n", words, fixture->errors);
    _fail(file, line);
}

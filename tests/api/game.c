#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DISK_PATH_SIZE = 2 * GAME_PATH_SIZE };

static void *present(void *pointer) {
    if (!pointer) abort();
    return pointer;
}

/* ---- What the host calls -------------------------------------------------------------------- */

typedef union BlockHeader {
    size_t size;
    max_align_t alignment;
} BlockHeader;

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    GameMemory *memory = &((Game *)context)->memory;
    BlockHeader *header = block ? (BlockHeader *)block - 1 : NULL;
    size_t true_size = header ? header->size : 0;
    if (old_size != true_size) memory->wrong_sizes++;
    if (new_size > true_size) {
        size_t request = memory->requests++;
        if (request >= memory->refuse_from && request < memory->refuse_until) {
            memory->refusals++;
            return NULL;
        }
    }
    memory->bytes = memory->bytes - true_size + new_size;
    if (new_size == 0) {
        free(header);
        return NULL;
    }
    header = present(realloc(header, sizeof *header + new_size));
    header->size = new_size;
    return header + 1;
}

static void keep_entry(void *context, stance_level level, const char *text) {
    GameLog *log = &((Game *)context)->logs[level];
    size_t room = strlen(text) + 2;
    log->text = present(realloc(log->text, log->length + room));
    log->length += (size_t)snprintf(log->text + log->length, room, "%s\n", text);
    log->count++;
}

static GameFile *find_file(Game *game, const char *path) {
    for (size_t i = 0; i < game->file_count; i++) {
        if (strcmp(game->files[i].path, path) == 0) return &game->files[i];
    }
    return NULL;
}

static const char *list_file(void *context, size_t index) {
    const Game *game = context;
    return index < game->file_count ? game->files[index].path : NULL;
}

static bool read_file(void *context, const char *path, const void **bytes, size_t *size) {
    const GameFile *file = find_file(context, path);
    if (!file) return false;
    *bytes = file->bytes;
    *size = file->size;
    return true;
}

/* ---- Files ---------------------------------------------------------------------------------- */

GamePath game_path(const Game *game, const char *path) {
    GamePath full;
    (void)snprintf(full.text, sizeof full.text, "%s/%s", game->folder, path);
    return full;
}

static void write_to_disk(const Game *game, const GameFile *file) {
    char path[DISK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", game->folder, file->path);
    for (char *end = path + strlen(game->folder) + 1; (end = strchr(end, '/')); *end++ = '/') {
        *end = '\0';
        (void)mkdir(path, S_IRWXU);
    }
    FILE *stream = present(fopen(path, "wb"));
    assert_int_equal(fwrite(file->bytes, 1, file->size, stream), file->size);
    assert_int_equal(fclose(stream), 0);
}

/* Folders that this leaves empty go too. */
static void remove_from_disk(const Game *game, const GameFile *file) {
    char path[DISK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", game->folder, file->path);
    (void)remove(path);
    for (char *end; (end = strrchr(path + strlen(game->folder) + 1, '/'));) {
        *end = '\0';
        (void)rmdir(path);
    }
}

void game_write_bytes(Game *game, const char *path, const void *bytes, size_t size) {
    GameFile *file = find_file(game, path);
    if (!file) {
        assert_true(game->file_count < GAME_MAX_FILES && strlen(path) < GAME_PATH_SIZE);
        file = &game->files[game->file_count++];
        *file = (GameFile){0};
        (void)snprintf(file->path, sizeof file->path, "%s", path);
    }
    char *copy = present(calloc(size + 1, 1));
    memcpy(copy, bytes, size);
    free(file->bytes);
    file->bytes = copy;
    file->size = size;
    if (game->on_disk) write_to_disk(game, file);
}

void game_write(Game *game, const char *path, const char *text) {
    game_write_bytes(game, path, text, strlen(text));
}

void game_edit(Game *game, const char *path, const char *old, const char *fresh) {
    const GameFile *file = find_file(game, path);
    const char *at = file ? strstr(file->bytes, old) : NULL;
    if (!at) {
        fail_msg("%s does not hold '%s'", path, old);
        return;
    }
    size_t room = file->size + strlen(fresh) + 1;
    char *text = present(malloc(room));
    (void)snprintf(text, room, "%.*s%s%s", (int)(at - file->bytes), file->bytes, fresh,
                   at + strlen(old));
    game_write(game, path, text);
    free(text);
}

void game_remove(Game *game, const char *path) {
    GameFile *file = present(find_file(game, path));
    if (game->on_disk) remove_from_disk(game, file);
    free(file->bytes);
    *file = game->files[--game->file_count];
}

/* ---- Games ---------------------------------------------------------------------------------- */

Game *game_new(void) {
    Game *game = present(malloc(sizeof *game));
    *game = (Game){.config = STANCE_CONFIG_INIT, .folder = "game"};
    game->config.context = game;
    game->config.log = keep_entry;
    game->config.watchdog_seconds = 120; /* it reads a real clock, and the machine may be busy */
    game->config.allocate = allocate;
    game->config.list_file = list_file;
    game->config.read_file = read_file;
    game_restart(game);
    return game;
}

void game_stop(Game *game) {
    stance_destroy(game->host);
    game->host = NULL;
    if (game->memory.bytes) fail_msg("the host leaked %zu bytes", game->memory.bytes);
    if (game->memory.wrong_sizes) fail_msg("the host gave the allocator a wrong old_size");
}

void game_restart(Game *game) {
    game_stop(game);
    game_forget_logs(game);
    game_grant_memory(game);
    game->host = stance_create(&game->config);
    if (!game->host) fail_msg("no host: %s", game_log(game, STANCE_ERROR));
}

void game_use_disk(Game *game) {
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(game->folder, sizeof game->folder, "%s/stance-test-XXXXXX",
                   temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(game->folder));
    game->on_disk = true;
    for (size_t i = 0; i < game->file_count; i++) write_to_disk(game, &game->files[i]);
    game->config.list_file = NULL;
    game->config.read_file = NULL;
    game_restart(game);
}

void game_free(Game *game) {
    while (game->file_count) game_remove(game, game->files[0].path);
    if (game->on_disk) (void)rmdir(game->folder);
    game_stop(game);
    game_forget_logs(game);
    free(game);
}

int game_set_up(void **state) {
    *state = game_new();
    return 0;
}

int game_tear_down(void **state) {
    game_free(*state);
    return 0;
}

void game_refuse_memory(Game *game, size_t granted, size_t refused) {
    size_t from = game->memory.requests + granted;
    game->memory.refuse_from = from;
    game->memory.refuse_until = refused > SIZE_MAX - from ? SIZE_MAX : from + refused;
}

void game_grant_memory(Game *game) {
    game_refuse_memory(game, 0, 0);
}

/* ---- Checking ------------------------------------------------------------------------------- */

const char *game_log(const Game *game, stance_level level) {
    return game->logs[level].text ? game->logs[level].text : "";
}

static void forget_log(GameLog *log) {
    free(log->text);
    *log = (GameLog){0};
}

void game_forget_logs(Game *game) {
    for (int level = 0; level < GAME_LEVELS; level++) forget_log(&game->logs[level]);
}

/* Not through cmocka, which cuts its messages short. */
static void give_up(const Game *game, const char *file, int line) {
    static const char *const LEVELS[GAME_LEVELS] = {"prints", "infos", "warnings", "errors"};
    (void)fprintf(stderr, "--- stance_error\n%s\n", stance_error(game->host));
    for (int level = 0; level < GAME_LEVELS; level++) {
        const char *text = game->logs[level].text;
        if (text) (void)fprintf(stderr, "--- %s\n%s", LEVELS[level], text);
    }
    _fail(file, line);
}

static const char *status_name(stance_status status) {
    static const char *const NAMES[] = {"OK",        "SCRIPT_ERROR", "BAD_ARGUMENT",
                                        "NOT_FOUND", "STALE",        "BUSY",
                                        "NO_MEMORY", "LIMIT",        "BAD_DATA"};
    return status <= STANCE_BAD_DATA ? NAMES[status] : "?";
}

void game_check_status(Game *game, stance_status found, stance_status wanted, const char *words,
                       const char *call, const char *file, int line) {
    if (found != wanted) {
        print_error("%s\ngave STANCE_%s, not STANCE_%s\n", call, status_name(found),
                    status_name(wanted));
        give_up(game, file, line);
    }
    game_check_error(game, words, file, line);
}

void game_check_error(Game *game, const char *words, const char *file, int line) {
    if (strstr(stance_error(game->host), words)) return;
    print_error("stance_error lacks: %s\n", words);
    give_up(game, file, line);
}

void game_check_printed(Game *game, const char *text, const char *file, int line) {
    if (strcmp(game_log(game, STANCE_PRINT), text) != 0) {
        (void)fprintf(stderr, "--- expected prints\n%s", text);
        give_up(game, file, line);
    }
    forget_log(&game->logs[STANCE_PRINT]);
}

void game_check_logged(Game *game, stance_level level, const char *words, const char *file,
                       int line) {
    if (strstr(game_log(game, level), words)) return;
    print_error("the log lacks: %s\n", words);
    give_up(game, file, line);
}

void game_check_log_count(Game *game, stance_level level, int count, const char *file, int line) {
    if (game->logs[level].count == count) return;
    print_error("the log has %d entries, not %d\n", game->logs[level].count, count);
    give_up(game, file, line);
}

/* The answer for a stale entity or an unknown state is false too, but proves nothing. */
void game_check_in(Game *game, stance_entity entity, const char *state, bool wanted,
                   const char *file, int line) {
    char before[GAME_PATH_SIZE];
    (void)snprintf(before, sizeof before, "%s", stance_error(game->host));
    bool found = stance_is_in(game->host, entity, state);
    bool failed = strncmp(before, stance_error(game->host), sizeof before - 1) != 0;
    if (found == wanted && !failed) return;
    print_error("expected %sto be in '%s'; the active states are:\n", wanted ? "" : "not ", state);
    const stance_entity_info *info = stance_inspect(game->host, entity);
    const stance_activity *activity;
    for (int i = 1; info && (activity = stance_activity_at(game->host, entity, i)); i++) {
        if (!activity->active) continue;
        print_error("  %s\n", stance_state_at(game->host, info->machine, i)->path);
    }
    give_up(game, file, line);
}

/* ---- Playing -------------------------------------------------------------------------------- */

stance_status game_load(Game *game) {
    return stance_load(game->host, game->folder);
}

stance_entity game_spawn(Game *game, const char *machine) {
    stance_entity entity = stance_spawn(game->host, machine, NULL, NULL, 0);
    if (!entity) give_up(game, __FILE__, __LINE__);
    return entity;
}

stance_entity game_play(Game *game, const char *script) {
    game_write(game, "main.lua", script);
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
    return game->main;
}

stance_status game_dispatch(Game *game, stance_entity to, const char *event) {
    return stance_dispatch(game->host, to, stance_event_id(game->host, event), NULL, 0);
}

double game_number(Game *game, stance_entity owner, const char *field) {
    stance_value value = stance_nil();
    assert_ok(game, stance_get(game->host, owner, stance_key_id(game->host, field), &value));
    if (value.type == STANCE_INTEGER) return (double)value.as.integer;
    if (value.type != STANCE_NUMBER) fail_msg("the field '%s' holds no number", field);
    return value.as.number;
}

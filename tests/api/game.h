/* A game for a test to play: a host, its files, its log and its allocator.
 *
 *     static void a_timer_fires_once(void **state) {
 *         Game *game = *state;
 *         game_play(game, LUA(return machine "main" { after(1, function() print "now" end) }));
 *         assert_ok(game, stance_update(game->host, 5));
 *         assert_printed(game, "now\n");
 *     }
 *     ... GAME_TEST(a_timer_fires_once) ...
 *
 * Files are in memory unless game_use_disk is called. A test fails if its host leaks. */
#ifndef STANCE_TESTS_GAME_H
#define STANCE_TESTS_GAME_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "stance.h"

/* Lua without the quotes. It becomes one line and passes through C's tokenizer, so it can hold no
 * comment, no `//` and no line that starts with `#`. For line numbers, join several with "\n". */
#define LUA(...) #__VA_ARGS__

enum { GAME_MAX_FILES = 64, GAME_PATH_SIZE = 256, GAME_LEVELS = STANCE_ERROR + 1 };

typedef struct GameFile {
    char path[GAME_PATH_SIZE];
    char *bytes; /* with a NUL after the last */
    size_t size;
} GameFile;

/* What one level of the log has said since it was last checked, with "\n" after each entry. */
typedef struct GameLog {
    char *text;
    size_t length;
    int count;
} GameLog;

typedef struct GameMemory {
    size_t bytes;    /* in use */
    size_t requests; /* ever, for a new or a larger block */
    size_t refusals;
    size_t wrong_sizes;               /* calls whose `old_size` was not the block's */
    size_t refuse_from, refuse_until; /* values of `requests` */
} GameMemory;

typedef struct Game {
    stance_host *host;
    stance_config config; /* its context is the Game; change it, then call game_restart */
    stance_entity main;   /* as spawned by game_play */
    void *user;           /* the test's own */
    GameLog logs[GAME_LEVELS];
    GameMemory memory;
    GameFile files[GAME_MAX_FILES];
    size_t file_count;
    char folder[GAME_PATH_SIZE]; /* for stance_load */
    bool on_disk;
} Game;

/* ---- Games ---------------------------------------------------------------------------------- */

Game *game_new(void);
void game_free(Game *game);

/* A test whose `*state` is a new game. */
#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, game_set_up, game_tear_down)
int game_set_up(void **state);
int game_tear_down(void **state);

/* Destroys the host, and checks that it gave all its memory back. */
void game_stop(Game *game);
/* A new host from `config`, over the same files, with nothing loaded and the logs empty. */
void game_restart(Game *game);
/* Restarts over a temporary folder, which holds the same files. */
void game_use_disk(Game *game);

/* ---- Files: `path` is within the game, and may have folders -------------------------------- */

void game_write(Game *game, const char *path, const char *text);
void game_write_bytes(Game *game, const char *path, const void *bytes, size_t size);
/* Replaces the first `old`, which must be there. */
void game_edit(Game *game, const char *path, const char *old, const char *fresh);
void game_remove(Game *game, const char *path);

/* Where a file is on the disk. */
typedef struct GamePath {
    char text[2 * GAME_PATH_SIZE];
} GamePath;

GamePath game_path(const Game *game, const char *path);

/* ---- Playing -------------------------------------------------------------------------------- */

stance_status game_load(Game *game);
/* Writes main.lua, loads, and spawns `main`, all of which must succeed. */
stance_entity game_play(Game *game, const char *script);
/* Must succeed. */
stance_entity game_spawn(Game *game, const char *machine);
/* With no payload. */
stance_status game_dispatch(Game *game, stance_entity to, const char *event);
/* A field that must hold a number. */
double game_number(Game *game, stance_entity owner, const char *field);

/* Lets `granted` more requests for memory pass, then refuses `refused` of them (SIZE_MAX for all).
 * Lua asks again after a collection, so it takes two in a row to fail one of Lua's. */
void game_refuse_memory(Game *game, size_t granted, size_t refused);
void game_grant_memory(Game *game);

/* ---- Checking: a failure shows the caller's line, stance_error and the logs ------------------ */

/* Never NULL. */
const char *game_log(const Game *game, stance_level level);
void game_forget_logs(Game *game);

#define assert_ok(game, call) assert_fails(game, call, STANCE_OK, "")
/* The call answers `status`, and stance_error then holds `words`. */
#define assert_fails(game, call, status, words)                                                    \
    game_check_status(game, call, status, words, #call, __FILE__, __LINE__)
#define assert_error_has(game, words) game_check_error(game, words, __FILE__, __LINE__)

/* Exactly this was printed since the last such check. */
#define assert_printed(game, text) game_check_printed(game, text, __FILE__, __LINE__)
/* The level has said these words since game_forget_logs. */
#define assert_logged(game, level, words) game_check_logged(game, level, words, __FILE__, __LINE__)
#define assert_log_count(game, level, count)                                                       \
    game_check_log_count(game, level, count, __FILE__, __LINE__)

#define assert_in(game, entity, state) game_check_in(game, entity, state, true, __FILE__, __LINE__)
#define assert_not_in(game, entity, state)                                                         \
    game_check_in(game, entity, state, false, __FILE__, __LINE__)

void game_check_status(Game *game, stance_status found, stance_status wanted, const char *words,
                       const char *call, const char *file, int line);
void game_check_error(Game *game, const char *words, const char *file, int line);
void game_check_printed(Game *game, const char *text, const char *file, int line);
void game_check_logged(Game *game, stance_level level, const char *words, const char *file,
                       int line);
void game_check_log_count(Game *game, stance_level level, int count, const char *file, int line);
void game_check_in(Game *game, stance_entity entity, const char *state, bool wanted,
                   const char *file, int line);

#endif

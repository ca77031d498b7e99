/* A host with a file reader never touches the disk. This file stands in for the platform layer, as
 * a port to a machine with no file system would. */
#include <sys/resource.h>

#include "battle.h"
#include "system.h"

static int disk_calls;

static const char *no_disk(void) {
    disk_calls++;
    return "there is no disk";
}

double stance_system_clock(void) {
    static double seconds;
    return seconds += 0.001;
}

double stance_system_work_clock(void) {
    return stance_system_clock();
}

/* With one locale, there is nothing to switch. */
struct Locale {
    char unused;
};

Locale *stance_system_plain_locale(void) {
    static Locale only;
    return &only;
}

Locale *stance_system_use_locale(Locale *locale) {
    return locale;
}

void stance_system_free_locale(Locale *locale) {
    (void)locale;
}

const char *stance_system_stamp(const char *path, Stamp *stamp) {
    (void)path;
    *stamp = (Stamp){0};
    return no_disk();
}

double stance_system_age(const Stamp *stamp) {
    (void)stamp;
    return 0;
}

const char *stance_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    (void)path;
    resolved[0] = '\0';
    return no_disk();
}

const char *stance_system_list(const char *path, bool (*visit)(void *context, const char *name),
                               void *context) {
    (void)path, (void)visit, (void)context;
    return no_disk();
}

const char *stance_system_read(const char *path, char *bytes, size_t capacity, size_t *size) {
    (void)path;
    memset(bytes, 0, capacity);
    *size = 0;
    return no_disk();
}

const char *stance_system_write(const char *path, const void *bytes, size_t size) {
    (void)path, (void)bytes, (void)size;
    return no_disk();
}

bool stance_system_has_exact_case(const char *folder, const char *path) {
    (void)folder, (void)path;
    return !no_disk();
}

bool stance_system_notify_of(ChangeNotifier *notifier, const char *folder) {
    (void)notifier, (void)folder;
    return !no_disk();
}

bool stance_system_was_notified(ChangeNotifier *notifier) {
    (void)notifier;
    return !no_disk();
}

void stance_system_close_notifier(ChangeNotifier *notifier) {
    (void)notifier;
}

static void a_packed_game_loads_requires_reloads_and_is_watched_with_no_disk(void **state) {
    Game *game = *state;
    game_write(game, "conf.lua", LUA(return { title = "Packed" }));
    game_write(game, "lib/tune.lua", "return 1");
    game_write(game, "uses.lua", LUA(print((require "lib.tune"))));

    /* Nor can the C library or Lua open a file now. */
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}), 0);
    int failures = battle_play(game).failures;
    game_write(game, "lib/tune.lua", "return 2");
    for (int frame = 0; frame < 1000; frame++) failures += stance_watch(game->host) != STANCE_OK;
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);

    assert_int_equal(failures, 0);
    assert_printed(game, "1\n1\n2\n");
    assert_int_equal(disk_calls, 0);
}

static void a_host_with_no_file_reader_does_ask_for_the_disk(void **state) {
    Game *game = *state;
    game->config.list_file = NULL;
    game->config.read_file = NULL;
    game_restart(game);
    assert_int_not_equal(game_load(game), STANCE_OK);
    assert_true(disk_calls > 0);
    disk_calls = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_packed_game_loads_requires_reloads_and_is_watched_with_no_disk),
        GAME_TEST(a_host_with_no_file_reader_does_ask_for_the_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Hosts on different threads share nothing. Under ThreadSanitizer this shows it for certain. */
#include <pthread.h>

#include "battle.h"

enum { THREADS = 6, SEEDS = 3 };

typedef struct Job {
    uint64_t seed;
    BattleRecord record;
    uint64_t save_hash;
} Job;

static void *play(void *context) {
    Job *job = context;
    Game *game = game_new();
    game->config.seed = job->seed;
    game_restart(game);
    job->record = battle_play(game);
    const void *bytes = NULL;
    size_t size = 0;
    job->record.failures += stance_save(game->host, &bytes, &size) != STANCE_OK;
    for (size_t i = 0; i < size; i++)
        job->save_hash = job->save_hash * 31 + ((const uint8_t *)bytes)[i];
    job->record.failures += stance_restore(game->host, bytes, size) != STANCE_OK;
    game_free(game);
    return NULL;
}

static void hosts_side_by_side_play_as_each_does_alone(void **state) {
    (void)state;
    Job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (Job){.seed = (uint64_t)(i % SEEDS)};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);

    for (int i = 0; i < THREADS; i++) {
        Job alone = {.seed = jobs[i].seed};
        play(&alone);
        assert_int_equal(jobs[i].record.failures, 0);
        assert_int_equal(jobs[i].record.hash, alone.record.hash);
        assert_int_equal(jobs[i].save_hash, alone.save_hash);
    }
    assert_int_not_equal(jobs[0].record.hash, jobs[1].record.hash);
}

static void *update(void *host) {
    return stance_update(host, 1) == STANCE_OK ? host : NULL;
}

static void a_host_may_move_from_thread_to_thread(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { every(1, function() print(now()) end) }));
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        void *result = NULL;
        assert_int_equal(pthread_create(&thread, NULL, update, game->host), 0);
        assert_int_equal(pthread_join(thread, &result), 0);
        assert_non_null(result);
    }
    assert_printed(game, "1.0\n2.0\n3.0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(hosts_side_by_side_play_as_each_does_alone),
        GAME_TEST(a_host_may_move_from_thread_to_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

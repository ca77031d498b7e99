/* Finds a game's test files and runs one test of one, in a host that the caller has set up. */
#ifndef STANCE_TEST_RUNNER_H
#define STANCE_TEST_RUNNER_H

#include "stance.h"

/* How a test plays the game. Each callback gets `context`. */
typedef struct TestDriver {
    void *context;
    void (*declare)(void *context, const char *name); /* the file has called `test` */
    void (*start)(void *context); /* the file has run, and the test is about to */
    /* These two return NULL, or why the test fails. */
    const char *(*play_frame)(void *context, int64_t ticks);
    const char *(*press)(void *context, const char *name, bool down);

    /* Kept by the runner. */
    uint64_t turns;   /* frames, presses and the like, so far */
    uint64_t suspect; /* the number of the entity that failed the last `expect`, or 0 */
    double started;
    int wanted, declared;
} TestDriver;

/* Call it before loading. `tester` must outlive the host. */
stance_status test_runner_prepare(stance_host *host, TestDriver *tester);

/* Visits the test files of the game that has loaded, in order of path. */
stance_status test_runner_each_file(stance_host *host,
                                    void (*visit)(void *context, const char *path), void *context);

/* Runs a test file, and then the test that it declared at `index`, unless that is STANCE_NONE. A
 * failure is in stance_error, not in the log. Use a host for only one such call. */
stance_status test_runner_run(stance_host *host, TestDriver *tester, const char *path, int index);

#endif

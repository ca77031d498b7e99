/* Finds a game's test files and runs one test of one, in a host that the caller has set up. */
#ifndef STANCE_TEST_RUNNER_H
#define STANCE_TEST_RUNNER_H

#include "stance.h"
#include "test_runner/timing_window.h"

/* How a test plays the game. Each callback gets `context`. */
typedef struct TestDriver {
    void *context;
    void (*declare)(void *context, const char *name); /* the file has called `test` */
    void (*start)(void *context);  /* the file has run, and the test is about to */
    void (*unmute)(void *context); /* no earlier run of this test has come this far */
    /* These two return NULL, or why the test fails. */
    const char *(*play_frame)(void *context, int64_t ticks);
    const char *(*press)(void *context, const char *name, bool down);
} TestDriver;

/* One run of a test, or of its file alone. Fill in the first three, and leave the rest zero. */
typedef struct TestRun {
    TestDriver driver;
    int index;            /* which of the file's tests to run, or STANCE_NONE */
    WindowSearch *search; /* the same for all runs of one test */

    bool is_unfinished; /* it stopped for a `window`, and must run again in a fresh host */
    uint64_t suspect;   /* the number of the entity that failed the last `expect`, or 0 */
    uint64_t actions;   /* frames, presses and the like, so far */
    double started;
    int declared;
    size_t windows; /* calls of `window` so far */
    bool is_in_window;
    ShiftedPress shifted;
} TestRun;

/* Call it before loading. `run` must outlive the host. */
stance_status test_runner_prepare(stance_host *host, TestRun *run);

/* Visits the test files of the game that has loaded, in order of path. */
stance_status test_runner_each_file(stance_host *host,
                                    void (*visit)(void *context, const char *path), void *context);

/* Runs a test file, and then the test. A failure is in stance_error, not in the log. Use a host for
 * only one such call. */
stance_status test_runner_run(stance_host *host, TestRun *run, const char *path);

#endif

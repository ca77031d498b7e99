/* The world of one test: a host of its own, with the game freshly loaded. It reads and writes none
 * of the user's data: `storage` starts empty, and slots are kept in memory. */
#ifndef STANCE_TEST_SESSION_H
#define STANCE_TEST_SESSION_H

#include "app/session.h"
#include "test_runner/coverage.h"
#include "test_runner/recent_steps.h"
#include "test_runner/test_runner.h"

/* Must not be moved in memory while open. */
typedef struct TestSession {
    Session session;
    TestRun run;
    Coverage *coverage;
    RecentSteps steps;
    Buffer names; /* of the tests that the file declared, each with its NUL */
    Buffer problem;
} TestSession;

/* The game's output during loading shows only if `first`. On failure it reports the error, and
 * there is nothing to close. */
bool test_session_open(TestSession *test, const char *folder, Coverage *coverage, bool first);
void test_session_close(TestSession *test);

/* As test_runner_run. If it fails it adds the whole report to `why`. */
bool test_session_run(TestSession *test, const char *path, int index, WindowSearch *search,
                      Buffer *why);

#endif

/* stance test. A file runs once to declare its tests, and then again in a fresh world for each
 * test. */
#include <stdio.h>

#include "cli/test_session.h"
#include "cli/tool_commands.h"

typedef struct Suite {
    const char *folder, *filter;
    Coverage coverage;
    size_t passed, failed;
} Suite;

static void count(Suite *suite, bool passed, const char *path, const char *name, Buffer *why) {
    ++*(passed ? &suite->passed : &suite->failed);
    printf("%s  %s: %s\n", passed ? "ok  " : "FAIL", path, name);
    if (why->size) session_report(buffer_text(why));
    fflush(stdout);
    stance_buffer_free(why);
}

/* Unless NULL, `names` receives the names of the file's tests. */
static bool try_test(Suite *suite, const char *path, int index, Buffer *names, Buffer *why) {
    WindowSearch search = {0};
    bool passed, is_unfinished;
    do {
        TestSession test;
        passed = test_session_open(&test, suite->folder, &suite->coverage, false);
        if (!passed) break;
        passed = test_session_run(&test, path, index, &search, why);
        is_unfinished = test.run.is_unfinished;
        if (names) buffer_add(names, test.names.bytes, test.names.size);
        test_session_close(&test);
    } while (is_unfinished);
    window_search_free(&search);
    return passed;
}

static bool is_wanted(const Suite *suite, const char *path, const char *name) {
    Buffer title = {0};
    buffer_print(&title, "%s: %s", path, name);
    bool wanted = !suite->filter || strstr(buffer_text(&title), suite->filter);
    stance_buffer_free(&title);
    return wanted;
}

static void run_file(Suite *suite, const char *path) {
    Buffer names = {0}, why = {0};
    if (try_test(suite, path, STANCE_NONE, &names, &why)) {
        int index = 0;
        for (const char *name = NULL; (name = names_next(&names, name)); index++)
            if (is_wanted(suite, path, name))
                count(suite, try_test(suite, path, index, NULL, &why), path, name, &why);
    } else {
        count(suite, false, path, "the file does not load", &why);
    }
    stance_buffer_free(&names);
}

static void add_path(void *paths, const char *path) {
    names_add(paths, path);
}

static bool list_files(Suite *suite, Buffer *paths) {
    TestSession test;
    if (!test_session_open(&test, suite->folder, &suite->coverage, true)) return false;
    bool listed = test_runner_each_file(test.session.host, add_path, paths) == STANCE_OK;
    if (!listed) session_report(stance_error(test.session.host));
    test_session_close(&test);
    return listed;
}

static void show_coverage(Suite *suite) {
    TestSession test;
    if (!test_session_open(&test, suite->folder, &suite->coverage, false)) return;
    Buffer text = {0};
    bool lacks_any = coverage_list_states(&suite->coverage, test.session.host, &text) > 0;
    printf("\n%s\n%s\n",
           lacks_any ? "States that no test entered:" : "The tests entered every state.",
           buffer_text(&text));
    stance_buffer_free(&text);
    test_session_close(&test);
}

int test_command(const Options *options) {
    Suite suite = {.folder = options->folder, .filter = options->filter};
    Buffer paths = {0};
    if (list_files(&suite, &paths)) {
        for (const char *path = NULL; (path = names_next(&paths, path));) run_file(&suite, path);
        if (suite.passed + suite.failed > 0) {
            if (!suite.filter) show_coverage(&suite);
        } else if (suite.filter) {
            fprintf(stderr, "%s: no test has '%s' in its name or its file's\n", suite.folder,
                    suite.filter);
        } else {
            fprintf(stderr,
                    "%s: there are no tests; a file whose name ends in _test.lua declares one "
                    "with test(\"name\", function() ... end)\n",
                    suite.folder);
        }
    } else {
        count(&suite, false, suite.folder, "the game does not load", &(Buffer){0});
    }
    printf("%zu passed, %zu failed\n", suite.passed, suite.failed);
    stance_buffer_free(&paths);
    coverage_free(&suite.coverage);
    return suite.failed || (suite.filter && !suite.passed) ? EXIT_FAULT : 0;
}

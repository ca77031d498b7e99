#include "cli/test_session.h"

#include "api/last_failure.h"
#include "game_conf.h"
#include "stand_ins/stand_ins.h"

/* ---- What a test asks for ------------------------------------------------------------------- */

static void declare(void *context, const char *name) {
    TestSession *test = context;
    buffer_add(&test->names, name, strlen(name) + 1);
}

static void start(void *context) {
    TestSession *test = context;
    session_set_silent(&test->session, false);
    router_dispatch(&test->session.router, &(Record){.kind = RECORD_STORAGE});
    stance_mute_log(test->session.host, true);
}

static void unmute(void *context) {
    TestSession *test = context;
    stance_mute_log(test->session.host, false);
}

static const char *play_frame(void *context, int64_t ticks) {
    TestSession *test = context;
    session_play_frame(&test->session, reader_over("", 0), ticks);
    return test->session.problem.size ? buffer_text(&test->session.problem) : NULL;
}

static const char *press(void *context, const char *name, bool down) {
    TestSession *test = context;
    stance_host *host = test->session.host;
    if (stand_ins_has_own_input(host))
        return stand_ins_press(host, name, down) == STANCE_OK ? NULL : stance_error(host);
    Record record;
    test->problem.size = 0;
    if (!record_of_press(&record, stance_host_conf(host), name, down, &test->problem))
        return buffer_text(&test->problem);
    router_dispatch(&test->session.router, &record);
    return NULL;
}

static void on_step(void *context, const stance_step *step) {
    TestSession *test = context;
    coverage_add(test->coverage, step);
    recent_steps_add(&test->steps, test->session.host, step);
}

/* ---- The session ---------------------------------------------------------------------------- */

static bool load(TestSession *test, const char *folder, bool first) {
    Session *session = &test->session;
    if (test_runner_prepare(session->host, &test->run) != STANCE_OK)
        return session_say(session, STANCE_ERROR, "stance: %s", stance_error(session->host));
    session_set_silent(session, !first);
    bool loaded = session_load(session, folder);
    session_set_silent(session, false);
    if (!loaded && !first) session_report(stance_error(session->host));
    if (loaded && stand_ins_has_own_input(session->host)) stand_ins_use_own_input(session->host);
    return loaded;
}

bool test_session_open(TestSession *test, const char *folder, Coverage *coverage, bool first) {
    *test = (TestSession){
        .run.driver = {.context = test,
                       .declare = declare,
                       .start = start,
                       .unmute = unmute,
                       .play_frame = play_frame,
                       .press = press},
        .coverage = coverage,
    };
    if (!session_open(&test->session, folder, 0, false)) return false;
    if (!load(test, folder, first)) {
        test_session_close(test);
        return false;
    }
    test->session.withholds_errors = test->session.stops_on_error = true;
    stance_add_trace(test->session.host, on_step, test);
    return true;
}

void test_session_close(TestSession *test) {
    session_close(&test->session);
    recent_steps_free(&test->steps);
    stance_buffer_free(&test->names);
    stance_buffer_free(&test->problem);
}

/* A traceback of one frame only repeats the line that the message starts with. */
static void add_failure(Buffer *why, const char *text) {
    static const char heading[] = "\n  traceback:\n";
    const char *traceback = strstr(text, heading);
    bool repeats =
        traceback && !strchr(traceback + strlen(heading), '\n') &&
        strncmp(traceback + strlen(heading) + strlen("    "), text, strcspn(text, " ")) == 0;
    buffer_add(why, text, repeats ? (size_t)(traceback - text) : strlen(text));
}

bool test_session_run(TestSession *test, const char *path, int index, WindowSearch *search,
                      Buffer *why) {
    test->run.index = index;
    test->run.search = search;
    stance_host *host = test->session.host;
    session_set_silent(&test->session, index != STANCE_NONE); /* a file's prints show once */
    if (test_runner_run(host, &test->run, path) == STANCE_OK) return true;
    const stance_problem_info *fault = stance_host_play_fault(host);
    if (fault) {
        add_failure(why, fault->text);
        buffer_print(why, "\n");
    }
    add_failure(why, stance_error(host));
    if (test->run.is_in_window)
        buffer_print(why, "\n  in window, with the press %d frames late", search->delay);
    recent_steps_describe(&test->steps, fault ? 0 : test->run.suspect, why);
    return false;
}

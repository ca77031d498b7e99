#include "app/session.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "bindings/media_bindings.h"
#include "bindings/storage_bindings.h"
#include "watchdog_timer.h"

void session_report(const char *text) {
    fflush(stdout); /* so that the two streams stay in order when they go to one place */
    fprintf(stderr, "%s\n", text);
}

static void tell(Session *session, stance_level level, const char *text) {
    session_report(text);
    if (session->notice) session->notice(session->notice_context, level, text);
}

static void on_log(void *context, stance_level level, const char *text) {
    Session *session = context;
    if (level == STANCE_PRINT) router_on_print(&session->router, text);
    if (session->silent) return;
    if (level == STANCE_PRINT) {
        fprintf(session->prints_aside ? stderr : stdout, "%s\n", text);
    } else if (level == STANCE_ERROR) {
        session->script_errors++;
        if (!session->withholds_errors) session_report(text);
    } else {
        tell(session, level, text);
    }
}

bool session_say(Session *session, stance_level level, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (level == STANCE_ERROR) session->failed = true;
    tell(session, level, text);
    return false;
}

bool session_open(Session *session, const char *folder, uint64_t seed, bool audible) {
    stance_config config = STANCE_CONFIG_INIT;
    config.context = session;
    config.log = on_log;
    config.seed = seed;
    config.no_watchdog = true;
    *session = (Session){.media = media_create(folder, audible)};
    stance_host *host = session->host = stance_create(&config);
    router_init(&session->router, host);
    session->router.media = session->media;
    if (!host || !session->media || !media_bindings_open(host, session->media) ||
        !input_bindings_open(&session->router) ||
        !game_bindings_open(&session->router, &session->requests) || !storage_bindings_open(host)) {
        session_close(session);
        return session_say(session, STANCE_ERROR, "stance: out of memory");
    }
    stance_tools_play(host, key_exists, key_nearest);
    watchdog_watch(host);
    return true;
}

void session_close(Session *session) {
    watchdog_watch(NULL);
    stance_destroy(session->host);
    if (session->media) media_destroy(session->media);
    router_free(&session->router);
}

bool session_load(Session *session, const char *folder) {
    size_t errors = session->script_errors;
    if (stance_load(session->host, folder) == STANCE_OK) return true;
    if (session->script_errors == errors)
        on_log(session, STANCE_ERROR, stance_error(session->host));
    return false;
}

void session_set_silent(Session *session, bool silent) {
    if (session->silent && !silent) session->requests.count = session->requests.quit = 0;
    session->silent = silent;
    media_mute(session->media, silent);
}

static void share_step(void *context, const stance_step *step) {
    const Session *session = context;
    for (size_t i = 0; i < session->observer_count; i++)
        session->observers[i].observe(session->observers[i].context, step);
}

static void set_trace(Session *session) {
    const Observer *first = session->observers;
    if (session->observer_count == 1) {
        stance_set_trace(session->host, first->observe, first->context);
    } else {
        stance_set_trace(session->host, session->observer_count ? share_step : NULL, session);
    }
}

void session_stop_observing(Session *session, Observe *observe, void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < session->observer_count; i++) {
        Observer observer = session->observers[i];
        if (observer.observe != observe || observer.context != context)
            session->observers[kept++] = observer;
    }
    session->observer_count = kept;
    set_trace(session);
}

void session_observe(Session *session, Observe *observe, void *context) {
    session_stop_observing(session, observe, context);
    assert(session->observer_count < MAX_OBSERVERS);
    session->observers[session->observer_count++] = (Observer){observe, context};
    set_trace(session);
}

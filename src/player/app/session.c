#include "app/session.h"

#include "bindings_support.h"
#include <stdarg.h>
#include <stdio.h>

#include "bindings/input_bindings.h"
#include "bindings/media_bindings.h"
#include "loader/load_hooks.h"
#include "stand_ins/stand_ins.h"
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
    if (level == STANCE_PRINT && session->on_print)
        session->on_print(session->notice_context, text);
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

void session_set_silent(Session *session, bool silent) {
    session->silent = silent;
    media_mute(session->media, silent);
}

bool session_open(Session *session, const char *folder, uint64_t seed, bool audible) {
    stance_config config = STANCE_CONFIG_INIT;
    config.context = session;
    config.log = on_log;
    config.seed = seed;
    config.no_definitions = true;
    config.no_watchdog = HAS_WATCHDOG_TIMER;
    *session = (Session){.media = media_open(audible)};
    stance_host *host = session->host = stance_create(&config);
    if (host) stance_bindings_use_only_c(host);
    InputRouter *router = &session->router;
    router_init(router, host);
    router->media = session->media;
    if (!host || !session->media || !media_bindings_open(host, session->media) ||
        !input_bindings_open(&router->controls) ||
        !game_bindings_open(&router->controls, &router->slot_names, &session->requests) ||
        !storage_bindings_open(host) || !stand_ins_open(host, folder)) {
        session_close(session);
        return session_say(session, STANCE_ERROR, "stance: out of memory");
    }
    stance_host_use_player_keys(host, key_exists, key_nearest);
    watchdog_watch(host);
    return true;
}

void session_close(Session *session) {
    watchdog_forget(session->host);
    stance_destroy(session->host);
    if (session->media) media_close(session->media);
    router_free(&session->router);
    slots_free(&session->slots);
    stance_buffer_free(&session->problem);
}

bool session_load(Session *session, const char *folder) {
    size_t errors = session->script_errors;
    watchdog_watch(session->host);
    if (stance_load(session->host, folder) == STANCE_OK) return true;
    if (session->script_errors == errors)
        on_log(session, STANCE_ERROR, stance_error(session->host));
    return false;
}

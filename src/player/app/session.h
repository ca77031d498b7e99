/* A host with the player's globals, its gate and its watchdog, and where all that it says goes:
 * prints to standard output, the rest to standard error. Every command that runs scripts has one.
 */
#ifndef STANCE_SESSION_H
#define STANCE_SESSION_H

#include "bindings/media.h"
#include "bindings/player_bindings.h"

typedef void Observe(void *context, const stance_step *step);

typedef struct Observer {
    Observe *observe;
    void *context;
} Observer;

enum { MAX_OBSERVERS = 4 };

/* It may not move while it is open. */
typedef struct Session {
    stance_host *host;
    Media *media;
    InputRouter router;
    Requests requests;
    Observer observers[MAX_OBSERVERS];
    size_t observer_count;
    size_t script_errors; /* that the host has logged */
    bool failed;          /* the player has reported an error of its own */
    bool silent;
    bool prints_aside;     /* to standard error, as standard output is for another program */
    bool withholds_errors; /* the scripts' errors are counted, and its owner reports them */

    /* Unless NULL, hears what goes to standard error, but for the scripts' errors: those stand
     * until they are fixed, and stance_tools.h has them. */
    void (*notice)(void *context, stance_level level, const char *text);
    void *notice_context;
} Session;

/* Loads nothing yet. If it fails it says why, and there is nothing to close. */
bool session_open(Session *session, const char *folder, uint64_t seed, bool audible);
void session_close(Session *session);

/* Says why if it fails. */
bool session_load(Session *session, const char *folder);

/* An error makes the exit status 1. Returns false, for the caller that has failed to return. */
bool session_say(Session *session, stance_level level, const char *format, ...) PRINTF_LIKE(3, 4);

/* To standard error alone. */
void session_report(const char *text);

/* While silent, as when records are fed again to catch up, nothing is heard, printed or logged, and
 * what scripts ask of `game` is forgotten. */
void session_set_silent(Session *session, bool silent);

/* The host has one trace; this shares it. With no observer it is off, and costs nothing. */
void session_observe(Session *session, Observe *observe, void *context);
void session_stop_observing(Session *session, Observe *observe, void *context);

#endif

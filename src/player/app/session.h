/* A game with no window: a host with the player's globals, its input router and its slots, and
 * its output: prints to standard output, the rest to standard error. Every command that runs
 * scripts has one, and a process may have many.
 *
 *     session_open, session_load, session_begin, then session_play_frame, and session_close
 *
 * By itself it touches none of the user's data: slots, `storage` and settings are in memory. */
#ifndef STANCE_SESSION_H
#define STANCE_SESSION_H

#include "bindings/game_bindings.h"
#include "input/action_map.h"
#include "replay/input_router.h"

/* Must not be moved in memory while open. */
typedef struct Session {
    stance_host *host;
    Media *media;
    InputRouter router;
    Requests requests;
    Slots slots;

    /* For its owner to set. */
    bool stops_on_error;   /* delay loads during an error, since a load would hide it */
    bool prints_aside;     /* print to standard error, as another program reads stdout */
    bool withholds_errors; /* count and store errors, for the owner to report */
    /* Optional. Called with each message to standard error, except script errors, which the host
     * keeps until they are fixed. */
    void (*notice)(void *context, stance_level level, const char *text);
    /* Optional. Called with every print, even while silent. */
    void (*on_print)(void *context, const char *text);
    void *notice_context; /* passed to both callbacks */

    size_t script_errors; /* that the host has logged while not silent */
    bool failed;          /* the player has reported an error of its own */
    Buffer problem;       /* why the last frame or one of its saves or loads failed; else empty */
    bool silent;
    bool draw_changed_storage;
    uint64_t draws;
} Session;

/* Loads nothing yet. If it fails it reports the error, and there is nothing to close. */
bool session_open(Session *session, const char *folder, uint64_t seed, bool audible);
void session_close(Session *session);

/* Reports the error if it fails. */
bool session_load(Session *session, const char *folder);

/* ---- Playing -------------------------------------------------------------------------------- */

bool session_has_main(const Session *session);

/* Spawns `main`. If it fails, see stance_error. */
bool session_begin(Session *session);

/* Plays a frame for any caller (live play, input files, tests, exploring, rewinds): dispatches the
 * records of `input`, updates, and then does the saves and loads that scripts requested. False if
 * the host rejected the update. A failed callback does not count: see stance_host_play_fault. */
bool session_play_frame(Session *session, Reader input, int64_t ticks);

/* Only the last part of a frame: the requested saves and loads. */
void session_serve_requests(Session *session);

/* Runs the draw callbacks on a fresh canvas, which the caller ends. False if there is no canvas to
 * draw on; see canvas_error. */
bool session_draw(Session *session);

/* Adds the whole current state to `snapshot`: the game, `storage`, slots in memory, what is held
 * down, requests and looping sounds. Any session of this process over the same game can restore it.
 * If these two fail, see stance_error. */
bool session_snapshot(Session *session, Buffer *snapshot);
bool session_restore(Session *session, const void *snapshot, size_t size);

/* ---- Messages------------------------------------------------------------------------------- */

/* An error makes the exit status 1. Always returns false, so that a failing caller can return
 * it. */
bool session_say(Session *session, stance_level level, const char *format, ...) PRINTF_LIKE(3, 4);

/* To standard error alone. */
void session_report(const char *text);

/* While silent, as when frames are played again to catch up, there is no sound, printing or
 * logging. */
void session_set_silent(Session *session, bool silent);

#endif

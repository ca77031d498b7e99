/* The last minutes of a game, for rewinding and replaying. It sees the game only through the
 * callbacks of TimelineGame, so it serves the player and a C game alike.
 *
 * The game is in the present until a seek moves it into the past, which is called "away". While
 * away, frames use the recorded input. The recorded history is unchanged until the user takes over:
 * frames replayed by edited code go into a branch, which is compared with that history. */
#ifndef STANCE_TIMELINE_H
#define STANCE_TIMELINE_H

#include "timeline/difference.h"
#include "timeline/press_band.h"

#define TIMELINE_MEMORY ((size_t)128 << 20)

enum { TIMELINE_SECONDS = 120, SEEK_CACHE_SIZE = 4 };

/* Each callback gets `context`. Snapshots, inputs and changes are the game's own bytes. While
 * timeline_is_catching_up, the game should make no sound and print nothing. */
typedef struct TimelineGame {
    void *context;
    int64_t frame_ticks; /* the length of a frame; it may be changed at any time */

    /* `save` adds at least a byte to `snapshot`. On failure, both write the reason to `why`. */
    bool (*save)(void *context, Buffer *snapshot, Buffer *why);
    bool (*restore)(void *context, const void *snapshot, size_t size, Buffer *why);
    /* Plays a frame of the past. */
    void (*step)(void *context, const void *input, size_t size);

    /* ---- The rest may be NULL ---- */

    /* For timeline_frame in the present: plays a frame, and calls timeline_add_frame. */
    void (*play_live)(void *context);
    /* Applies a change that was passed to timeline_apply. */
    void (*apply)(void *context, const void *change, size_t size);
    /* Whether an error has stopped play. */
    bool (*has_failed)(void *context);
    /* Whether to keep a history at all. It is asked on opening and after each edit. */
    bool (*wants_history)(void *context);
    /* Called before the first restore, and when a moment has become the present again. `is_present`
     * is true if that is the very moment that was left. There the game may call timeline_apply. */
    void (*leave_present)(void *context);
    void (*take_over)(void *context, bool is_present);
    /* Moves the press in inputs[frame] by some frames, for timeline_press_band. Without it, each
     * input is taken to be the whole state of the buttons. */
    void (*shift_press)(void *context, Buffer *inputs, size_t count, size_t frame, int by);
} TimelineGame;

/* Must not be moved while open. All zeroes is a closed timeline. */
typedef struct Timeline {
    TimelineGame game;
    size_t max_memory;
    int64_t moment; /* where the game is; during a frame, that frame's number */
    Buffer trouble; /* why the last save or restore failed; else empty */

    History played;     /* empty if no history is kept */
    FrameLog pending;   /* all that has happened since the last frame ended */
    int64_t spacing;    /* in frames, between keyframes */
    int64_t fresh_from; /* frames from here on were played by the current code */
    StringTable descriptions;
    DescriptionCache description_cache;
    ObservationBudget budget;

    bool away, catching_up;
    Keyframe seek_end; /* where the last seek ended */
    History branch;
    Difference difference;
    Keyframe seek_cache[SEEK_CACHE_SIZE]; /* cached by a seek, to speed up stepping back */
    PressBand band;
} Timeline;

void timeline_open(Timeline *timeline, const TimelineGame *game, size_t max_memory);
void timeline_close(Timeline *timeline);

/* ---- Following the present ------------------------------------------------------------------ */

/* Call it after each live frame. A frame with a press is marked on the bar. */
void timeline_add_frame(Timeline *timeline, const void *input, size_t size, bool has_press);

/* Takes a snapshot now, for when the game has changed in a way that its input does not capture. */
void timeline_add_keyframe(Timeline *timeline);

/* Applies a manual change between frames, and records it. While away, it takes over first. */
void timeline_apply(Timeline *timeline, const void *change, size_t size);

/* Call it after each reload, and once the game has started. While away, it starts a branch at the
 * origin. */
void timeline_after_edit(Timeline *timeline);

/* Call these for each step, and for each print outside a draw. `context` is the Timeline. */
void timeline_on_step(void *context, const stance_step *step);
void timeline_on_print(Timeline *timeline, int64_t ticks, uint64_t entity, const char *machine,
                       const char *text);

/* False once this frame has enough steps, so that the owner can stop tracing until the next
 * frame. */
bool timeline_wants_steps(const Timeline *timeline);

/* ---- Queries -------------------------------------------------------------------------------- */

static inline bool timeline_is_kept(const Timeline *timeline) {
    return !history_is_empty(&timeline->played);
}

/* Whether the game is being restored, or playing a frame that a seek passes through. */
static inline bool timeline_is_catching_up(const Timeline *timeline) {
    return timeline->catching_up;
}

/* The moments that a seek can reach. They are the same if there is nothing to go back to. */
int64_t timeline_first(const Timeline *timeline);
int64_t timeline_end(const Timeline *timeline);

/* While away: the moment from which the game replays after an edit. */
int64_t timeline_origin(const Timeline *timeline);

/* The moments that new code has played. False if it has played none. */
bool timeline_branch(const Timeline *timeline, int64_t *first, int64_t *end);

/* Whether something was pressed in a frame that was played. */
bool timeline_has_press(const Timeline *timeline, int64_t frame);

double timeline_frame_seconds(const Timeline *timeline);
size_t timeline_memory(const Timeline *timeline);

/* ---- Moving --------------------------------------------------------------------------------- */

/* Plays a live or recorded frame. False if the game is away and can go no further. */
bool timeline_frame(Timeline *timeline);

/* Goes to a moment with the game muted, or as far as the first error. False if it has spent
 * `seconds` of real time, and must be called again to get there. */
bool timeline_seek(Timeline *timeline, int64_t moment, double seconds);

/* While away: goes back to the origin. */
void timeline_again(Timeline *timeline);

/* Makes this moment the present, and drops what came after it. */
void timeline_take_over(Timeline *timeline);

/* Goes back to the present as it was played, and drops any branch. */
void timeline_return(Timeline *timeline);

/* Finds the frames, `first` to `last`, in which the press of `frame` would have led to the same
 * states, and leaves the game where it was. False if it has spent `seconds` of real time: it then
 * gives the band so far, and goes on when called again. */
bool timeline_press_band(Timeline *timeline, int64_t frame, double seconds, int64_t *first,
                         int64_t *last);

#endif

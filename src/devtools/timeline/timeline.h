/* The last minutes of a game, to go back to and play again. It sees the game only through the
 * callbacks of TimelineGame, so it serves the player and a C game alike.
 *
 * The game is in the present until a seek takes it away. While it is away, frames take their input
 * from what was played. What was played stays as it was until the user takes over: frames that
 * edited code plays again go into a branch, which is compared with it. */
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

    /* Adds at least a byte to `snapshot`. These two say `why` if they fail. */
    bool (*save)(void *context, Buffer *snapshot, Buffer *why);
    bool (*restore)(void *context, const void *snapshot, size_t size, Buffer *why);
    /* Plays a frame of the past. */
    void (*step)(void *context, const void *input, size_t size);

    /* ---- The rest may be NULL ---- */

    /* For timeline_frame in the present: plays a frame, and calls timeline_add_frame. */
    void (*play_live)(void *context);
    /* Makes a change that timeline_apply was given. */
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

/* It may not move while it is open. All zeroes is a closed one. */
typedef struct Timeline {
    TimelineGame game;
    size_t max_memory;
    int64_t moment; /* where the game is; during a frame, that frame's number */
    Buffer trouble; /* why the last snapshot could not be taken or opened; else empty */

    History played;     /* empty if no history is kept */
    FrameLog pending;   /* all that has happened since the last frame ended */
    int64_t spacing;    /* in frames, between keyframes */
    int64_t fresh_from; /* the code now loaded played all from this moment on */
    StringTable descriptions;
    DescriptionCache description_cache;
    ObservationBudget budget;

    bool away, catching_up;
    Keyframe seek_end; /* where the last seek ended */
    History branch;
    Difference difference;
    Keyframe seek_cache[SEEK_CACHE_SIZE]; /* left by a seek, so that the next step back is short */
    PressBand band;
} Timeline;

void timeline_open(Timeline *timeline, const TimelineGame *game, size_t max_memory);
void timeline_close(Timeline *timeline);

/* ---- Following the present ------------------------------------------------------------------ */

/* Call it after each live frame. A frame with a press is marked on the bar. */
void timeline_add_frame(Timeline *timeline, const void *input, size_t size, bool has_press);

/* Takes a snapshot now, for when the game has changed in a way that no input tells of. */
void timeline_add_keyframe(Timeline *timeline);

/* Makes a change by hand between frames, and remembers it. While away, it takes over first. */
void timeline_apply(Timeline *timeline, const void *change, size_t size);

/* Call it after each reload, and once the game has started. While away, it starts a branch at the
 * origin. */
void timeline_after_edit(Timeline *timeline);

/* Tell it of each step, and of each print outside a draw. `context` is the Timeline. */
void timeline_on_step(void *context, const stance_step *step);
void timeline_on_print(Timeline *timeline, int64_t ticks, uint64_t entity, const char *machine,
                       const char *text);

/* False once it has enough steps of this frame, so that its owner may stop tracing until the next.
 */
bool timeline_wants_steps(const Timeline *timeline);

/* ---- Looking -------------------------------------------------------------------------------- */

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

/* While away: the moment from which an edit plays again. */
int64_t timeline_origin(const Timeline *timeline);

/* The moments that new code has played. False if it has played none. */
bool timeline_branch(const Timeline *timeline, int64_t *first, int64_t *end);

/* Whether something was pressed in a frame that was played. */
bool timeline_has_press(const Timeline *timeline, int64_t frame);

double timeline_frame_seconds(const Timeline *timeline);
size_t timeline_memory(const Timeline *timeline);

/* ---- Moving --------------------------------------------------------------------------------- */

/* Plays a frame, live or of the past. False if the game is away and can go no further. */
bool timeline_frame(Timeline *timeline);

/* Goes to a moment in silence, or as far as the first error. False if it has spent `seconds` of
 * real time, and must be called again to get there. */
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

#include "explore/shrink.h"

enum {
    TRIED_AT_ONCE = 4, /* not the number of cores, which must not change the result */
    SHORTEST_CUT = 4,  /* frames */
    START_COST = 200   /* the cost of loading the scripts, in frames */
};

typedef enum CutKind { CUT_FRAMES, CUT_PRESSES, CUT_ACTIONS } CutKind;

typedef struct Shrinker {
    Workers *workers;
    InputTrack *track;
    InputTest *test;
    const void *context;
    uint64_t spent, max_frames;
    InputTrack tries[TRIED_AT_ONCE];
    bool passed[TRIED_AT_ONCE];
} Shrinker;

static void cut_frames(InputTrack *track, size_t first, size_t count) {
    if (count > track->count - first) count = track->count - first;
    track->count -= count;
    memmove(track->items + first, track->items + first + count,
            (track->count - first) * sizeof(HeldActions));
}

/* Presses are numbered in the order that they go down. */
static void cut_presses(InputTrack *track, size_t first, size_t count) {
    HeldActions before = 0, dropped = 0;
    size_t number = 0;
    for (size_t frame = 0; frame < track->count; frame++) {
        HeldActions held = track->items[frame];
        dropped &= held;
        for (HeldActions pressed = held & ~before & ~SAVE_MARK; pressed;
             pressed &= pressed - 1, number++)
            if (number >= first && number < first + count) dropped |= actions_first(pressed);
        before = held;
        track->items[frame] &= ~dropped;
    }
}

static HeldActions actions_used(const InputTrack *track) {
    HeldActions used = 0;
    for (size_t frame = 0; frame < track->count; frame++) used |= track->items[frame];
    return used & ~SAVE_MARK;
}

/* `first` and `count` index only the actions that the input uses. */
static void cut_actions(InputTrack *track, size_t first, size_t count) {
    HeldActions dropped = 0;
    size_t number = 0;
    for (HeldActions left = actions_used(track); left; left &= left - 1, number++)
        if (number >= first && number < first + count) dropped |= actions_first(left);
    for (size_t frame = 0; frame < track->count; frame++) track->items[frame] &= ~dropped;
}

static void (*const cuts[])(InputTrack *track, size_t first, size_t count) = {
    [CUT_FRAMES] = cut_frames, [CUT_PRESSES] = cut_presses, [CUT_ACTIONS] = cut_actions};

static size_t length_of(const InputTrack *track, CutKind kind) {
    if (kind == CUT_ACTIONS) return actions_count(actions_used(track));
    return kind == CUT_FRAMES ? track->count : track_count_presses(track);
}

static void run_try(void *context, size_t index, Playtest *game) {
    Shrinker *shrinker = context;
    shrinker->passed[index] = shrinker->test(shrinker->context, game, &shrinker->tries[index]);
}

static bool may_go_on(const Shrinker *shrinker) {
    return shrinker->spent < shrinker->max_frames && !workers_must_stop(shrinker->workers);
}

/* Slides a cut of one size along the input. Returns whether any cut was kept. */
static bool sweep(Shrinker *shrinker, CutKind kind, size_t size) {
    /* A detour of a few presses, such as there and back, can start anywhere. */
    size_t stride = kind == CUT_PRESSES && size <= 4 ? 1 : size;
    bool has_shrunk = false;
    for (size_t at = 0, length;
         at < (length = length_of(shrinker->track, kind)) && may_go_on(shrinker);) {
        size_t count = 0;
        for (; count < TRIED_AT_ONCE && at + count * stride < length; count++) {
            InputTrack *try = &shrinker->tries[count];
            track_copy(try, shrinker->track);
            cuts[kind](try, at + count * stride, size);
            shrinker->passed[count] = false;
            shrinker->spent += try->count + START_COST;
        }
        workers_run(shrinker->workers, count, run_try, shrinker);
        size_t first = 0;
        while (first < count && !shrinker->passed[first]) first++;
        at += first * stride;
        if (first == count) continue;
        track_copy(shrinker->track, &shrinker->tries[first]);
        has_shrunk = true;
    }
    return has_shrunk;
}

static bool sweep_all_sizes(Shrinker *shrinker, CutKind kind, size_t smallest) {
    size_t size = smallest;
    while (size < length_of(shrinker->track, kind)) size *= 2;
    bool has_shrunk = false;
    for (; size >= smallest; size /= 2) has_shrunk |= sweep(shrinker, kind, size);
    return has_shrunk;
}

void shrink(Workers *workers, InputTrack *track, InputTest *test, const void *context,
            uint64_t max_frames) {
    Shrinker shrinker = {.workers = workers,
                         .track = track,
                         .test = test,
                         .context = context,
                         .max_frames = max_frames};
    sweep(&shrinker, CUT_ACTIONS, 1);
    /* Long stretches go first, since that makes every later try cheaper. */
    sweep_all_sizes(&shrinker, CUT_FRAMES, SHORTEST_CUT + track->count / 32);
    while (sweep_all_sizes(&shrinker, CUT_PRESSES, 1) ||
           sweep_all_sizes(&shrinker, CUT_FRAMES, SHORTEST_CUT))
        continue;
    for (size_t i = 0; i < TRIED_AT_ONCE; i++) LIST_FREE(NULL, shrinker.tries[i]);
}

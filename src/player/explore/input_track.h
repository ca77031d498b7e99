/* What a playtester does: which actions it holds in each frame. */
#ifndef STANCE_INPUT_TRACK_H
#define STANCE_INPUT_TRACK_H

#include "append.h"
#include "game_conf.h"

enum { MAX_EXPLORED_ACTIONS = 63, EXPLORED_FRAMES_PER_SECOND = 60 };

/* A bit for each action. */
typedef uint64_t HeldActions;

/* The top bit is not an action. It marks the frame before which the game is saved and loaded. */
#define SAVE_MARK ((HeldActions)1 << MAX_EXPLORED_ACTIONS)

/* The lowest bit alone. */
static inline HeldActions actions_first(HeldActions actions) {
    return actions & ~(actions - 1);
}

static inline size_t actions_count(HeldActions actions) {
    size_t count = 0;
    for (; actions; actions &= actions - 1) count++;
    return count;
}

typedef LIST(HeldActions) InputTrack;

/* The actions that may be pressed, as an input file names them: "jump", "2:jump". */
typedef struct ActionNames {
    Buffer names[MAX_EXPLORED_ACTIONS];
    int count;
} ActionNames;

/* Skips the actions that conf.lua ignores. False if there are too many. */
bool action_names_read(ActionNames *actions, const stance_conf *conf);
void action_names_free(ActionNames *actions);

void track_add(InputTrack *track, const HeldActions *frames, size_t count);
void track_copy(InputTrack *copy, const InputTrack *track);

/* The actions newly pressed in a frame. */
static inline HeldActions track_pressed_at(const InputTrack *track, size_t frame) {
    return track->items[frame] & ~SAVE_MARK & ~(frame ? track->items[frame - 1] : 0);
}

size_t track_count_presses(const InputTrack *track);

/* Adds the lines of an input file. Within a frame, releases come first. */
void track_print(const InputTrack *track, const ActionNames *actions, Buffer *text);

#endif

#include "explore/input_track.h"

static bool is_left_alone(const stance_conf *conf, const char *action, const char *full_name) {
    for (size_t i = 0; i < conf->unexplored_action_count; i++) {
        const char *hint = conf->unexplored_actions[i];
        if (strcmp(hint, action) == 0 || strcmp(hint, full_name) == 0) return true;
    }
    return false;
}

bool action_names_read(ActionNames *actions, const stance_conf *conf) {
    for (size_t i = 0; i < conf->binding_count; i++) {
        if (actions->count == MAX_EXPLORED_ACTIONS) return false;
        const stance_binding *binding = &conf->bindings[i];
        Buffer *name = &actions->names[actions->count];
        if (binding->player) buffer_print(name, "%d:", binding->player);
        buffer_print(name, "%s", binding->action);
        if (is_left_alone(conf, binding->action, buffer_text(name)))
            stance_buffer_free(name);
        else
            actions->count++;
    }
    return true;
}

void action_names_free(ActionNames *actions) {
    while (actions->count) stance_buffer_free(&actions->names[--actions->count]);
}

void track_add(InputTrack *track, const HeldActions *frames, size_t count) {
    if (count == 0) return;
    require_memory(LIST_RESERVE(NULL, *track, track->count + count));
    memcpy(track->items + track->count, frames, count * sizeof *frames);
    track->count += count;
}

void track_copy(InputTrack *copy, const InputTrack *track) {
    copy->count = 0;
    track_add(copy, track->items, track->count);
}

size_t track_count_presses(const InputTrack *track) {
    size_t count = 0;
    for (size_t frame = 0; frame < track->count; frame++)
        count += actions_count(track_pressed_at(track, frame));
    return count;
}

static void print_lines(size_t frame, const char *verb, HeldActions changed,
                        const ActionNames *actions, Buffer *text) {
    /* Rounded down, since a line takes effect in the first frame that starts at or after it. */
    size_t milliseconds = (size_t)((uint64_t)frame * 1000 / EXPLORED_FRAMES_PER_SECOND);
    for (int i = 0; i < actions->count; i++)
        if (changed >> i & 1)
            buffer_print(text, "%zu.%03zu %s %s\n", milliseconds / 1000, milliseconds % 1000, verb,
                         actions->names[i].bytes);
}

void track_print(const InputTrack *track, const ActionNames *actions, Buffer *text) {
    for (size_t frame = 0; frame < track->count; frame++) {
        HeldActions before = frame ? track->items[frame - 1] : 0;
        print_lines(frame, "release", before & ~track->items[frame], actions, text);
        print_lines(frame, "press", track_pressed_at(track, frame), actions, text);
    }
}

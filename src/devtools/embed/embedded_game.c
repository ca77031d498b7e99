#include "embed/embedded_game.h"

#include <math.h>

#include "ticks.h"

/* ---- Snapshots: the host's save with its size, and then the game's own bytes ---------------- */

static bool save(void *context, Buffer *snapshot, Buffer *why) {
    const EmbeddedGame *game = context;
    const void *bytes;
    size_t size;
    if (stance_save(game->host, &bytes, &size) != STANCE_OK) {
        buffer_print(why, "%s", stance_error(game->host));
        return false;
    }
    buffer_add_varint(snapshot, size);
    buffer_add(snapshot, bytes, size);
    bytes = game->config.save(game->config.context, &size);
    if (bytes) buffer_add(snapshot, bytes, size);
    if (!bytes) buffer_print(why, "the game's save callback failed");
    return bytes != NULL;
}

static const void *aligned_copy(EmbeddedGame *game, const void *bytes, size_t size) {
    game->aligned.size = 0;
    buffer_add(&game->aligned, bytes, size);
    return buffer_text(&game->aligned);
}

static bool restore_own(EmbeddedGame *game, const void *bytes, size_t size) {
    return game->config.restore(game->config.context, aligned_copy(game, bytes, size), size);
}

static bool restore_both(EmbeddedGame *game, Reader snapshot, Buffer *why) {
    size_t size = 0;
    const char *host_save = stance_read_text(&snapshot, &size);
    if (!restore_own(game, snapshot.at, reader_left(&snapshot))) {
        buffer_print(why, "the game's restore callback failed");
        return false;
    }
    stance_mute_log(game->host, true);
    bool restored = stance_restore(game->host, host_save, size) == STANCE_OK;
    stance_mute_log(game->host, false);
    if (!restored) buffer_print(why, "%s", stance_error(game->host));
    return restored;
}

/* If the host's save fails to load, the game's own state is rolled back. The host is then restored
 * too, since the game may have moved the structs that `user` points to. */
static bool restore(void *context, const void *snapshot, size_t size, Buffer *why) {
    EmbeddedGame *game = context;
    Buffer before = {0};
    size_t own_size = 0;
    const void *own = game->config.save(game->config.context, &own_size);
    if (own) buffer_add(&before, own, own_size);
    bool restored = restore_both(game, reader_over(snapshot, size), why);
    const void *bytes;
    if (!restored && own && restore_own(game, before.bytes, before.size) &&
        stance_save(game->host, &bytes, &size) == STANCE_OK)
        stance_restore(game->host, aligned_copy(game, bytes, size), size);
    stance_buffer_free(&before);
    return restored;
}

static void step(void *context, const void *input, size_t size) {
    EmbeddedGame *game = context;
    stance_mute_log(game->host, timeline_is_catching_up(&game->timeline));
    game->config.step(game->config.context, aligned_copy(game, input, size));
    stance_mute_log(game->host, false);
}

/* ---- Debug commands, as the timeline's changes ---------------------------------------------- */

static void apply_change(void *context, const void *change, size_t size) {
    const EmbeddedGame *game = context;
    Reader reader = reader_over(change, size);
    DebugCommand command = {.kind = (DebugCommandKind)read_uint(&reader)};
    command.entity = read_uint(&reader);
    command.size = (size_t)read_uint(&reader);
    command.text = stance_read_bytes(&reader, command.size + 1);
    command.value = (const char *)reader.at;
    stance_mute_log(game->host, timeline_is_catching_up(&game->timeline));
    debug_command_apply(game->host, &command);
    stance_mute_log(game->host, false);
}

void embedded_game_apply(void *context, const DebugCommand *command) {
    EmbeddedGame *game = context;
    Buffer change = {0};
    buffer_add_varint(&change, command->kind);
    buffer_add_varint(&change, command->entity);
    buffer_add_varint(&change, command->size);
    buffer_add(&change, command->text, command->size + 1);
    buffer_add(&change, command->value, strlen(command->value) + 1);
    timeline_apply(&game->timeline, change.bytes, change.size);
    stance_buffer_free(&change);
}

/* ---- Live frames ---------------------------------------------------------------------------- */

const stance_problem_info *embedded_game_failure(void *context) {
    const EmbeddedGame *game = context;
    return game->played_past_error ? NULL : stance_entity_problem(game->host, 0);
}

static bool has_failed(void *context) {
    return embedded_game_failure(context) != NULL;
}

/* Stops tracing once the timeline has enough steps of this frame, which saves time in a crowd. */
static void on_step(void *context, const stance_step *step) {
    EmbeddedGame *game = context;
    timeline_on_step(&game->timeline, step);
    if (game->is_in_live_frame && !timeline_wants_steps(&game->timeline))
        stance_remove_trace(game->host, on_step, game);
}

static void trace_steps(EmbeddedGame *game) {
    if (game->config.save) stance_add_trace(game->host, on_step, game);
}

void embedded_game_open_timeline(EmbeddedGame *game) {
    TimelineGame callbacks = {.context = game,
                              .frame_ticks = TICKS_PER_SECOND / 60,
                              .save = game->config.save ? save : NULL,
                              .restore = restore,
                              .step = step,
                              .apply = apply_change,
                              .has_failed = has_failed};
    timeline_open(&game->timeline, &callbacks, TIMELINE_MEMORY);
    trace_steps(game);
}

void embedded_game_free(EmbeddedGame *game) {
    stance_remove_trace(game->host, on_step, game);
    timeline_close(&game->timeline);
    stance_buffer_free(&game->input);
    stance_buffer_free(&game->last_input);
    stance_buffer_free(&game->aligned);
}

void embedded_game_begin_frame(EmbeddedGame *game) {
    Buffer reused = game->last_input;
    game->last_input = game->input;
    game->input = reused;
    game->input.size = 0;
    buffer_add(&game->input, game->config.input, game->config.input_size);
    game->is_in_live_frame = true;
    game->frame_began = stance_time(game->host);
    game->played_past_error = stance_entity_problem(game->host, 0) != NULL;
}

/* The input is opaque, so any byte that changes to a non-zero value counts as a press. Input that
 * changes every frame, such as a stick's, counts only when it starts changing. */
static bool find_press(EmbeddedGame *game) {
    const Buffer *now = &game->input, *before = &game->last_input;
    bool is_press = false, was_steady = game->input_was_steady;
    game->input_was_steady = true;
    for (size_t i = 0; i < now->size && i < before->size; i++) {
        if (now->bytes[i] == before->bytes[i]) continue;
        game->input_was_steady = false;
        is_press |= now->bytes[i] != 0;
    }
    return is_press && was_steady;
}

/* Updates the frame length, a running mean of the game's. Returns true if the clock jumped
 * instead. */
static bool follow_frame_length(Timeline *timeline, double seconds) {
    enum { SMOOTHING = 16, JUMP_FRAMES = 8, LONGEST_SECONDS = 60 };
    if (seconds <= 0) return seconds < 0;
    double longest = timeline->moment ? JUMP_FRAMES * timeline_frame_seconds(timeline) : INFINITY;
    int64_t ticks = (int64_t)(fmin(seconds, fmin(longest, LONGEST_SECONDS)) * TICKS_PER_SECOND);
    int64_t error = ticks - timeline->game.frame_ticks;
    timeline->game.frame_ticks += timeline->moment ? error / SMOOTHING : error;
    return seconds > longest;
}

void embedded_game_end_frame(EmbeddedGame *game) {
    Timeline *timeline = &game->timeline;
    bool has_jumped = follow_frame_length(timeline, stance_time(game->host) - game->frame_began);
    game->is_in_live_frame = false;
    trace_steps(game);
    timeline_add_frame(timeline, game->input.bytes, game->input.size, find_press(game));
    /* The game has restarted or loaded a save, perhaps outside its step. */
    if (has_jumped) timeline_add_keyframe(timeline);
}

#include "explore/confirm.h"

#include "explore/shrink.h"

/* Shrinking budgets, in frames. A runaway loop takes a second on each try, and a win need not be
 * the shortest. */
enum { ERROR_EFFORT = 500000, RUNAWAY_EFFORT = 4000, GOAL_EFFORT = 40000 };

static void add_length(Buffer *text, const InputTrack *track) {
    size_t presses = track_count_presses(track);
    add_moment(text, track->count);
    buffer_print(text, ", after %zu press%s", presses, presses == 1 ? "" : "es");
}

static bool shows_error(const void *context, Playtest *game, InputTrack *track) {
    const ScriptError *error = context;
    size_t frames = 0;
    bool goes_on = playtest_start(game) && (!error->in_draw || playtest_draw(game));
    while (goes_on && frames < track->count)
        goes_on = playtest_frame(game, track->items[frames++]) &&
                  (!error->in_draw || playtest_draw(game));
    track->count = frames;
    return game->error.key == error->key;
}

bool confirm_error(Workers *workers, Findings *findings, const ScriptError *error,
                   InputTrack *track) {
    Playtest *game = workers->games;
    if (!findings_should_confirm(findings, error->key) || !shows_error(error, game, track))
        return false;
    ScriptError seen = game->error;
    shrink(workers, track, shows_error, error, error->is_runaway ? RUNAWAY_EFFORT : ERROR_EFFORT);
    /* Get the message again, since it may quote a value that shrinking has changed. */
    if (!error->is_runaway && shows_error(error, game, track)) seen = game->error;
    Buffer text = {0};
    buffer_print(&text, "An error%s at ", error->in_draw ? " in drawing" : "");
    add_length(&text, track);
    buffer_print(&text, ": %s", seen.text);
    findings_report(findings, FINDING_ERROR, error->key, track, buffer_text(&text));
    stance_buffer_free(&text);
    return true;
}

static bool shows_goal(const void *context, Playtest *game, InputTrack *track) {
    (void)context;
    size_t frames = 0;
    bool goes_on = playtest_start(game);
    while (goes_on && !game->has_reached_goal && frames < track->count)
        goes_on = playtest_frame(game, track->items[frames++]);
    track->count = frames;
    return game->has_reached_goal;
}

bool confirm_goal(Workers *workers, Findings *findings, const char *goal, InputTrack *track) {
    enum { GOAL_KEY = 1 };
    if (!findings_should_confirm(findings, GOAL_KEY) || !shows_goal(NULL, workers->games, track))
        return false;
    shrink(workers, track, shows_goal, NULL, GOAL_EFFORT);
    Buffer text = {0};
    buffer_print(&text, "The goal, %s, is reached at ", goal);
    add_length(&text, track);
    buffer_print(&text, ".");
    findings_report(findings, FINDING_GOAL, GOAL_KEY, track, buffer_text(&text));
    stance_buffer_free(&text);
    return true;
}

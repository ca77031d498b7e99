#include "debugger/debugger.h"

#include "system.h"

/* Every entity gets each press, so in a crowd one press could flush the whole history. */
enum { MAX_UNHEARD_INPUTS = 100 };

/* While no inspector shows, steps are paid for from a budget, and the trace is off once that is
 * spent. The budget covers 50 steps a frame, and the unused part accumulates up to a burst of
 * 5,000. */
enum {
    SKIPPED_STEP_COST = 1,
    KEPT_STEP_COST = 8,
    BUDGET_A_FRAME = 50 * KEPT_STEP_COST,
    FULL_BUDGET = 5000 * KEPT_STEP_COST
};

static void apply_command(void *context, const DebugCommand *command) {
    Debugger *debugger = context;
    if (debugger->status.not_started) return;
    playback_settle(&debugger->playback);
    debugger->setup.apply(debugger->setup.context, command);
}

void debugger_open(Debugger *debugger, DebuggerSetup setup) {
    *debugger = (Debugger){.setup = setup,
                           .game = {.host = setup.host,
                                    .read_only = setup.read_only,
                                    .apply = apply_command,
                                    .context = debugger},
                           .branch_first = -1,
                           .step_budget = FULL_BUDGET};
    playback_init(&debugger->playback, setup.timeline);
    debugger_record_steps(debugger, true);
}

void debugger_close(Debugger *debugger) {
    debugger_record_steps(debugger, false);
    step_history_free(&debugger->game.steps);
    message_log_free(&debugger->game.messages);
    LIST_FREE(NULL, debugger->inspectors);
}

void debugger_add_message(Debugger *debugger, stance_level level, const char *text) {
    message_log_add(&debugger->game.messages, level, text, stance_system_clock());
    debugger->changed = true;
}

/* ---- Steps ---------------------------------------------------------------------------------- */

/* A rewind keeps the later steps in the history, since the user may seek forward again. They are
 * dropped once edited code, or the user, plays those frames differently. */
static void drop_rewritten_steps(Debugger *debugger) {
    int64_t *from = &debugger->playback.rewritten_from, first = -1, end = 0;
    if (debugger->setup.timeline->away && timeline_branch(debugger->setup.timeline, &first, &end) &&
        (first != debugger->branch_first || end < debugger->branch_end) && first < *from)
        *from = first;
    debugger->branch_first = first;
    debugger->branch_end = end;
    if (*from == INT64_MAX) return;
    step_history_drop_from(&debugger->game.steps, *from);
    for (size_t i = 0; i < debugger->inspectors.count; i++)
        inspector_drop_steps_from(debugger->inspectors.items[i], *from);
    if (debugger->logged_to > *from) debugger->logged_to = *from;
    *from = INT64_MAX;
}

static bool is_seeking(const Timeline *timeline) {
    return timeline->away && timeline_is_catching_up(timeline);
}

static bool is_picked(const Debugger *debugger, uint64_t number) {
    for (size_t i = 0; i < debugger->inspectors.count; i++)
        if (debugger->inspectors.items[i]->number == number) return true;
    return false;
}

static bool is_worth_keeping(Debugger *debugger, const stance_step *step) {
    const Timeline *timeline = debugger->setup.timeline;
    if (timeline->moment < debugger->logged_to) return false;
    if (is_seeking(timeline) && timeline->moment >= timeline_end(timeline)) return false;
    bool is_unheard = step->outcome == STANCE_OUTCOME_NO_RULE && step->rule_count == 0;
    return !is_unheard || !is_input(step->event) ||
           ++debugger->unheard_inputs <= MAX_UNHEARD_INPUTS || is_picked(debugger, step->number);
}

static void update_trace(Debugger *debugger);

static void spend_budget(Debugger *debugger, int cost, double time) {
    debugger->step_budget -= cost;
    if (debugger->step_budget > 0) return;
    debugger->game.lacks_steps = true;
    debugger->game.lacks_steps_until = time;
    update_trace(debugger);
}

static void on_step(void *context, const stance_step *step) {
    Debugger *debugger = context;
    const Timeline *timeline = debugger->setup.timeline;
    drop_rewritten_steps(debugger);
    bool is_kept = is_worth_keeping(debugger, step);
    if (is_kept)
        step_history_add(&debugger->game.steps, debugger->setup.host, step, timeline->moment);
    if (debugger->inspectors.count == 0 && !is_seeking(timeline))
        spend_budget(debugger, is_kept ? KEPT_STEP_COST : SKIPPED_STEP_COST, step->time);
    /* Breakpoints must not interrupt a seek. */
    for (size_t i = 0; i < debugger->inspectors.count && !is_seeking(timeline); i++)
        breakpoints_check_step(&debugger->inspectors.items[i]->breakpoints, step);
}

static void update_trace(Debugger *debugger) {
    bool wanted =
        debugger->is_recording && (debugger->step_budget > 0 || debugger->inspectors.count);
    if (wanted == debugger->is_traced) return;
    debugger->is_traced =
        wanted && stance_add_trace(debugger->setup.host, on_step, debugger) == STANCE_OK;
    if (!wanted) stance_remove_trace(debugger->setup.host, on_step, debugger);
}

void debugger_record_steps(Debugger *debugger, bool on) {
    debugger->is_recording = on;
    update_trace(debugger);
}

/* ---- The profile ---------------------------------------------------------------------------- */

/* Counts only frames that play: not callbacks run for a seek, or to draw a stopped game. */
static void on_timing(void *context, const stance_timing *timing) {
    Debugger *debugger = context;
    if (timeline_is_catching_up(debugger->setup.timeline) ||
        (debugger->game.still && strncmp(timing->callback, "draw", strlen("draw")) == 0))
        return;
    for (size_t i = 0; i < debugger->inspectors.count; i++) {
        Inspector *inspector = debugger->inspectors.items[i];
        if (inspector->page == PANE_PROFILE) profile_add(&inspector->profile, timing);
    }
}

static void update_timing(Debugger *debugger) {
    bool wanted = false;
    for (size_t i = 0; i < debugger->inspectors.count; i++)
        wanted |= debugger->inspectors.items[i]->page == PANE_PROFILE;
    if (wanted == debugger->is_timed) return;
    debugger->is_timed =
        wanted && stance_add_timing(debugger->setup.host, on_timing, debugger) == STANCE_OK;
    if (!wanted) stance_remove_timing(debugger->setup.host, on_timing, debugger);
}

/* ---- Following the game --------------------------------------------------------------------- */

bool debugger_has_failed(const Debugger *debugger) {
    return debugger->status.not_started || debugger->setup.failure(debugger->setup.context) != NULL;
}

static void pick_failed(const Debugger *debugger, Inspector *inspector) {
    stance_host *host = debugger->setup.host;
    const stance_problem_info *problem = stance_entity_problem(host, 0);
    if (problem && stance_alive(host, problem->entity))
        inspector_pick(inspector, stance_inspect(host, problem->entity)->number);
}

static void serve_requests(Debugger *debugger, Inspector *inspector) {
    Playback *playback = &debugger->playback;
    InspectorRequests requests = inspector->requests;
    inspector->requests = (InspectorRequests){.close = requests.close};
    if (requests.play && playback->paused) playback_toggle_pause(playback);
    if (requests.pause) playback->paused = true;
    if (requests.seek) playback_seek(playback, requests.moment);
    if (!requests.play && !requests.pause && !requests.seek) return;
    debugger->controller = inspector;
    debugger->changed = true;
}

static void follow(Debugger *debugger, bool after_play) {
    const Timeline *timeline = debugger->setup.timeline;
    InspectedGame *game = &debugger->game;
    drop_rewritten_steps(debugger);
    if (debugger->logged_to < timeline->moment) debugger->logged_to = timeline->moment;
    debugger->unheard_inputs = 0;
    if (after_play && debugger->step_budget < FULL_BUDGET) debugger->step_budget += BUDGET_A_FRAME;
    update_trace(debugger);
    if (debugger->inspectors.count == 0) return;
    bool failed = debugger_has_failed(debugger);
    for (size_t i = 0; i < debugger->inspectors.count; i++) {
        Inspector *inspector = debugger->inspectors.items[i];
        inspector_follow(inspector, after_play);
        if (failed && !debugger->was_failed) pick_failed(debugger, inspector);
        serve_requests(debugger, inspector);
    }
    update_timing(debugger);
    debugger->was_failed = failed;
    game->paused = debugger->playback.paused;
    game->still = game->paused || failed;
    game->first_reachable = timeline_is_kept(timeline) ? timeline_first(timeline) : INT64_MAX;
    game->first_undone = timeline->away ? timeline->moment : INT64_MAX;
}

void debugger_follow(Debugger *debugger) {
    follow(debugger, false);
}

void debugger_after_frame(Debugger *debugger) {
    follow(debugger, true);
}

void debugger_play_frame(Debugger *debugger) {
    playback_frame(&debugger->playback);
    debugger->changed = true;
    follow(debugger, true);
}

static const stance_problem_info *load_problem(stance_host *host) {
    const stance_problem_info *problem = stance_problem(host);
    return problem && !problem->entity ? problem : NULL;
}

void debugger_update(Debugger *debugger) {
    bool is_broken = load_problem(debugger->setup.host) != NULL;
    /* An earlier "reloaded" toast would seem to describe the edit that has just failed. */
    if (is_broken && !debugger->was_broken) toast_dismiss(&debugger->game.messages);
    debugger->changed |= is_broken != debugger->was_broken || playback_is_busy(&debugger->playback);
    debugger->was_broken = is_broken;
    playback_work(&debugger->playback);
    follow(debugger, false);
}

void debugger_after_edit(Debugger *debugger) {
    message_log_drop_old(&debugger->game.messages, stance_system_clock());
    playback_after_edit(&debugger->playback);
    debugger->changed = true;
    follow(debugger, false);
}

void debugger_show(Debugger *debugger, Inspector *inspector) {
    LIST_PUSH(debugger->inspectors, inspector);
    /* Rebuild the log: steps may have been dropped from the history while the inspector was
     * hidden. */
    step_log_free(&inspector->step_log);
    inspector->next_refresh = 0;
    debugger->was_failed = false;
    follow(debugger, false);
}

void debugger_hide(Debugger *debugger, const Inspector *inspector) {
    Inspector **items = debugger->inspectors.items;
    for (size_t i = debugger->inspectors.count; i-- > 0;)
        if (items[i] == inspector) items[i] = items[--debugger->inspectors.count];
    update_timing(debugger);
}

/* ---- The error ------------------------------------------------------------------------------ */

static ErrorCard shipped_error(const GameStatus *status) {
    return (ErrorCard){.title = "Sorry, the game has stopped",
                       .text = "Something went wrong, and the game cannot go on.",
                       .advice = "Close the window to quit.",
                       .note = status->error_note,
                       .stops_play = true,
                       .is_plain = true};
}

bool debugger_error(const Debugger *debugger, ErrorCard *error) {
    const GameStatus *status = &debugger->status;
    stance_host *host = debugger->setup.host;
    *error = (ErrorCard){.stops_play = debugger_has_failed(debugger)};
    const stance_problem_info *problem = load_problem(host);
    if (status->not_started || stance_revision(host) == 0) {
        error->text = status->cannot_start;
        error->title = "The game cannot start";
        error->advice = "Fix it and save, and the game starts.";
    } else if (problem) {
        error->title = "That edit does not load";
        error->advice = error->stops_play ? "Fix it and save, and the game carries on."
                                          : "The old code plays on until you save a fix.";
    } else if (!error->stops_play) {
        problem = stance_entity_problem(host, 0);
        error->title = "An error holds an entity";
        error->advice =
            "The rest of the game plays on. Fix it and save, and the entity carries on.";
    } else {
        problem = debugger->setup.failure(debugger->setup.context);
        error->title = "Paused on an error";
        error->advice = debugger->setup.timeline->away
                            ? "Fix it and save, and the same input plays again."
                            : "Fix it and save, and the game carries on from here.";
        error->note = status->error_note;
    }
    if (status->not_watched) error->advice = "Close the window to quit.";
    if (problem) {
        error->text = problem->text;
        error->file = problem->file;
        error->line = problem->line;
        error->source = problem->source;
    }
    if (error->text && status->is_shipped) *error = shipped_error(status);
    return error->text != NULL;
}

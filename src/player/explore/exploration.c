#include "explore/exploration.h"

#include <math.h>
#include <stdio.h>

#include "explore/confirm.h"
#include "explore/desync.h"
#include "explore/soft_lock.h"
#include "program.h"
#include "stop_signals.h"
#include "system.h"

enum {
    ARCHIVE_BYTES = 400 << 20, /* a soft-lock's search may take a quarter more */
    SEARCH_PER_SAVE_CHECK = 8, /* frames of search per frame of save checks */
    STALLED_FRAMES = 50000,    /* with nothing new */
    QUIET_PROGRESS = 10,       /* seconds between progress lines, if not on a terminal */
    OVERTIME = 5               /* extra seconds to shrink a last-moment finding */
};

typedef struct Exploration {
    const ExplorationPlan *plan;
    Findings *findings;
    Workers workers;
    Variables variables;
    Search search;
    SoftLocks soft_locks;
    bool has_won;
    uint64_t save_check_frames;
    double began, next_progress;
    InputTrack track; /* scratch */
} Exploration;

static double seconds_taken(const Exploration *exploration) {
    return stance_system_clock() - exploration->began;
}

static size_t count_faults(const Findings *findings) {
    return findings->counts[FINDING_ERROR] + findings->counts[FINDING_DESYNC] +
           findings->counts[FINDING_STUCK];
}

/* ---- Reporting ------------------------------------------------------------------------------ */

static void add_count(Buffer *text, uint64_t count, const char *noun) {
    buffer_print(text, "%llu %s%s", (unsigned long long)count, noun, count == 1 ? "" : "s");
}

static void describe_effort(const Exploration *exploration, Buffer *text) {

    add_count(text, workers_frames_played(&exploration->workers), "frame");
    buffer_print(text, ", ");
    add_count(text, exploration->search.archive.situations_kept, "situation");
    buffer_print(text, ", ");
    add_count(text, count_faults(exploration->findings), "fault");
}

static void show_progress(Exploration *exploration) {
    double seconds = seconds_taken(exploration);
    if (seconds < exploration->next_progress) return;
    exploration->next_progress = seconds + (program_has_terminal() ? 0.25 : QUIET_PROGRESS);
    Buffer line = {0};
    buffer_print(&line, "%d s: ", (int)seconds);
    describe_effort(exploration, &line);
    if (exploration->plan->goal)
        buffer_print(&line, exploration->has_won ? ", goal reached" : ", no goal yet");
    findings_show_progress(exploration->findings, buffer_text(&line));
    stance_buffer_free(&line);
}

static void show_summary(const Exploration *exploration, stance_host *host) {
    Coverage coverage = {0};
    for (size_t i = 0; i < exploration->workers.count; i++) {
        const Coverage *part = &exploration->workers.games[i].coverage;
        coverage_merge(&coverage, part->keys.items, part->keys.count);
    }
    Buffer lines = {0};
    findings_show_progress(exploration->findings, NULL);
    if (coverage_list_states(&coverage, host, &lines))
        printf("States never entered:\n%s\n", buffer_text(&lines));
    lines.size = 0;
    if (coverage_list_rules(&coverage, host, &lines))
        printf("Rules never taken:\n%s\n", buffer_text(&lines));
    lines.size = 0;
    describe_effort(exploration, &lines);
    printf("Explored %s.", buffer_text(&lines));
    const char *goal = exploration->plan->goal;
    if (goal) printf(" The goal, %s, was %sreached.", goal, exploration->has_won ? "" : "not ");
    if (exploration->has_won || count_faults(exploration->findings))
        printf(" The input files are in %s.", exploration->findings->folder);
    printf("\n");
    stance_buffer_free(&lines);
    coverage_free(&coverage);
}

/* ---- Rounds --------------------------------------------------------------------------------- */

static void try_goal(Exploration *exploration) {
    if (!confirm_goal(&exploration->workers, exploration->findings, exploration->plan->goal,
                      &exploration->track))
        return;
    exploration->has_won = true;
    track_copy(&exploration->soft_locks.win, &exploration->track);
}

static void follow_up(Exploration *exploration, const Burst *burst) {
    Workers *workers = &exploration->workers;
    InputTrack *track = &exploration->track;
    if (burst->frames_to_goal && !exploration->has_won) {
        search_input(burst, burst->frames_to_goal, track);
        try_goal(exploration);
    }
    if (burst->error.key && !findings_has_reported(exploration->findings, burst->error.key)) {
        search_input(burst, burst->input.count, track);
        confirm_error(workers, exploration->findings, &burst->error, track);
    }
    if (burst->frames_to_unsaved) {
        search_input(burst, burst->frames_to_unsaved, track);
        desync_confirm_unsaved(workers, exploration->findings, track);
    }
}

static bool has_stalled(const Search *search) {
    uint64_t quiet = search->frames - search->frames_at_novelty;
    return quiet > STALLED_FRAMES && quiet > search->frames_at_novelty / 2;
}

static void play_round(Exploration *exploration) {
    Search *search = &exploration->search;
    SoftLocks *soft_locks = &exploration->soft_locks;
    if (exploration->save_check_frames * SEARCH_PER_SAVE_CHECK < search->frames) {
        exploration->save_check_frames += desync_round(search, exploration->findings);
        return;
    }
    /* Once there is a way to win, soft-locks get half of the time. */
    bool is_due =
        exploration->has_won && soft_locks->frames + soft_locks->frames_to_win <= search->frames;
    if (is_due && soft_locks_round(soft_locks)) return;
    search_round(search);
    if (!exploration->has_won && has_stalled(search)) {
        variables_look_closer(&exploration->variables);
        search->frames_at_novelty = search->frames;
    }
    variables_settle(&exploration->variables, exploration->plan->conf);
    for (size_t i = 0; i < exploration->workers.count; i++)
        follow_up(exploration, &search->bursts[i]);
}

static bool is_over(const Exploration *exploration) {
    const ExplorationPlan *plan = exploration->plan;
    return stop_signals_heed() || (plan->seconds && seconds_taken(exploration) >= plan->seconds) ||
           (plan->frames && workers_frames_played(&exploration->workers) >= plan->frames);
}

/* False if there is nothing to explore, since the game fails or ends as it starts. */
static bool begin(Exploration *exploration) {
    Playtest *game = exploration->workers.games;
    bool goes_on = playtest_start(game);
    ScriptError error = game->error;
    bool has_reached_goal = game->has_reached_goal;
    Buffer snapshot = {0};
    if (goes_on && !playtest_snapshot(game, &snapshot))
        desync_confirm_unsaved(&exploration->workers, exploration->findings, &exploration->track);
    exploration->track.count = 0;
    if (has_reached_goal) try_goal(exploration);
    if (error.key)
        confirm_error(&exploration->workers, exploration->findings, &error, &exploration->track);
    if (goes_on) search_begin(&exploration->search, &snapshot, 0);
    return goes_on;
}

/* A frame limit must give the same result everywhere, so the core count is then ignored. */
static size_t count_workers(const ExplorationPlan *plan) {
    size_t wanted = plan->frames ? 0 : 4 * (size_t)plan->threads;
    return wanted < USUAL_WORKERS ? USUAL_WORKERS : wanted > MAX_WORKERS ? MAX_WORKERS : wanted;
}

bool explore(const ExplorationPlan *plan, Findings *findings, stance_host *host) {
    Exploration exploration = {
        .plan = plan, .findings = findings, .began = stance_system_clock(), .next_progress = 1};
    workers_init(&exploration.workers, plan->setup, count_workers(plan), plan->threads);
    if (plan->seconds)
        exploration.workers.deadline =
            exploration.began + plan->seconds + fmin(plan->seconds, OVERTIME);
    exploration.search = (Search){.workers = &exploration.workers,
                                  .variables = &exploration.variables,
                                  .archive.max_bytes = ARCHIVE_BYTES,
                                  .rng = {plan->setup->seed}};
    exploration.soft_locks =
        (SoftLocks){.main = &exploration.search, .findings = findings, .goal = plan->goal};

    for (bool goes_on = begin(&exploration); goes_on && !is_over(&exploration);) {
        play_round(&exploration);
        show_progress(&exploration);
    }
    show_summary(&exploration, host);

    soft_locks_free(&exploration.soft_locks);
    search_free(&exploration.search);
    variables_free(&exploration.variables);
    workers_free(&exploration.workers);
    LIST_FREE(NULL, exploration.track);
    return count_faults(findings) == 0 && !findings->has_failed &&
           (!plan->goal || exploration.has_won);
}

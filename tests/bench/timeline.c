/* What the window's tools cost a game while none shows: the timeline, the recording and the
 * debugger's recent steps. One game's frames are played with them and without, in turns. */
#include <stdio.h>
#include <unistd.h>

#include "app/run_timeline.h"
#include "bench.h"
#include "debugger/debugger.h"
#include "ticks.h"

/* A timeline takes a snapshot as it opens, and at this size the next within 900 frames. */
enum { LAPS = 28, LAP = 32, CROWD = 1000 };

/* The best time of each part of a stretch. A whole stretch is seldom left undisturbed. */
typedef struct LapTimes {
    double best[LAPS + 1]; /* the last is for closing */
    double started;
} LapTimes;

static void end_lap(LapTimes *times, int lap) {
    double now = cpu_seconds();
    keep_least(&times->best[lap], now - times->started);
    times->started = now;
}

static double total(const LapTimes *times) {
    double sum = 0;
    for (int lap = 0; lap <= LAPS; lap++) sum += times->best[lap];
    return sum;
}

static void time_plain(Run *run, LapTimes *times) {
    times->started = cpu_seconds();
    for (int lap = 0; lap < LAPS; lap++) {
        for (int i = 0; i < LAP; i++) run_frame(run);
        end_lap(times, lap);
    }
}

static const stance_problem_info *no_failure(void *context) {
    (void)context;
    return NULL;
}

static void time_kept(Run *run, LapTimes *times) {
    RunTimeline adapter;
    Timeline timeline;
    Debugger debugger;
    times->started = cpu_seconds();
    run_timeline_open(&adapter, &timeline, run, TIMELINE_MEMORY);
    debugger_open(
        &debugger,
        (DebuggerSetup){.host = run->session.host, .timeline = &timeline, .failure = no_failure});
    for (int lap = 0; lap < LAPS; lap++) {
        for (int i = 0; i < LAP; i++) {
            debugger_update(&debugger);
            debugger_play_frame(&debugger);
        }
        end_lap(times, lap);
    }
    require(timeline_is_kept(&timeline), "no timeline was kept");
    debugger_close(&debugger);
    run_timeline_close(&adapter);
    end_lap(times, LAPS);
}

/* A headless run does not record either, which a timeline rests on and is charged for here. */
static void set_headless(Run *run, Options *options, bool is_headless) {
    options->given = FLAG_INPUT | FLAG_SEED | (is_headless ? FLAG_HEADLESS : 0);
    run_after_edit(run);
}

static double added_percent(const char *workload) {
    char input[] = TEMPORARY_PATH;
    write_order(input, workload, CROWD);
    Options options = {.given = FLAG_INPUT | FLAG_SEED,
                       .folder = BENCH_GAME,
                       .dt = (int64_t)(TICKS_PER_SECOND * FRAME),
                       .input = input};
    Run run;
    require(run_open(&run, &options) && session_load(&run.session, BENCH_GAME) && run_start(&run),
            "the player did not start");
    unlink(input);
    for (int i = 0; i < SPAWNING_FRAMES; i++) run_frame(&run);

    LapTimes kept = {0}, plain = {0};
    for (int turn = 0; turn < RUNS; turn++) {
        set_headless(&run, &options, false);
        time_kept(&run, &kept);
        set_headless(&run, &options, true);
        time_plain(&run, &plain);
    }
    run_close(&run);
    return (total(&kept) / total(&plain) - 1) * 100;
}

void bench_timeline(void) {
    print_heading("| 1,000 entities | The timeline adds | Goal |");
    printf("| that run `execute` | %.1f%% | 5%% |\n", added_percent("mover"));
    printf("| of the mixed workload | %.1f%% | |\n", added_percent("gunner"));
    printf("| that each change state on every frame | %.1f%% | 10%% |\n", added_percent("poked"));
}

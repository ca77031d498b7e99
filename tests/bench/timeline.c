/* What keeping the timeline costs: the player's frames with one and without, in turns. */
#include <stdio.h>
#include <unistd.h>

#include "bench.h"
#include "player/timeline/timeline.h"

/* Three minutes, in which the timeline fills up. */
enum { FRAMES = 64 * 180, CROWD = 1000 };

typedef struct Player {
    Options options;
    Run run;
    Timeline timeline;
} Player;

static double time_frames(Player *player, int frames) {
    double started = cpu_seconds();
    for (int i = 0; i < frames; i++) timeline_frame(&player->timeline);
    return cpu_seconds() - started;
}

static void open_player(Player *player, const char *input, bool keeps_timeline) {
    player->options =
        (Options){.given = FLAG_INPUT | FLAG_SEED | (keeps_timeline ? 0 : FLAG_HEADLESS),
                  .folder = BENCH_GAME,
                  .dt = (int64_t)(STANCE_TICKS_PER_SECOND * FRAME),
                  .input = input};
    require(run_open(&player->run, &player->options) &&
                session_load(&player->run.session, BENCH_GAME) && run_start(&player->run),
            "the player did not start");
    timeline_open(&player->timeline, &player->run, TIMELINE_MEMORY);
    time_frames(player, SPAWNING_FRAMES);
    require(timeline_is_kept(&player->timeline) == keeps_timeline, "the timeline is not as asked");
}

static void close_player(Player *player) {
    timeline_close(&player->timeline);
    run_close(&player->run);
}

/* Short turns, so that both see the same noise. */
static double added_share(const char *workload) {
    enum { TURN = 16 };
    static Player with, without;
    char input[] = TEMPORARY_PATH;
    write_order(input, workload, CROWD);
    open_player(&with, input, true);
    open_player(&without, input, false);
    unlink(input);

    double kept = 0;
    double plain = 0;
    for (int frame = 0; frame < FRAMES; frame += TURN) {
        kept += time_frames(&with, TURN);
        plain += time_frames(&without, TURN);
    }
    close_player(&with);
    close_player(&without);
    return kept / plain - 1;
}

void bench_timeline(void) {
    printf("Keeping the timeline adds, at 1,000 entities: execute %.1f%%",
           added_share("mover") * 100);
    printf(", mixed %.1f%%", added_share("gunner") * 100);
    printf(", lua-send %.1f%%\n", added_share("poked") * 100);
}

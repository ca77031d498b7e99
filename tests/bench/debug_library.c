/* What stance-debug adds to a C game's frame while nobody is attached. */
#include <stdio.h>

#include "bench.h"
#include "stance_debug.h"

/* Long enough to hold a snapshot of the largest crowd here. */
enum { STRETCH = 600, TURNS = 3 };

static const void *save_nothing(void *context, size_t *size) {
    *size = 0;
    return context;
}

static bool restore_nothing(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes;
    return size == 0;
}

static void step(void *context, const void *input) {
    (void)input;
    fixture_play(context, 1);
}

/* With a NULL `config`, the library is left out. */
static double frame_seconds(BenchFixture *fixture, const stance_debug_config *config) {
    stance_debug *debug = config ? stance_debug_open(fixture->host, config) : NULL;
    double started = cpu_seconds();
    for (int i = 0; i < STRETCH; i++)
        if (stance_debug_frame(debug)) step(fixture, NULL);
    double seconds = cpu_seconds() - started;
    stance_debug_close(debug);
    return seconds / STRETCH;
}

static void print_row(const char *title, const char *workload, int count) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, true);
    fixture_order(&fixture, workload, count);
    fixture_play(&fixture, SPAWNING_FRAMES);
    stance_debug_config plain = {.size = sizeof plain, .context = &fixture}, rewinding = plain;
    rewinding.save = save_nothing;
    rewinding.restore = restore_nothing;
    rewinding.step = step;
    const stance_debug_config *configs[] = {NULL, &plain, &rewinding};
    double least[3] = {0};
    for (int turn = 0; turn < 3 * TURNS; turn++)
        keep_least(&least[turn % 3], frame_seconds(&fixture, configs[turn % 3]));
    printf("| %s | %.0f µs | %.2f%% | %.2f%% |\n", title, least[0] * 1e6,
           (least[1] - least[0]) * 60 * 100, (least[2] - least[0]) * 60 * 100);
    fixture_close(&fixture);
}

void bench_debug_library(void) {
    print_heading("| Entities | A frame alone | stance-debug adds | With rewind |");
    print_row("100 of the mixed workload", "gunner", 100);
    print_row("1,000 of them", "gunner", 1000);
    print_row("1,000 that each change state on every frame", "poked", 1000);
}

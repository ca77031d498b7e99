/* Reloading, watching and saving. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench.h"

enum { FILES = 200, PATH_SIZE = 64 };

static void path_of(char *path, const char *folder, int file) {
    (void)snprintf(path, PATH_SIZE, "%s/orc%d.lua", folder, file);
}

static void write_machine(const char *folder, int file, int speed) {
    char path[PATH_SIZE];
    path_of(path, folder, file);
    FILE *out = fopen(path, "w");
    require(out, "cannot write a script");
    (void)fprintf(
        out,
        "local function walk(self, dt) self.x = self.x + %d * dt end\n"
        "local function hurt(self, hit) self.hp = self.hp - hit end\n"
        "local function is_dead(self) return self.hp <= 0 end\n"
        "return machine 'orc%d' {\n"
        "  data = { x = 0, hp = 30 },\n"
        "  state 'alive' {\n"
        "    when(is_dead, 'dead'), listen('hit', hurt), on('stun', { push = 'stunned' }),\n"
        "    state 'calm' {\n"
        "      on('seen', 'attack'),\n"
        "      state 'idle' { after(2, 'patrol') },\n"
        "      state 'patrol' { execute = walk, after(4, 'idle') },\n"
        "    },\n"
        "    state 'attack' { sequence { wait(0.3), { wait(0.2), times = 3 } }, done 'calm' },\n"
        "    state 'stunned' { after(1, { pop = true }) },\n"
        "  },\n"
        "  state 'dead' { final = true },\n"
        "}\n",
        speed, file);
    require(fclose(out) == 0, "cannot write a script");
}

/* In real time, since the watch looks at the clock. */
static double idle_watch_seconds(const BenchFixture *fixture) {
    enum { FRAMES = 120, WARM_UP = 150 };
    double total = 0;
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        usleep(1000000 / 60);
        double started = cpu_seconds();
        fixture_check(fixture, stance_watch(fixture->host));
        if (frame >= 0) total += cpu_seconds() - started;
    }
    return total / FRAMES;
}

static void print_reloading(void) {
    char folder[] = TEMPORARY_PATH;
    require(mkdtemp(folder), "cannot make a folder");
    for (int file = 0; file < FILES; file++) write_machine(folder, file, 1);
    BenchFixture fixture;
    fixture_open(&fixture, folder, true);
    for (int i = 0; i < USUAL_COUNT; i++) {
        char machine[16];
        (void)snprintf(machine, sizeof machine, "orc%d", i % FILES);
        fixture_spawn(&fixture, machine);
    }
    double reload = 0;
    for (int run = 0; run < RUNS; run++) {
        write_machine(folder, 0, run + 2);
        double started = cpu_seconds();
        fixture_check(&fixture, stance_reload(fixture.host));
        keep_least(&reload, cpu_seconds() - started);
    }
    printf("| A reload of %d files of nine states each, with 10,000 entities | %.0f ms | 50 ms |\n",
           FILES, reload * 1e3);
    printf("| An idle `stance_watch` of those files, in a 60 Hz frame | %.2f%% | 0.1%% |\n",
           idle_watch_seconds(&fixture) * 60 * 100);
    fixture_close(&fixture);

    for (int file = 0; file < FILES; file++) {
        char path[PATH_SIZE];
        path_of(path, folder, file);
        unlink(path);
    }
    rmdir(folder);
}

static void print_saving(void) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, true);
    fixture_order_over(&fixture, "mover", USUAL_COUNT, 1);
    fixture_play(&fixture, 1);
    fixture_time_event(&fixture, fixture_spawn(&fixture, "extras"), "add_fields", 0);

    double save = 0;
    double restore = 0;
    size_t size = 0;
    for (int run = 0; run < 2 * RUNS; run++) {
        const void *bytes = NULL;
        double started = cpu_seconds();
        fixture_check(&fixture, stance_save(fixture.host, &bytes, &size));
        keep_least(&save, cpu_seconds() - started);
        started = cpu_seconds();
        fixture_check(&fixture, stance_restore(fixture.host, bytes, size));
        keep_least(&restore, cpu_seconds() - started);
    }
    fixture_close(&fixture);
    printf("| Saving 10,000 entities of 8 fields (%zu KB) | %.1f ms | |\n", size / 1000,
           save * 1e3);
    printf("| Restoring them | %.1f ms | |\n", restore * 1e3);
}

void bench_reloading(void) {
    print_heading("| What | Cost | Goal |");
    print_reloading();
    print_saving();
}

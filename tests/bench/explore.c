/* How long `stance explore` takes to report its first finding, shrinking included. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "system.h"

typedef struct Puzzle {
    const char *what, *folder;
    const char *goal;  /* NULL if there is an error to find */
    const char *limit; /* in seconds */
} Puzzle;

static const Puzzle puzzles[] = {
    {"A fault behind 16 right presses in a row", "tests/bench/lock", NULL, "20"},
    {"A key and a door in a maze of 25 by 25", "tests/bench/maze", "main.out", "30"},
    {"Ember Road, won", "scripts", "main.won", "120"},
};

static pid_t start(const Puzzle *puzzle, const char *out, const int ends[2]) {
    const char *player = getenv("STANCE");
    require(player != NULL, "set STANCE to the player");
    pid_t child = fork();
    if (child != 0) return child;
    dup2(ends[1], STDOUT_FILENO);
    if (freopen("/dev/null", "w", stderr))
        execl(player, player, "explore", puzzle->folder, "--seconds", puzzle->limit, "--out", out,
              puzzle->goal ? "--goal" : NULL, puzzle->goal, NULL);
    _exit(1);
}

/* 0 if it was not solved. */
static double seconds_to_solve(const Puzzle *puzzle) {
    char out[] = TEMPORARY_PATH, line[1024];
    int ends[2];
    require(mkdtemp(out) && pipe(ends) == 0, "cannot start stance explore");
    double began = stance_system_clock(), seconds = 0;
    pid_t child = start(puzzle, out, ends);
    close(ends[1]);
    FILE *report = fdopen(ends[0], "r");
    require(child > 0 && report, "cannot start stance explore");
    while (fgets(line, sizeof line, report)) {
        if (strncmp(line, out, strlen(out)) != 0) continue;
        line[strcspn(line, "\n")] = '\0';
        unlink(line);
        if (seconds || !strstr(line, puzzle->goal ? "/goal.input" : "/error-1.input")) continue;
        seconds = stance_system_clock() - began;
        kill(child, SIGTERM);
    }
    (void)fclose(report);
    waitpid(child, NULL, 0);
    rmdir(out);
    return seconds;
}

void bench_exploring(void) {
    printf("| `stance explore`, with no hints | Takes | Goal |\n| --- | --- | --- |\n");
    for (const Puzzle *puzzle = puzzles; puzzle < puzzles + sizeof puzzles / sizeof *puzzles;
         puzzle++) {
        double seconds = seconds_to_solve(puzzle);
        if (seconds)
            printf("| %s | %.1f s | %s s |\n", puzzle->what, seconds, puzzle->limit);
        else
            printf("| %s | not found | %s s |\n", puzzle->what, puzzle->limit);
    }
}

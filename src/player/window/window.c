#include "player/window/window.h"

#include <stdio.h>

int window_play(const Options *options) {
    fprintf(stderr, "%s: this build has no window; run it with --headless\n", options->folder);
    return EXIT_FAULT;
}

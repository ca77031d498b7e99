#include "test_runner/timing_window.h"

void window_search_begin(WindowSearch *search) {
    search->is_probing = true;
    search->delay = 0;
}

void window_search_report(WindowSearch *search, bool holds, int frames) {
    if (holds && search->delay < frames) LIST_PUSH(search->partial.delays, search->delay);
    if (++search->delay < frames && search->delay <= LONGEST_DELAY) return;
    LIST_PUSH(search->found, search->partial);
    search->partial = (TimingWindow){0};
    search->is_probing = false;
}

void window_search_free(WindowSearch *search) {
    for (size_t i = 0; i < search->found.count; i++) LIST_FREE(NULL, search->found.items[i].delays);
    LIST_FREE(NULL, search->found);
    LIST_FREE(NULL, search->partial.delays);
}

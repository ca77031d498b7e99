#include "migrate/align.h"

#include <string.h>

/* Scores for pairing two beats. One pair known to be the same beat outweighs any number of pairs
 * that only share a kind. */
enum { SAME_KIND = 1, SAME_KIND_OF_WAIT = 2, KNOWN_SAME = 1 << 16 };

/* The table has a cell for each pair of beats in the edited part. A longer part is aligned a window
 * at a time. */
enum { WINDOW = 1024 };

typedef struct Alignment {
    Match *match;
    const Beat *olds, *news;
    uint32_t *new_beat;
    uint32_t old, fresh;         /* the first beats that are not yet aligned */
    uint32_t old_end, fresh_end; /* one past the last such beats */
} Alignment;

bool stance_align_same_wait(const Match *match, const Beat *old, const Beat *fresh) {
    if (old->kind != fresh->kind || old->events.count != fresh->events.count) return false;
    if (beat_is_timed(old) && !amounts_are_equal(old->amount, fresh->amount)) return false;
    return !old->events.count || !memcmp(match->old->patterns.items + old->events.first,
                                         match->fresh->patterns.items + fresh->events.first,
                                         old->events.count * sizeof(Symbol));
}

static uint32_t worth(const Alignment *alignment, uint32_t old, uint32_t fresh) {
    const Beat *a = &alignment->olds[old], *b = &alignment->news[fresh];
    if (a->kind != b->kind) return 0;
    const BeatTraits *kind = beat_kind(a->kind);
    uint32_t sum = kind->waits ? SAME_KIND_OF_WAIT : SAME_KIND;
    if ((beat_is_timed(a) || kind->has_events) && stance_align_same_wait(alignment->match, a, b))
        sum += KNOWN_SAME;
    if (a->fingerprint && a->fingerprint == b->fingerprint) sum += KNOWN_SAME;
    return sum;
}

static bool look_the_same(const Alignment *alignment, uint32_t old, uint32_t fresh) {
    const Beat *a = &alignment->olds[old], *b = &alignment->news[fresh];
    return a->fingerprint == b->fingerprint && stance_align_same_wait(alignment->match, a, b);
}

static bool has_both(const Alignment *alignment) {
    return alignment->old < alignment->old_end && alignment->fresh < alignment->fresh_end;
}

static void align_unchanged_ends(Alignment *at) {
    while (has_both(at) && look_the_same(at, at->old, at->fresh))
        at->new_beat[at->old++] = at->fresh++;
    while (has_both(at) && look_the_same(at, at->old_end - 1, at->fresh_end - 1)) {
        at->new_beat[--at->old_end] = --at->fresh_end;
    }
}

static uint32_t window_of(uint32_t count) {
    return count < WINDOW ? count : WINDOW;
}

/* A weighted longest common subsequence. Each cell holds the best score from its two beats
 * onward. */
static void align_window(Alignment *at, uint32_t *table) {
    uint32_t rows = window_of(at->old_end - at->old),
             columns = window_of(at->fresh_end - at->fresh);
    size_t width = (size_t)columns + 1;
    memset(table, 0, (rows + 1) * width * sizeof *table);
    for (uint32_t row = rows; row-- > 0;) {
        for (uint32_t column = columns; column-- > 0;) {
            uint32_t *cell = &table[row * width + column];
            uint32_t paired = worth(at, at->old + row, at->fresh + column) + cell[width + 1];
            uint32_t skipped = cell[1] > cell[width] ? cell[1] : cell[width];
            *cell = paired > skipped ? paired : skipped;
        }
    }
    /* Near the far edge of a window the best path is unknown, so only half is followed. */
    bool is_last = at->old + rows == at->old_end && at->fresh + columns == at->fresh_end;
    uint32_t row = 0, column = 0, reach = is_last ? WINDOW : WINDOW / 2;
    while (row < rows && column < columns && row < reach && column < reach) {
        const uint32_t *cell = &table[row * width + column];
        uint32_t pair = worth(at, at->old + row, at->fresh + column);
        if (pair && *cell == pair + cell[width + 1]) {
            at->new_beat[at->old + row++] = at->fresh + column++;
        } else if (*cell == cell[width]) {
            row++;
        } else {
            column++;
        }
    }
    at->old += row;
    at->fresh += column;
}

/* ---- Lists ----------------------------------------------------------------------------------
 *
 * The ends of all lists look alike, so the diff may pair a list with its neighbour's end, and so
 * give it the wrong lap count. Lists are therefore matched by the beats that they hold. */

static bool is_kept_action(const Alignment *at, uint32_t old) {
    BeatKind kind = at->olds[old].kind;
    return kind != BEAT_LIST && kind != BEAT_LIST_END && at->new_beat[old] != UNMATCHED;
}

/* The innermost list that starts before `first` and ends after `last`, or UNMATCHED. */
static uint32_t list_around(const Beat *beats, uint32_t first, uint32_t last) {
    while (first-- > 0) {
        if (list_is_open(beats, first, last)) return first;
    }
    return UNMATCHED;
}

/* Whether the new list holds a beat that was outside the old one, as when two were joined. */
static bool holds_others(const Alignment *at, uint32_t old, uint32_t fresh, uint32_t old_count) {
    uint32_t before = old, after = at->olds[old].partner;
    while (before > 0 && !is_kept_action(at, before)) before--;
    while (after + 1 < old_count && !is_kept_action(at, after)) after++;
    return (is_kept_action(at, before) && at->new_beat[before] > fresh) ||
           (is_kept_action(at, after) && at->new_beat[after] < at->news[fresh].partner);
}

static void align_list(const Alignment *at, uint32_t list, uint32_t old_count) {
    uint32_t end = at->olds[list].partner, first = list, last = end;
    while (first < end && !is_kept_action(at, first)) first++;
    if (first == end) return;
    while (!is_kept_action(at, last)) last--;

    uint32_t fresh = at->new_beat[list];
    if (fresh < at->new_beat[first] && at->news[fresh].partner > at->new_beat[last] &&
        at->news[fresh].partner == at->new_beat[end]) {
        return;
    }
    fresh = at->new_beat[first];
    for (uint32_t old = first; old != list && fresh != UNMATCHED;) {
        old = list_around(at->olds, old, last);
        fresh = list_around(at->news, fresh, at->new_beat[last]);
    }
    if (fresh == UNMATCHED || holds_others(at, list, fresh, old_count)) return;
    at->new_beat[list] = fresh;
    at->new_beat[end] = at->news[fresh].partner;
}

bool stance_align_beats(Memory *memory, Match *match, uint32_t old, uint32_t fresh) {
    Range olds = match->old->sequences.items[old].beats;
    Range news = match->fresh->sequences.items[fresh].beats;
    if (!olds.count || !news.count) return true;
    Alignment at = {match,
                    match->old->beats.items + olds.first,
                    match->fresh->beats.items + news.first,
                    match->new_beat + olds.first,
                    .old_end = olds.count,
                    .fresh_end = news.count};
    align_unchanged_ends(&at);
    size_t cells =
        ((size_t)window_of(at.old_end - at.old) + 1) * (window_of(at.fresh_end - at.fresh) + 1);
    uint32_t *table = stance_memory_new(memory, cells, sizeof *table);
    if (!table) return false;
    while (has_both(&at)) align_window(&at, table);
    stance_memory_free(memory, table, cells, sizeof *table);
    for (uint32_t i = 0; i < olds.count; i++) {
        if (at.olds[i].kind == BEAT_LIST) align_list(&at, i, olds.count);
    }
    return true;
}

#include "timeline/difference.h"

#include "replay/verification.h"

/* Further apart than this, the same deed is more likely another occasion. */
enum { MAX_FRAMES_APART = 120 };

void difference_free(Difference *difference) {
    stance_buffer_free(&difference->then);
    stance_buffer_free(&difference->now);
    *difference = (Difference){0};
}

static bool next_check(Reader *cursor, Record *check) {
    while (record_read(cursor, check))
        if (check->kind == RECORD_CHECK) return true;
    return false;
}

static bool describe_alike(const StringTable *strings, Reader cursor, const Record *wanted,
                           Buffer *text) {
    for (Record check; next_check(&cursor, &check);) {
        if (check.entity != wanted->entity || check.phrase != wanted->phrase) continue;
        verification_describe(strings, &check, text);
        return true;
    }
    return false;
}

static bool holds_check(Reader cursor, const Record *wanted) {
    for (Record check; next_check(&cursor, &check);)
        if (verification_are_same(&check, wanted)) return true;
    return false;
}

/* Each cursor is at the first check that differs, or at its end. */
static void describe(Difference *difference, const StringTable *strings, const History *played,
                     Reader then, Reader now) {
    Record was = {0}, is = {0};
    Reader after_was = then, after_is = now;
    bool has_was = next_check(&after_was, &was), has_is = next_check(&after_is, &is);
    /* What both sides have is no part of the difference, unless only its order has changed. */
    bool was_is_own = has_was && !holds_check(now, &was);
    bool is_is_own = has_is && !holds_check(then, &is);
    if (has_was && (was_is_own || !is_is_own))
        verification_describe(strings, &was, &difference->then);
    if (has_is && (is_is_own || !was_is_own)) verification_describe(strings, &is, &difference->now);
    if (difference->now.size == 0)
        difference->awaited = (Record){.entity = was.entity, .phrase = was.phrase};
    int64_t last = difference->frame + MAX_FRAMES_APART;
    for (int64_t frame = difference->frame + 1;
         difference->then.size == 0 && frame <= last && frame < history_end(played); frame++)
        describe_alike(strings, history_frame(played, frame), &is, &difference->then);
}

void difference_look(Difference *difference, const StringTable *strings, const History *played,
                     const History *branch, int64_t frame) {
    Reader then = history_frame(played, frame), now = history_frame(branch, frame);
    if (difference->found) {
        if (difference->now.size == 0 && frame <= difference->frame + MAX_FRAMES_APART)
            describe_alike(strings, now, &difference->awaited, &difference->now);
        return;
    }
    for (;;) {
        Record was, is;
        Reader from_was = then, from_is = now;
        bool has_was = next_check(&then, &was), has_is = next_check(&now, &is);
        if (!has_was && !has_is) return;
        if (has_was && has_is && verification_are_same(&was, &is)) continue;
        difference->found = true;
        difference->frame = frame;
        describe(difference, strings, played, from_was, from_is);
        return;
    }
}

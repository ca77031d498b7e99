#include "timeline/difference.h"

/* Further apart than this, the same step is more likely another occasion. */
enum { MAX_FRAMES_APART = 120 };

void difference_free(Difference *difference) {
    stance_buffer_free(&difference->then);
    stance_buffer_free(&difference->now);
    *difference = (Difference){0};
}

static bool describe_alike(const StringTable *phrases, Reader cursor, const Check *wanted,
                           Buffer *text) {
    for (Check check; check_read(&cursor, &check);) {
        if (check.entity != wanted->entity || check.phrase != wanted->phrase) continue;
        check_describe(phrases, &check, text);
        return true;
    }
    return false;
}

static bool holds_check(Reader cursor, const Check *wanted) {
    for (Check check; check_read(&cursor, &check);)
        if (checks_are_same(&check, wanted)) return true;
    return false;
}

/* Each cursor is at the first check that differs, or at its end. */
static void describe(Difference *difference, const StringTable *phrases, const History *played,
                     Reader then, Reader now) {
    Check was = {0}, is = {0};
    Reader after_was = then, after_is = now;
    bool has_was = check_read(&after_was, &was), has_is = check_read(&after_is, &is);
    /* What both sides have is no part of the difference, unless only its order has changed. */
    bool was_is_own = has_was && !holds_check(now, &was);
    bool is_is_own = has_is && !holds_check(then, &is);
    if (has_was && (was_is_own || !is_is_own)) check_describe(phrases, &was, &difference->then);
    if (has_is && (is_is_own || !was_is_own)) check_describe(phrases, &is, &difference->now);
    if (difference->now.size == 0)
        difference->awaited = (Check){.entity = was.entity, .phrase = was.phrase};
    int64_t last = difference->frame + MAX_FRAMES_APART;
    for (int64_t frame = difference->frame + 1;
         difference->then.size == 0 && frame <= last && frame < history_end(played); frame++)
        describe_alike(phrases, history_checks(played, frame), &is, &difference->then);
}

void difference_look(Difference *difference, const StringTable *phrases, const History *played,
                     const History *branch, int64_t frame) {
    Reader then = history_checks(played, frame), now = history_checks(branch, frame);
    if (difference->found) {
        if (difference->now.size == 0 && frame <= difference->frame + MAX_FRAMES_APART)
            describe_alike(phrases, now, &difference->awaited, &difference->now);
        return;
    }
    for (;;) {
        Check was, is;
        Reader from_was = then, from_is = now;
        bool has_was = check_read(&then, &was), has_is = check_read(&now, &is);
        if (!has_was && !has_is) return;
        if (has_was && has_is && checks_are_same(&was, &is)) continue;
        difference->found = true;
        difference->frame = frame;
        describe(difference, phrases, played, from_was, from_is);
        return;
    }
}

#include "timeline/difference.h"

/* Equal steps further apart than this are probably unrelated. */
enum { MAX_FRAMES_APART = 120 };

void difference_free(Difference *difference) {
    stance_buffer_free(&difference->then);
    stance_buffer_free(&difference->now);
    *difference = (Difference){0};
}

static bool describe_alike(const StringTable *descriptions, Reader cursor,
                           const Observation *wanted, Buffer *text) {
    for (Observation observation; observation_read(&cursor, &observation);) {
        if (observation.entity != wanted->entity || observation.description != wanted->description)
            continue;
        observation_describe(descriptions, &observation, text);
        return true;
    }
    return false;
}

static bool holds_observation(Reader cursor, const Observation *wanted) {
    for (Observation observation; observation_read(&cursor, &observation);)
        if (observations_are_same(&observation, wanted)) return true;
    return false;
}

/* Each cursor is at the first observation that differs, or at its end. */
static void describe(Difference *difference, const StringTable *descriptions, const History *played,
                     Reader then, Reader now) {
    Observation was = {0}, is = {0};
    Reader after_was = then, after_is = now;
    bool has_was = observation_read(&after_was, &was), has_is = observation_read(&after_is, &is);
    /* An observation on both sides is not reported, unless only the order has changed. */
    bool was_is_own = has_was && !holds_observation(now, &was);
    bool is_is_own = has_is && !holds_observation(then, &is);
    if (has_was && (was_is_own || !is_is_own))
        observation_describe(descriptions, &was, &difference->then);
    if (has_is && (is_is_own || !was_is_own))
        observation_describe(descriptions, &is, &difference->now);
    if (difference->now.size == 0)
        difference->awaited = (Observation){.entity = was.entity, .description = was.description};
    int64_t last = difference->frame + MAX_FRAMES_APART;
    for (int64_t frame = difference->frame + 1;
         difference->then.size == 0 && frame <= last && frame < history_end(played); frame++)
        describe_alike(descriptions, history_observations(played, frame), &is, &difference->then);
}

void difference_compare_frame(Difference *difference, const StringTable *descriptions,
                              const History *played, const History *branch, int64_t frame) {
    Reader then = history_observations(played, frame), now = history_observations(branch, frame);
    if (difference->found) {
        if (difference->now.size == 0 && frame <= difference->frame + MAX_FRAMES_APART)
            describe_alike(descriptions, now, &difference->awaited, &difference->now);
        return;
    }
    for (;;) {
        Observation was, is;
        Reader from_was = then, from_is = now;
        bool has_was = observation_read(&then, &was), has_is = observation_read(&now, &is);
        if (!has_was && (!has_is || history_is_cut_short(played, frame))) return;
        if (!has_is && history_is_cut_short(branch, frame)) return;
        if (has_was && has_is && observations_are_same(&was, &is)) continue;
        difference->found = true;
        difference->frame = frame;
        describe(difference, descriptions, played, from_was, from_is);
        return;
    }
}

#include "timeline/press_band.h"

#include <stdlib.h>

#include "system.h"
#include "timeline/capture.h"
#include "timeline/seek.h"

#define MAX_SHIFT_SECONDS 0.5
#define COMPARED_SECONDS 1.0

typedef LIST(Buffer) InputList;

void press_band_free(PressBand *band) {
    stance_buffer_free(&band->start.snapshot);
    LIST_FREE(NULL, band->reference.entries);
    LIST_FREE(NULL, band->trial.entries);
    *band = (PressBand){0};
}

void press_band_on_step(PressBand *band, const stance_step *step) {
    for (int i = 0; i < step->change_count; i++) {
        if (step->changes[i].kind != STANCE_CHANGE_ENTER) continue;
        uint64_t state = hash_text(hash_text(HASH_START, step->machine), step->changes[i].path);
        StateEntry entry = {state, band->frame};
        LIST_PUSH(band->trial.entries, entry);
    }
}

static int64_t max_shift(const Timeline *timeline) {
    return capture_frames_in(timeline, MAX_SHIFT_SECONDS) - 1;
}

static int64_t horizon_of(const Timeline *timeline) {
    return timeline->band.press + capture_frames_in(timeline, COMPARED_SECONDS);
}

/* ---- A trial -------------------------------------------------------------------------------- */

static void copy_input(Buffer *to, const void *bytes, size_t size) {
    to->size = 0;
    buffer_add(to, bytes, size);
}

/* Past the end of what was played, nothing more is pressed or released. */
static InputList read_inputs(const Timeline *timeline, int64_t first, int64_t end) {
    InputList inputs = {0};
    for (int64_t frame = first; frame < end; frame++) {
        Buffer input = {0};
        if (frame < timeline_end(timeline)) {
            Reader entries = history_entries(&timeline->played, frame);
            for (FrameEntry entry; frame_entry_read(&entries, &entry);)
                if (entry.kind == FRAME_INPUT) copy_input(&input, entry.bytes, entry.size);
        } else if (!timeline->game.shift_press && inputs.count) {
            const Buffer *last = &inputs.items[inputs.count - 1];
            copy_input(&input, last->bytes, last->size);
        }
        LIST_PUSH(inputs, input);
    }
    return inputs;
}

/* Each input is the state of the buttons, so a press is where one differs from the one before. */
static void shift_edge(Buffer *inputs, size_t frame, int by) {
    if (by > 0 && frame == 0) return;
    const Buffer *source = &inputs[by < 0 ? frame : frame - 1];
    size_t first = by < 0 ? frame - (size_t)-by : frame;
    for (size_t i = first; i < first + (size_t)abs(by); i++)
        copy_input(&inputs[i], source->bytes, source->size);
}

static int compare_entries(const void *left, const void *right) {
    const StateEntry *a = left, *b = right;
    if (a->state != b->state) return a->state < b->state ? -1 : 1;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

static void play_inputs(Timeline *timeline, const InputList *inputs) {
    PressBand *band = &timeline->band;
    band->listening = timeline->catching_up = true;
    for (size_t i = 0; i < inputs->count && band->trial.failed_at == INT64_MAX; i++) {
        const Buffer *input = &inputs->items[i];
        timeline->moment = band->frame = band->start.moment + (int64_t)i;
        if (band->frame < timeline_end(timeline)) {
            seek_play_entries(timeline, history_entries(&timeline->played, band->frame), input);
        } else {
            timeline->game.step(timeline->game.context, input->bytes, input->size);
        }
        if (capture_has_failed(timeline)) band->trial.failed_at = band->frame;
    }
    band->listening = timeline->catching_up = false;
}

/* Plays into band.trial, until `slack` frames after the horizon. */
static bool play_trial(Timeline *timeline, int shift, int64_t slack) {
    PressBand *band = &timeline->band;
    if (!seek_restore(timeline, &band->start)) return false;
    InputList inputs = read_inputs(timeline, band->start.moment, horizon_of(timeline) + slack);
    size_t press = (size_t)(band->press - band->start.moment);
    if (shift && timeline->game.shift_press) {
        timeline->game.shift_press(timeline->game.context, inputs.items, inputs.count, press,
                                   shift);
    } else if (shift) {
        shift_edge(inputs.items, press, shift);
    }
    band->trial.entries.count = 0;
    band->trial.failed_at = INT64_MAX;
    play_inputs(timeline, &inputs);
    for (size_t i = 0; i < inputs.count; i++) stance_buffer_free(&inputs.items[i]);
    LIST_FREE(NULL, inputs);
    if (band->trial.entries.count)
        qsort(band->trial.entries.items, band->trial.entries.count, sizeof(StateEntry),
              compare_entries);
    return true;
}

/* Whether all that `trial` does before the horizon also happens in `other`, at most `slack` frames
 * past the horizon. */
static bool is_covered(const PressTrial *trial, const PressTrial *other, int64_t horizon,
                       int64_t slack) {
    if (trial->failed_at < horizon && other->failed_at >= horizon + slack) return false;
    const StateEntry *theirs = other->entries.items;
    size_t next = 0, count = other->entries.count;
    for (size_t i = 0; i < trial->entries.count; i++) {
        StateEntry entry = trial->entries.items[i];
        if (entry.frame >= horizon) continue;
        while (next < count && theirs[next].state < entry.state) next++;
        if (next == count || theirs[next].state != entry.state ||
            theirs[next].frame >= horizon + slack)
            return false;
        next++;
    }
    return true;
}

static bool leads_to_same_states(Timeline *timeline, int64_t frame) {
    const PressBand *band = &timeline->band;
    int shift = (int)(frame - band->press), slack = abs(shift);
    if (frame < band->start.moment || slack > max_shift(timeline)) return false;
    return play_trial(timeline, shift, slack) &&
           is_covered(&band->trial, &band->reference, horizon_of(timeline), slack) &&
           is_covered(&band->reference, &band->trial, horizon_of(timeline), slack);
}

/* ---- The search ----------------------------------------------------------------------------- */

static void start_search(Timeline *timeline) {
    PressBand *band = &timeline->band;
    int64_t start = band->press - max_shift(timeline);
    seek_afresh(timeline, start > timeline_first(timeline) ? start : timeline_first(timeline));
    band->start = capture_keyframe(timeline);
    band->stage = BAND_FOUND;
    if (band->start.snapshot.size == 0 || !play_trial(timeline, 0, max_shift(timeline))) return;
    band->reference = band->trial;
    band->trial = (PressTrial){0};
    band->stage = BAND_EARLIER;
}

static void search_on(Timeline *timeline) {
    PressBand *band = &timeline->band;
    if (band->stage == BAND_UNSTARTED) {
        start_search(timeline);
    } else if (band->stage == BAND_EARLIER) {
        if (leads_to_same_states(timeline, band->first - 1)) {
            band->first--;
        } else {
            band->stage = BAND_LATER;
        }
    } else if (leads_to_same_states(timeline, band->last + 1)) {
        band->last++;
    } else {
        band->stage = BAND_FOUND;
    }
}

static void search_for(Timeline *timeline, double seconds) {
    double deadline = stance_system_clock() + seconds;
    bool was_away = timeline->away;
    if (!was_away && !seek_leave_present(timeline)) {
        timeline->band.stage = BAND_FOUND;
        return;
    }
    Keyframe here = capture_keyframe(timeline);
    do {
        search_on(timeline);
    } while (timeline->band.stage != BAND_FOUND && stance_system_clock() < deadline);
    if (!was_away) {
        timeline_return(timeline);
    } else if (here.snapshot.size == 0 || !seek_restore(timeline, &here)) {
        seek_afresh(timeline, here.moment);
    }
    stance_buffer_free(&here.snapshot);
}

bool timeline_press_band(Timeline *timeline, int64_t frame, double seconds, int64_t *first,
                         int64_t *last) {
    PressBand *band = &timeline->band;
    bool is_forgotten = band->stage != BAND_FOUND && band->start.moment < timeline_first(timeline);
    if (band->stage == BAND_UNSTARTED || band->press != frame || is_forgotten) {
        press_band_free(band);
        band->press = band->first = band->last = frame;
        if (!timeline_has_press(timeline, frame)) band->stage = BAND_FOUND;
    }
    if (band->stage != BAND_FOUND) search_for(timeline, seconds);
    *first = band->first;
    *last = band->last;
    return band->stage == BAND_FOUND;
}

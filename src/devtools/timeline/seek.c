/* Leaving the present, moving about the past, playing it again under new code, and coming back.
 *
 * The history that a seek moves along is what was played up to where a retake begins, and the
 * retake from there on. Past the retake's end it has yet to be played. */
#include "timeline/capture.h"

#include <math.h>

#include "bindings/storage_bindings.h"
#include "seconds.h"
#include "system.h"

enum { STONE_SPACING = 20 };

static InputRouter *router_of(const Timeline *timeline) {
    return &timeline->run->session.router;
}

static bool has_failed(const Timeline *timeline) {
    return stance_tools_play_fault(timeline->run->session.host) != NULL;
}

static bool has_branch(const Timeline *timeline) {
    return take_count(&timeline->branch) > 0;
}

static bool is_in_branch(const Timeline *timeline, int64_t moment) {
    return has_branch(timeline) && moment >= history_first(&timeline->branch);
}

static void swap_buffers(Buffer *a, Buffer *b) {
    Buffer kept = *a;
    *a = *b;
    *b = kept;
}

int64_t timeline_origin(const Timeline *timeline) {
    return is_in_branch(timeline, timeline->mark.moment) ? history_first(&timeline->branch)
                                                         : timeline->mark.moment;
}

/* ---- Frames of the past --------------------------------------------------------------------- */

static bool pass_all(Timeline *timeline, Reader cursor) {
    bool passed = true;
    for (Record record; record_read(&cursor, &record);)
        if (record.kind != RECORD_CHECK) passed &= router_dispatch(router_of(timeline), &record);
    return passed;
}

static void save_to_shelf(Timeline *timeline, const char *slot) {
    Record record = record_of_text(RECORD_SLOT, slot);
    const void *bytes;
    size_t size;
    if (stance_save(timeline->run->session.host, &bytes, &size) != STANCE_OK) return;
    slot_history_put(&timeline->branch_shelf, slot, timeline->moment, bytes, size);
    router_dispatch(router_of(timeline), &record);
}

static void load_from_shelf(Timeline *timeline, const char *slot) {
    Buffer file = {0};
    const Buffer *save = slot_history_find(&timeline->branch_shelf, slot, timeline->moment);
    if (!save)
        save =
            slot_history_find(&timeline->slot_history, slot, history_first(&timeline->branch) - 1);
    if (!save) {
        save_store_read_slot(&timeline->run->store, slot, &file);
        save = &file;
    }
    Record record = {.kind = RECORD_RESTORE, .text = save->bytes, .size = save->size};
    if (save->size) router_dispatch(router_of(timeline), &record);
    stance_buffer_free(&file);
}

static void grant_from_shelf(Timeline *timeline) {
    Requests *requests = &timeline->run->session.requests, asked = *requests;
    requests->count = 0;
    for (size_t i = 0; i < asked.count; i++)
        (asked.slots[i].load ? load_from_shelf : save_to_shelf)(timeline, asked.slots[i].slot);
}

/* The slots and loads right after an update are no input: they answered the old code, and the new
 * gets answers of its own. */
static void branch_frame(Timeline *timeline) {
    Reader cursor = history_frame(&timeline->played, timeline->moment);
    bool answering = false;
    for (Record record; record_read(&cursor, &record);) {
        bool is_answer = record.kind == RECORD_SLOT || record.kind == RECORD_RESTORE;
        if (record.kind == RECORD_CHECK || (answering && is_answer)) continue;
        router_dispatch(router_of(timeline), &record);
        answering = record.kind == RECORD_UPDATE;
        if (answering) grant_from_shelf(timeline);
    }
    history_add_frame(&timeline->branch, &timeline->passed, 0);
    difference_look(&timeline->difference, &timeline->run->recording.strings, &timeline->played,
                    &timeline->branch, timeline->moment);
}

/* A snapshot that is only there for speed gives way to the frames, which are needed. */
static Keyframe spare_snapshot(Timeline *timeline) {
    Keyframe snapshot = capture_snapshot(timeline);
    if (timeline_memory(timeline) + snapshot_memory(&snapshot) > timeline->most_memory / 4 * 3)
        snapshot_free(&snapshot);
    return snapshot;
}

static bool has_room(Timeline *timeline) {
    if (timeline_memory(timeline) < timeline->most_memory / 8 * 7) return true;
    timeline->trouble.size = 0;
    buffer_print(&timeline->trouble, "there is no memory to play further under the new code");
    return false;
}

static bool play_past_frame(Timeline *timeline) {
    if (timeline->moment == timeline_end(timeline) || has_failed(timeline)) return false;
    History *branch = &timeline->branch;
    bool in_branch = is_in_branch(timeline, timeline->moment);
    bool is_new = in_branch && timeline->moment == history_end(branch);
    if (is_new && !has_room(timeline)) return false;
    if (is_new) {
        branch_frame(timeline);
    } else {
        pass_all(timeline, history_frame(in_branch ? branch : &timeline->played, timeline->moment));
        timeline->run->session.requests.count = 0;
    }
    timeline->run->session.requests.quit = false;
    timeline->passed.size = 0;
    timeline->moment++;
    if (is_new && capture_is_due(timeline, branch))
        history_start_stretch(branch, spare_snapshot(timeline));
    return true;
}

/* ---- Seeking -------------------------------------------------------------------------------- */

static void leave_present(Timeline *timeline) {
    Run *run = timeline->run;
    Present *present = &timeline->present;
    save_store_write_storage(&run->store, true);
    run->store.away = timeline->away = true;
    swap_buffers(&present->recording, &run->recording.records);
    swap_buffers(&present->unrecorded, &run->unrecorded);
    buffer_add(&present->slots, router_of(timeline)->slots.bytes, router_of(timeline)->slots.size);
}

/* The run's recording starts again with it, so it always leads to where the game is. */
static bool restore(Timeline *timeline, const Keyframe *snapshot) {
    Run *run = timeline->run;
    run->recording.records.size = run->unrecorded.size = 0;
    bool restored = pass_all(timeline, reader_of(&snapshot->records, 0));
    media_recall_loops(run->session.media, &snapshot->loops);
    timeline->passed.size = 0;
    if (restored) {
        timeline->moment = snapshot->moment;
    } else {
        timeline->trouble.size = 0;
        buffer_print(&timeline->trouble, "%s", stance_error(run->session.host));
    }
    return restored;
}

static const Keyframe *later_of(const Keyframe *best, const Keyframe *other, int64_t moment) {
    if (!other || other->records.size == 0 || other->moment > moment) return best;
    return !best || other->moment > best->moment ? other : best;
}

static const Keyframe *snapshot_for(const Timeline *timeline, int64_t moment) {
    bool in_branch = is_in_branch(timeline, moment);
    const Keyframe *best = history_snapshot_for(&timeline->branch, moment);
    if (!best)
        best = history_snapshot_for(&timeline->played,
                                    in_branch ? history_first(&timeline->branch) : moment);
    for (size_t i = 0; i < MAX_STONES; i++) best = later_of(best, &timeline->stones[i], moment);
    return best;
}

static void lay_stone(Timeline *timeline, int64_t goal) {
    int64_t left = goal - timeline->moment;
    if (left == 0 || left > (int64_t)MAX_STONES * STONE_SPACING) return;
    if (timeline->moment % STONE_SPACING != 0) return;
    Keyframe *stone = &timeline->stones[timeline->moment / STONE_SPACING % MAX_STONES];
    snapshot_free(stone);
    *stone = spare_snapshot(timeline);
}

/* Unless `afresh`, it goes on from where the game is when that is nearer than any snapshot. */
static bool travel(Timeline *timeline, int64_t goal, bool afresh, double seconds) {
    Session *session = &timeline->run->session;
    double deadline = stance_system_clock() + seconds;
    const Keyframe *start = snapshot_for(timeline, goal);
    afresh |= goal < timeline->moment || start->moment > timeline->moment;
    session_set_silent(session, true);
    bool going = !afresh || restore(timeline, start);
    while (going && timeline->moment < goal) {
        going = play_past_frame(timeline);
        if (going) lay_stone(timeline, goal);
        if (stance_system_clock() > deadline) break;
    }
    session_set_silent(session, false);
    return !going || timeline->moment == goal;
}

/* A record from elsewhere, such as the inspector, makes the moment where it passed the present. */
static void apply_debug_command(Timeline *timeline) {
    if (timeline->away && timeline->passed.size) timeline_take_over(timeline);
}

bool timeline_seek(Timeline *timeline, int64_t moment, double seconds) {
    apply_debug_command(timeline);
    bool leaving = !timeline->away;
    if (leaving) {
        if (moment >= timeline->moment || timeline_first(timeline) == timeline->moment) return true;
        capture_start_stretch(timeline);
        if (timeline_first(timeline) == timeline->moment) return true;
        leave_present(timeline);
    }
    if (moment < timeline_first(timeline)) moment = timeline_first(timeline);
    if (moment > timeline_end(timeline)) moment = timeline_end(timeline);
    bool arrived = travel(timeline, moment, leaving, seconds);
    snapshot_free(&timeline->mark);
    timeline->mark.moment = timeline->moment;
    if (arrived && !is_in_branch(timeline, timeline->moment)) {
        /* That this moment has none does not hide why some other has none. */
        Buffer trouble = {0};
        swap_buffers(&trouble, &timeline->trouble);
        timeline->mark = capture_snapshot(timeline);
        if (trouble.size) swap_buffers(&trouble, &timeline->trouble);
        stance_buffer_free(&trouble);
    }
    return arrived;
}

/* ---- Retakes -------------------------------------------------------------------------------- */

static const Keyframe *origin_of(const Timeline *timeline) {
    return is_in_branch(timeline, timeline->mark.moment)
               ? &history_stretch(&timeline->branch, 0)->start
               : &timeline->mark;
}

static void go_to_origin(Timeline *timeline) {
    const Keyframe *origin = origin_of(timeline);
    if (origin->records.size == 0) {
        travel(timeline, origin->moment, true, INFINITY);
        return;
    }
    session_set_silent(&timeline->run->session, true);
    restore(timeline, origin);
    session_set_silent(&timeline->run->session, false);
}

void timeline_again(Timeline *timeline) {
    apply_debug_command(timeline);
    if (timeline->away) go_to_origin(timeline);
}

/* It keeps the origin's snapshot as the code of that time made it, so no edit builds on another. */
static void start_branch(Timeline *timeline) {
    Keyframe origin = snapshot_copy(origin_of(timeline));
    capture_forget_branch(timeline);
    history_start_stretch(&timeline->branch, origin);
    snapshot_free(&timeline->mark);
    timeline->mark.moment = origin.moment;
}

bool timeline_frame(Timeline *timeline) {
    apply_debug_command(timeline);
    if (!timeline->away) {
        capture_frame(timeline);
        return true;
    }
    bool is_old = timeline->moment < timeline->fresh_from;
    if (is_old && !is_in_branch(timeline, timeline->moment) && !has_failed(timeline))
        start_branch(timeline);
    return play_past_frame(timeline);
}

void timeline_after_edit(Timeline *timeline) {
    apply_debug_command(timeline);
    if (timeline->away) {
        timeline->present.edited = true;
        timeline->fresh_from = timeline_end(timeline);
        if (stance_tools_conf(timeline->run->session.host)->tools) {
            start_branch(timeline);
            go_to_origin(timeline);
            return;
        }
        timeline_return(timeline);
    }
    capture_follow_conf(timeline);
}

/* ---- Coming back ---------------------------------------------------------------------------- */

/* The run's recording loses only the frames that are dropped, if the same code played the rest. */
static void mend_recording(Timeline *timeline, bool is_as_played) {
    Run *run = timeline->run;
    Present *present = &timeline->present;
    bool is_end = timeline->moment == timeline_end(timeline);
    if (!is_as_played || present->edited ||
        (!is_end && timeline->moment <= timeline->recorded_from)) {
        timeline->recorded_from = timeline->moment;
        return;
    }
    if (!is_end) present->recording.size = take_recorded(&timeline->played, timeline->moment - 1);
    swap_buffers(&present->recording, &run->recording.records);
    swap_buffers(&present->unrecorded, &run->unrecorded);
}

static void drop_future(Timeline *timeline) {
    if (is_in_branch(timeline, timeline->moment)) {
        timeline->fresh_from = history_first(&timeline->branch);
        history_cut(&timeline->branch, timeline->moment);
        history_splice(&timeline->played, &timeline->branch);
        slot_history_cut(&timeline->slot_history, timeline->fresh_from);
        slot_history_move(&timeline->slot_history, &timeline->branch_shelf);
    }
    history_cut(&timeline->played, timeline->moment);
    slot_history_cut(&timeline->slot_history, timeline->moment);
    if (timeline->fresh_from > timeline->moment) timeline->fresh_from = timeline->moment;
}

static void release_keys(InputRouter *router) {
    Buffer held = {0};
    controls_snapshot(&router->controls, &held);
    Reader cursor = reader_of(&held, 0);
    for (Record record; record_read(&cursor, &record);) {
        if (record.kind == RECORD_MOUSE) continue;
        record.kind = record.kind == RECORD_HOLD_ACTION ? RECORD_RELEASE_ACTION : RECORD_RELEASE;
        router_dispatch(router, &record);
    }
    stance_buffer_free(&held);
}

/* `storage` and the slots are outside rewinds, so they are again what is on disk. */
static void bring_back_files(Timeline *timeline) {
    InputRouter *router = router_of(timeline);
    SaveStore *store = &timeline->run->store;
    const Buffer *slots = &timeline->present.slots;
    const void *bytes;
    size_t size;
    store->away = false;
    if (!storage_bindings_get(router->host, &bytes, &size) ||
        !buffer_equals(&store->stored, bytes, size))
        router_dispatch(router, &(Record){.kind = RECORD_STORAGE,
                                          .text = store->stored.bytes,
                                          .size = store->stored.size});
    if (buffer_equals(&router->slots, slots->bytes, slots->size)) return;
    Buffer records = {0};
    record_write(&records, &(Record){.kind = RECORD_RESET});
    controls_snapshot(&router->controls, &records);
    for (const char *slot = NULL; (slot = names_next(slots, slot));) {
        Record record = record_of_text(RECORD_SLOT, slot);
        record_write(&records, &record);
    }
    pass_all(timeline, reader_of(&records, 0));
    stance_buffer_free(&records);
}

/* The files keep the saves of the future that was dropped, and a load will now find those. */
static void shelve_files(Timeline *timeline) {
    const Buffer *slots = &timeline->present.slots;
    for (const char *slot = NULL; (slot = names_next(slots, slot));) {
        const Buffer *shelved = slot_history_find(&timeline->slot_history, slot, INT64_MAX);
        Buffer file = {0};
        if (shelved) save_store_read_slot(&timeline->run->store, slot, &file);
        if (shelved && !buffer_equals(shelved, file.bytes, file.size))
            slot_history_put(&timeline->slot_history, slot, timeline->moment - 1, file.bytes,
                             file.size);
        stance_buffer_free(&file);
    }
}

void timeline_take_over(Timeline *timeline) {
    if (!timeline->away) return;
    bool is_as_played = !is_in_branch(timeline, timeline->moment) && timeline->passed.size == 0;
    bool is_present = is_as_played && timeline->moment == timeline_end(timeline);
    mend_recording(timeline, is_as_played);
    timeline->recordings = timeline->run->recordings;
    drop_future(timeline);
    shelve_files(timeline);
    bring_back_files(timeline);
    /* In the present itself, whoever pressed a key is still there to release it. */
    if (!is_present) release_keys(router_of(timeline));
    capture_forget_absence(timeline);
    capture_start_stretch(timeline);
}

void timeline_return(Timeline *timeline) {
    apply_debug_command(timeline);
    if (!timeline->away) return;
    capture_forget_branch(timeline);
    travel(timeline, timeline_end(timeline), true, INFINITY);
    timeline_take_over(timeline);
}

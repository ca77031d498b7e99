#include "app/run_timeline.h"

#include "api/exact_time.h"
#include "api/last_failure.h"
#include "bindings_support.h"
#include "input/press_shift.h"

/* The first byte of a change between frames says what the rest is. */
enum { CHANGE_RECORDS, CHANGE_SLOTS };

static Session *session_of(void *context) {
    return &((RunTimeline *)context)->run->session;
}

/* ---- What the game reports ------------------------------------------------------------------ */

/* Stops tracing once the timeline has enough steps of this frame, which saves time in a crowd. */
static void on_step(void *context, const stance_step *step) {
    RunTimeline *adapter = context;
    Session *session = session_of(context);
    if (session->router.is_dispatching) timeline_on_step(adapter->timeline, step);
    if (!timeline_wants_steps(adapter->timeline))
        stance_remove_trace(session->host, on_step, context);
}

static void listen_to_steps(RunTimeline *adapter) {
    if (timeline_wants_steps(adapter->timeline))
        require_memory(stance_add_trace(session_of(adapter)->host, on_step, adapter) == STANCE_OK);
}

static void on_log(void *context, stance_level level, const char *text) {
    Session *session = session_of(context);
    if (level != STANCE_PRINT || !session->router.is_dispatching) return;
    const char *machine = "";
    uint64_t entity = stance_host_caller(session->host, &machine);
    timeline_on_print(((RunTimeline *)context)->timeline, stance_host_ticks(session->host), entity,
                      machine, text);
}

static bool has_failed(void *context) {
    return stance_host_play_fault(session_of(context)->host) != NULL;
}

static bool wants_history(void *context) {
    Run *run = ((RunTimeline *)context)->run;
    Slots *slots = &run->session.slots;
    bool wanted = run->started && run_has_tools(run) && !run->options->replay &&
                  !(run->options->given & FLAG_HEADLESS);
    slots->keeps_copies = wanted;
    if (!wanted && slots->uses_files) slots_free(slots);
    return wanted;
}

/* ---- Save, restore and step ----------------------------------------------------------------- */

static bool save(void *context, Buffer *snapshot, Buffer *why) {
    Run *run = ((RunTimeline *)context)->run;
    RecordingMark mark = recorder_mark(&run->recorder);
    buffer_add(snapshot, &mark, sizeof mark);
    if (session_snapshot(&run->session, snapshot)) return true;
    buffer_print(why, "%s", stance_error(run->session.host));
    return false;
}

static bool restore(void *context, const void *snapshot, size_t size, Buffer *why) {
    Run *run = ((RunTimeline *)context)->run;
    RecordingMark mark;
    memcpy(&mark, snapshot, sizeof mark);
    session_set_silent(&run->session, true);
    recorder_begin_restore(&run->recorder);
    bool restored =
        session_restore(&run->session, (const char *)snapshot + sizeof mark, size - sizeof mark);
    if (restored) {
        recorder_end_restore(&run->recorder, mark);
    } else {
        buffer_print(why, "%s", stance_error(run->session.host));
        run_after_edit(run); /* the recording has lost its start */
    }
    session_set_silent(&run->session, false);
    return restored;
}

static void step(void *context, const void *input, size_t size) {
    RunTimeline *adapter = context;
    Session *session = session_of(context);
    listen_to_steps(adapter);
    session_set_silent(session, timeline_is_catching_up(adapter->timeline));
    session_play_frame(session, reader_over(input, size), adapter->run->options->dt);
    session_set_silent(session, false);
    session->requests.quit = false;
}

static void play_live(void *context) {
    RunTimeline *adapter = context;
    Run *run = adapter->run;
    uint64_t presses = run->session.router.controls.presses;
    listen_to_steps(adapter);
    run_frame(run);
    timeline_add_frame(adapter->timeline, run->input.bytes, run->input.size,
                       run->session.router.controls.presses != presses);
}

static void shift_press(void *context, Buffer *inputs, size_t count, size_t frame, int by) {
    (void)context;
    press_shift(inputs, count, frame, by);
}

/* ---- Changes between frames ----------------------------------------------------------------- */

static void apply(void *context, const void *change, size_t size) {
    RunTimeline *adapter = context;
    Session *session = session_of(context);
    Reader reader = reader_over(change, size);
    if (read_uint(&reader) == CHANGE_SLOTS) {
        slots_restore(&session->slots, &reader);
        return;
    }
    listen_to_steps(adapter);
    session_set_silent(session, timeline_is_catching_up(adapter->timeline));
    router_dispatch_all(&session->router, reader);
    session_set_silent(session, false);
}

void run_timeline_dispatch(RunTimeline *adapter, const Record *record) {
    Buffer change = {0};
    buffer_add_varint(&change, CHANGE_RECORDS);
    record_write(&change, record);
    timeline_apply(adapter->timeline, change.bytes, change.size);
    stance_buffer_free(&change);
}

static void leave_present(void *context) {
    RunTimeline *adapter = context;
    Session *session = session_of(context);
    const Buffer *names = &session->router.slot_names,
                 *settings = &session->router.controls.settings;
    user_data_write(&adapter->run->user_data, true);
    recorder_leave_present(&adapter->run->recorder);
    session->slots.uses_files = false;
    buffer_add_varint(&adapter->present_slots, CHANGE_SLOTS);
    slots_snapshot(&session->slots, &adapter->present_slots);
    buffer_add(&adapter->present_slot_names, names->bytes, names->size);
    buffer_add(&adapter->present_settings, settings->bytes, settings->size);
}

/* Writes the records that bring back the present's `storage`, slot names and settings. */
static void write_present_files(RunTimeline *adapter, Buffer *records) {
    InputRouter *router = &session_of(adapter)->router;
    const Buffer *storage = &adapter->run->user_data.storage, *names = &adapter->present_slot_names;
    const Buffer *settings = &adapter->present_settings;
    if (!storage_table_pack(&router->storage) ||
        !buffer_equals(&router->storage.packed, storage->bytes, storage->size))
        record_write_bytes(records, RECORD_STORAGE, storage->bytes, storage->size);
    if (!buffer_equals(&router->slot_names, names->bytes, names->size)) {
        record_write(records, &(Record){.kind = RECORD_RESET});
        controls_snapshot(&router->controls, records);
        for (const char *slot = NULL; (slot = names_next(names, slot));)
            record_write_bytes(records, RECORD_SLOT, slot, strlen(slot));
    }
    if (!buffer_equals(&router->controls.settings, settings->bytes, settings->size))
        record_write_bytes(records, RECORD_SETTINGS, settings->bytes, settings->size);
}

static void forget_present(RunTimeline *adapter) {
    stance_buffer_free(&adapter->present_slots);
    stance_buffer_free(&adapter->present_slot_names);
    stance_buffer_free(&adapter->present_settings);
}

static void take_over(void *context, bool is_present) {
    RunTimeline *adapter = context;
    Session *session = session_of(context);
    Buffer change = {0};
    recorder_take_over(&adapter->run->recorder);
    session->slots.uses_files = true;
    /* Held keys are released only in the past: in the present, the user will release them. */
    if (!is_present)
        timeline_apply(adapter->timeline, adapter->present_slots.bytes,
                       adapter->present_slots.size);
    buffer_add_varint(&change, CHANGE_RECORDS);
    write_present_files(adapter, &change);
    if (!is_present) controls_write_releases(&session->router.controls, &change);
    if (change.size > 1) timeline_apply(adapter->timeline, change.bytes, change.size);
    stance_buffer_free(&change);
    forget_present(adapter);
}

/* ---- Opening and closing -------------------------------------------------------------------- */

void run_timeline_open(RunTimeline *adapter, Timeline *timeline, Run *run, size_t max_memory) {
    *adapter = (RunTimeline){.run = run, .timeline = timeline};
    const TimelineGame game = {
        .context = adapter,
        .frame_ticks = run->options->dt,
        .save = save,
        .restore = restore,
        .step = step,
        .play_live = play_live,
        .apply = apply,
        .has_failed = has_failed,
        .wants_history = wants_history,
        .leave_present = leave_present,
        .take_over = take_over,
        .shift_press = shift_press,
    };
    timeline_open(timeline, &game, max_memory);
    require_memory(stance_add_log(run->session.host, on_log, adapter) == STANCE_OK);
}

void run_timeline_close(RunTimeline *adapter) {
    if (!adapter->run) return;
    stance_remove_trace(adapter->run->session.host, on_step, adapter);
    stance_remove_log(adapter->run->session.host, on_log, adapter);
    timeline_close(adapter->timeline);
    forget_present(adapter);
}

#include "app/run.h"

#include <time.h>
#include <unistd.h>

#include "bindings/storage_bindings.h"
#include "disk.h"
#include "seconds.h"

enum {
    /* A recording that nobody asked for starts afresh at this size. */
    MAX_LOG_SIZE = 64 << 20,
    /* Comparing more than this around each draw would show in the frame rate. */
    LARGEST_GUARDED_STORAGE = 64 << 10,
    TICKS_BETWEEN_STORAGE_CHECKS = STANCE_TICKS_PER_SECOND / 4
};

static bool is_headless(const Run *run) {
    return run->options->given & FLAG_HEADLESS;
}

/* ---- Opening -------------------------------------------------------------------------------- */

static bool read_replay(Run *run, const char *path) {
    Buffer file = {0}, why = {0};
    const char *problem = disk_read(path, &file);
    if (!problem && !recording_decode(&run->recording, &file, &why)) problem = buffer_text(&why);
    if (problem) session_say(&run->session, STANCE_ERROR, "%s: cannot replay: %s", path, problem);
    stance_buffer_free(&file);
    stance_buffer_free(&why);
    run->replayed = run->recording.records;
    run->recording.records = (Buffer){0};
    run->replay.then = reader_of(&run->replayed, 0);
    return !problem;
}

static uint64_t choose_seed(const Run *run) {
    if (is_headless(run) || run->options->given & FLAG_SEED) return run->options->seed;
    return hash_number(hash_number(HASH_START, (uint64_t)time(NULL)), (uint64_t)getpid());
}

bool run_open(Run *run, const Options *options) {
    *run = (Run){.options = options};
    run->recording.seed = choose_seed(run);
    if (options->replay && !read_replay(run, options->replay)) return false;
    if (session_open(&run->session, options->folder, run->recording.seed, !is_headless(run)))
        return true;
    recording_free(&run->recording);
    stance_buffer_free(&run->replayed);
    return false;
}

void run_close(Run *run) {
    trace_file_close(&run->trace);
    session_close(&run->session);
    save_store_free(&run->store);
    input_file_free(&run->input_file);
    recording_free(&run->recording);
    replay_free(&run->replay);
    stance_buffer_free(&run->live);
    stance_buffer_free(&run->unrecorded);
    stance_buffer_free(&run->replayed);
    stance_buffer_free(&run->storage_before_draw);
}

/* ---- Recording ------------------------------------------------------------------------------ */

static bool wants_recording(const Run *run) {
    if (run->options->record || run->options->replay) return true;
    return !is_headless(run) && stance_tools_conf(run->session.host)->tools;
}

static void set_recording(Run *run, bool on) {
    Session *session = &run->session;
    router_record_into(&session->router, on ? &run->recording : NULL);
    (on ? session_observe : session_stop_observing)(session, router_on_step, &session->router);
}

/* Drops the recording, and starts one from this moment. The timeline shares its phrases, and gets
 * its records even if it has no starting point. */
static void record_afresh(Run *run) {
    stance_buffer_free(&run->recording.records);
    run->recordings++;
    run->unrecorded.size = 0;
    bool wanted = wants_recording(run);
    if (wanted && !router_snapshot(&run->session.router, &run->recording.records))
        buffer_print(&run->unrecorded, "%s", stance_error(run->session.host));
    set_recording(run, wanted);
}

void run_after_edit(Run *run) {
    if (!run->started) return;
    controls_unstick(&run->session.router.controls);
    if (run->options->replay) {
        set_recording(run, true);
    } else {
        record_afresh(run);
    }
}

bool run_write_recording(Run *run, const char *path) {
    if (run->unrecorded.size)
        return session_say(&run->session, run->options->record ? STANCE_ERROR : STANCE_WARNING,
                           "%s: cannot record: the game could not be saved at the last reload: %s",
                           path, buffer_text(&run->unrecorded));
    Buffer file = {0};
    recording_encode(&run->recording, &file);
    const char *problem = disk_write(path, file.bytes, file.size);
    stance_buffer_free(&file);
    return !problem ||
           session_say(&run->session, STANCE_ERROR, "%s: cannot record: %s", path, problem);
}

/* ---- Starting ------------------------------------------------------------------------------- */

bool run_can_start(const Run *run) {
    if (run->options->load || run->options->replay) return true;
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(run->session.host, i)); i++)
        if (strcmp(machine->name, "main") == 0) return true;
    return false;
}

void run_explain_no_main(const Run *run, Buffer *text) {
    enum { MAX_NAMED = 10 };
    buffer_print(text, "%s: there is no machine named 'main' to start the game with\n  ",
                 run->options->folder);
    const stance_machine_info *machine;
    int count = 0;
    for (; count < MAX_NAMED && (machine = stance_machine_at(run->session.host, count)); count++)
        buffer_print(text, "%s'%s'", count ? ", " : "The game has ", machine->name);
    if (count)
        buffer_print(text, stance_machine_at(run->session.host, count) ? " and more. " : ". ");
    buffer_print(text,
                 "Add a file such as main.lua that ends with: return machine \"main\" { ... }");
}

static bool read_input_file(Run *run, const char *path) {
    Buffer bytes = {0}, why = {0};
    const char *problem = disk_read(path, &bytes);
    if (problem) buffer_print(&why, "%s: cannot read: %s", path, problem);
    bool read = !problem && input_file_parse(&run->input_file, path, &bytes,
                                             stance_tools_conf(run->session.host), &why);
    if (!read) session_say(&run->session, STANCE_ERROR, "%s", buffer_text(&why));
    stance_buffer_free(&bytes);
    stance_buffer_free(&why);
    return read;
}

static void replay_until(Run *run, RecordKind last) {
    const char *path = run->options->replay;
    bool differed = run->replay.differs;
    if (!replay_through(&run->replay, &run->session.router, last)) {
        session_say(&run->session, STANCE_ERROR, "%s: cannot replay: %s", path,
                    stance_error(run->session.host));
        run->ended = true;
    }
    if (run->replay.differs && !differed) {
        session_say(&run->session, STANCE_ERROR, "%s: %s", path,
                    buffer_text(&run->replay.difference));
        run->ended |= is_headless(run);
    }
    run->recording.records.size = 0;
    run->session.requests.count = 0; /* what came of them is on the tape */
}

static bool start_playing(Run *run) {
    const Options *options = run->options;
    Session *session = &run->session;
    if (options->input && !read_input_file(run, options->input)) return false;
    save_store_open(&run->store, session, options->folder);
    if (options->load) return save_file_load(session, options->load);
    return router_dispatch(&session->router, &(Record){.kind = RECORD_BEGIN}) ||
           session_say(session, STANCE_ERROR, "%s: %s", options->folder,
                       stance_error(session->host));
}

static bool start_tracing(Run *run) {
    const Options *options = run->options;
    const char *path = options->trace;
    if (!path || run->trace.file) return true;
    if (disk_is_same_file(path, options->input) || disk_is_same_file(path, options->load) ||
        disk_is_same_file(path, options->replay))
        return session_say(&run->session, STANCE_ERROR,
                           "%s: cannot write the trace: this run reads that file", path);
    return trace_file_open(&run->trace, &run->session, path);
}

bool run_start(Run *run) {
    if (!start_tracing(run)) return false;
    set_recording(run, wants_recording(run));
    if (run->options->replay) {
        replay_until(run, replay_starts_with(&run->replay));
        run->started = !run->ended || run->replay.differs;
    } else {
        run->started = start_playing(run);
    }
    return run->started;
}

/* ---- Frames --------------------------------------------------------------------------------- */

double run_frame_seconds(const Run *run) {
    int64_t ticks = run->options->replay ? replay_next_ticks(&run->replay) : run->options->dt;
    return (double)ticks / STANCE_TICKS_PER_SECOND;
}

static void pass_live(Run *run) {
    Reader cursor = reader_of(&run->live, 0);
    for (Record record; record_read(&cursor, &record);) {
        if (record.kind == RECORD_CLOSE) run->ended = true;
        if (!run->options->replay) router_dispatch(&run->session.router, &record);
    }
    run->live.size = 0;
}

static void grant_requests(Run *run) {
    Requests *requests = &run->session.requests;
    if (run->options->replay) return;
    run->ended |= requests->quit;
    if (requests->count == 0) return;
    /* A load can run scripts, whose requests are for the next frame. */
    Requests asked = *requests;
    requests->count = 0;
    for (size_t i = 0; i < asked.count; i++) save_store_grant(&run->store, &asked.slots[i]);
}

static void play_frame(Run *run) {
    Session *session = &run->session;
    for (const Record *record; (record = input_file_next(&run->input_file, run->elapsed));)
        router_dispatch(&session->router, record);
    if (router_dispatch(&session->router,
                        &(Record){.kind = RECORD_UPDATE, .ticks = run->options->dt})) {
        if (run->elapsed < TICKS_MAX) run->elapsed += run->options->dt;
    } else {
        session_say(session, STANCE_ERROR, "stance: %s", stance_error(session->host));
        run->ended = true;
    }
    grant_requests(run);
    if (run->elapsed >= run->storage_due) {
        save_store_write_storage(&run->store, false);
        run->storage_due = run->elapsed + TICKS_BETWEEN_STORAGE_CHECKS;
    }
    if (run->recording.records.size > MAX_LOG_SIZE && !run->options->record &&
        !stance_tools_play_fault(session->host))
        record_afresh(run);
}

void run_frame(Run *run) {
    pass_live(run);
    if (run->options->replay) {
        replay_until(run, RECORD_UPDATE);
    } else {
        play_frame(run);
    }
    if (!is_headless(run)) trace_file_flush(&run->trace);
    run->frames++;
}

void run_flush(Run *run) {
    pass_live(run);
    grant_requests(run);
}

bool run_was_ended(const Run *run) {
    if (!run->started) return false;
    return run->ended || (run->options->given & FLAG_FRAMES && run->frames >= run->options->frames);
}

bool run_is_over(const Run *run) {
    if (run_was_ended(run)) return true;
    if (run->options->replay) return replay_is_over(&run->replay);
    /* A load that is still to come may bring entities back. */
    return stance_entities(run->session.host, NULL, NULL, 0) == 0 &&
           run->session.requests.count == 0;
}

/* ---- Drawing and finishing ------------------------------------------------------------------ */

/* Draws are not recorded, so what one wrote to `storage` would be missing from a replay. */
static void draw_keeping_storage(Run *run) {
    stance_host *host = run->session.host;
    Buffer *before = &run->storage_before_draw;
    const void *bytes;
    size_t size;
    before->size = 0;
    if (run->store.stored.size <= LARGEST_GUARDED_STORAGE &&
        storage_bindings_get(host, &bytes, &size))
        buffer_add(before, bytes, size);
    stance_draw(host);
    if (before->size == 0) return;
    if (storage_bindings_get(host, &bytes, &size) && buffer_equals(before, bytes, size)) return;
    storage_bindings_set(host, before->bytes, before->size);
    if (!run->draw_changed_storage)
        session_say(
            &run->session, STANCE_WARNING,
            "a draw changed `storage`, and that was undone; change it in an action or an `enter`");
    run->draw_changed_storage = true;
}

bool run_draw(Run *run) {
    const stance_conf *conf = stance_tools_conf(run->session.host);
    if (!canvas_begin(media_canvas(run->session.media), conf->width, conf->height)) return false;
    if (run->started) draw_keeping_storage(run);
    return true;
}

static void write_screenshot(Run *run, const char *path) {
    Canvas *canvas = media_canvas(run->session.media);
    bool drawn = run_draw(run);
    if (drawn) canvas_end(canvas);
    if (!drawn || !canvas_save_png(canvas, path))
        session_say(&run->session, STANCE_ERROR, "%s: cannot write a screenshot: %s", path,
                    canvas_error(canvas));
}

void run_finish(Run *run) {
    const Options *options = run->options;
    if (!run->started) return;
    if (run->frames == 0) grant_requests(run);
    trace_file_close(&run->trace);
    save_store_write_storage(&run->store, true);
    if (options->save) save_file_write(&run->session, options->save);
    if (options->record) run_write_recording(run, options->record);
    if (options->screenshot) write_screenshot(run, options->screenshot);
}

#include "app/run.h"

#include <time.h>

#include "api/last_failure.h"
#include "disk.h"
#include "seconds.h"
#include "system.h"

enum {
    /* An automatic recording restarts at this size. */
    MAX_RECORDING_SIZE = 64 << 20,
    TICKS_BETWEEN_WRITES = TICKS_PER_SECOND / 4
};

static bool is_headless(const Run *run) {
    return run->options->given & FLAG_HEADLESS;
}

bool run_has_tools(const Run *run) {
    return !run->options->is_shipped && stance_host_conf(run->session.host)->tools;
}

bool run_watches(const Run *run) {
    return !run->options->is_shipped && stance_host_conf(run->session.host)->watch;
}

/* ---- Opening -------------------------------------------------------------------------------- */

static bool read_replay(Run *run, const char *path) {
    Buffer file = {0}, why = {0};
    const char *problem = disk_read(path, &file);
    if (!problem && !recording_decode(&run->recorder.recording, &file, &why))
        problem = buffer_text(&why);
    if (problem) session_say(&run->session, STANCE_ERROR, "%s: cannot replay: %s", path, problem);
    stance_buffer_free(&file);
    stance_buffer_free(&why);
    run->replayed = run->recorder.recording.records;
    run->recorder.recording.records = (Buffer){0};
    run->replay.then = reader_of(&run->replayed, 0);
    return !problem;
}

static uint64_t choose_seed(const Run *run) {
    if (is_headless(run) || run->options->given & FLAG_SEED) return run->options->seed;
    return hash_number(hash_number(HASH_START, (uint64_t)time(NULL)), stance_system_process_id());
}

static void find_name(Run *run) {
    const Options *options = run->options;
    char resolved[PATH_SIZE];
    const char *path =
        stance_system_resolve(options->folder, resolved) ? options->folder : resolved;
    buffer_print(&run->name, "%s",
                 options->packed_name ? options->packed_name : disk_name_of(path));
}

bool run_open(Run *run, const Options *options) {
    *run = (Run){.options = options, .recorder.router = &run->session.router};
    run->recorder.recording.seed = choose_seed(run);
    if (options->replay && !read_replay(run, options->replay)) return false;
    if (session_open(&run->session, options->folder, run->recorder.recording.seed,
                     !is_headless(run))) {
        find_name(run);
        return true;
    }
    recorder_free(&run->recorder);
    stance_buffer_free(&run->replayed);
    return false;
}

void run_close(Run *run) {
    trace_file_close(&run->trace);
    profile_file_close(&run->profile);
    session_close(&run->session);
    user_data_free(&run->user_data);
    input_file_free(&run->input_file);
    recorder_free(&run->recorder);
    replay_free(&run->replay);
    stance_buffer_free(&run->name);
    stance_buffer_free(&run->live);
    stance_buffer_free(&run->input);
    stance_buffer_free(&run->replayed);
}

/* ---- Recording ------------------------------------------------------------------------------ */

/* A windowed run always records, in case of an error: for the author, or for a bug report. */
static bool wants_recording(const Run *run) {
    if (run->options->record || run->options->replay) return true;
    return !is_headless(run) && (run_has_tools(run) || run->options->is_shipped);
}

static void restart_recording(Run *run) {
    run->session.router.limits_observations = !run->options->record && !run->options->replay;
    recorder_restart(&run->recorder, wants_recording(run), run->started && !run->options->replay);
}

void run_after_edit(Run *run) {
    if (!run->started) return;
    controls_unstick(&run->session.router.controls);
    restart_recording(run);
}

bool run_is_recorded(const Run *run) {
    return !run->options->replay && run->session.router.recording;
}

bool run_write_recording(Run *run, const char *path) {
    if (run->recorder.failure.size)
        return session_say(&run->session, run->options->record ? STANCE_ERROR : STANCE_WARNING,
                           "%s: cannot record: the game could not be saved at the last reload: %s",
                           path, buffer_text(&run->recorder.failure));
    Buffer file = {0};
    recording_encode(&run->recorder.recording, &file);
    const char *problem = disk_write(path, file.bytes, file.size);
    stance_buffer_free(&file);
    return !problem ||
           session_say(&run->session, STANCE_ERROR, "%s: cannot record: %s", path, problem);
}

/* ---- Starting ------------------------------------------------------------------------------- */

bool run_can_start(const Run *run) {
    return run->options->load || run->options->replay || session_has_main(&run->session);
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
                                             stance_host_conf(run->session.host), &why);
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
    run->recorder.recording.records.size = 0;
    run->session.requests.count = 0; /* their results are in the recording */
}

static bool load_save(Session *session, const char *path) {
    Buffer save = {0};
    const char *problem = disk_read(path, &save);
    Record record = {.kind = RECORD_RESTORE, .text = save.bytes, .size = save.size};
    if (!problem && !router_dispatch(&session->router, &record))
        problem = stance_error(session->host);
    stance_buffer_free(&save);
    return !problem || session_say(session, STANCE_ERROR, "%s: cannot load: %s", path, problem);
}

static bool start_playing(Run *run) {
    const Options *options = run->options;
    Session *session = &run->session;
    const char *identity = stance_host_conf(session->host)->identity;
    if (options->input && !read_input_file(run, options->input)) return false;
    user_data_open(&run->user_data, session, identity ? identity : options->packed_name,
                   options->folder);
    if (options->load) return load_save(session, options->load);
    return session_begin(session) || session_say(session, STANCE_ERROR, "%s: %s", options->folder,
                                                 stance_error(session->host));
}

/* Opening an output file truncates it, so it must not be one of the run's input files. */
static bool may_overwrite(Run *run, const char *path, const char *noun) {
    const Options *options = run->options;
    bool is_read = disk_is_same_file(path, options->input) ||
                   disk_is_same_file(path, options->load) ||
                   disk_is_same_file(path, options->replay);
    return !is_read || session_say(&run->session, STANCE_ERROR,
                                   "%s: cannot write the %s: this run reads that file", path, noun);
}

static bool start_tracing(Run *run) {
    const char *path = run->options->trace;
    return !path ||
           (may_overwrite(run, path, "trace") && trace_file_open(&run->trace, &run->session, path));
}

static bool start_profiling(Run *run) {
    const char *path = run->options->profile;
    return !path || (may_overwrite(run, path, "profile") &&
                     profile_file_open(&run->profile, &run->session, path));
}

static void remove_stale_drafts(const Options *options) {
    const char *const outputs[] = {options->save, options->record, options->screenshot};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++)
        if (outputs[i]) disk_remove_stale_drafts(outputs[i]);
}

bool run_start(Run *run) {
    if (!start_tracing(run) || !start_profiling(run)) return false;
    remove_stale_drafts(run->options);
    restart_recording(run);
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
    return (double)ticks / TICKS_PER_SECOND;
}

static void gather_input(Run *run) {
    run->input.size = 0;
    buffer_add(&run->input, run->live.bytes, run->live.size);
    for (const Record *record; (record = input_file_next(&run->input_file, run->elapsed));)
        record_write(&run->input, record);
}

static void play_frame(Run *run) {
    Session *session = &run->session;
    gather_input(run);
    bool updated = session_play_frame(session, reader_of(&run->input, 0), run->options->dt);
    if (updated && run->elapsed < TICKS_MAX) run->elapsed += run->options->dt;
    run->ended |= !updated || session->requests.quit;
    if (run->elapsed >= run->next_write) {
        user_data_write(&run->user_data, false);
        run->next_write = run->elapsed + TICKS_BETWEEN_WRITES;
    }
    if (run->recorder.recording.records.size > MAX_RECORDING_SIZE && !run->options->record &&
        !stance_host_play_fault(session->host))
        restart_recording(run);
}

void run_frame(Run *run) {
    if (run->options->replay) {
        replay_until(run, RECORD_UPDATE);
    } else {
        play_frame(run);
    }
    run->live.size = 0;
    if (!is_headless(run)) trace_file_flush(&run->trace);
    run->frames++;
}

/* Saves queued behind a load are kept. */
static void drop_loads(Requests *requests) {
    size_t kept = 0;
    for (size_t i = 0; i < requests->count; i++)
        if (!requests->slots[i].load) requests->slots[kept++] = requests->slots[i];
    requests->count = kept;
}

void run_close_game(Run *run) {
    Session *session = &run->session;
    if (!run->started || run->options->replay) return;
    record_write(&run->live, &(Record){.kind = RECORD_CLOSE});
    if (stance_host_play_fault(session->host)) {
        router_dispatch_all(&session->router, reader_of(&run->live, 0));
    } else {
        run_frame(run);
    }
    if (stance_host_play_fault(session->host)) {
        drop_loads(&session->requests);
        session_serve_requests(session);
    }
    run->ended = true;
}

bool run_was_ended(const Run *run) {
    if (!run->started) return false;
    return run->ended || (run->options->given & FLAG_FRAMES && run->frames >= run->options->frames);
}

bool run_is_over(const Run *run) {
    if (run_was_ended(run)) return true;
    if (run->options->replay) return replay_is_over(&run->replay);
    /* A pending load may bring entities back. */
    return stance_entities(run->session.host, NULL, NULL, 0) == 0 &&
           run->session.requests.count == 0;
}

/* ---- Finishing ------------------------------------------------------------------------------ */

static void write_save(Session *session, const char *path) {
    const void *bytes;
    size_t size;
    if (stance_save(session->host, &bytes, &size) != STANCE_OK) {
        session_say(session, STANCE_ERROR, "%s: %s", path, stance_error(session->host));
        return;
    }
    const char *problem = disk_write(path, bytes, size);
    if (problem) session_say(session, STANCE_ERROR, "%s: cannot save: %s", path, problem);
}

static void write_screenshot(Run *run, const char *path) {
    Canvas *canvas = media_canvas(run->session.media);
    bool drawn = session_draw(&run->session);
    if (drawn) canvas_end(canvas);
    if (!drawn || !canvas_save_png(canvas, path))
        session_say(&run->session, STANCE_ERROR, "%s: cannot write a screenshot: %s", path,
                    canvas_error(canvas));
}

void run_finish(Run *run) {
    const Options *options = run->options;
    if (!run->started) return;
    if (run->frames == 0) session_serve_requests(&run->session);
    trace_file_close(&run->trace);
    profile_file_close(&run->profile);
    user_data_write(&run->user_data, true);
    if (options->save) write_save(&run->session, options->save);
    if (options->record) run_write_recording(run, options->record);
    if (options->screenshot) write_screenshot(run, options->screenshot);
}

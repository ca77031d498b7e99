#include "app/starting_point.h"

#include "api/last_failure.h"
#include "app/session.h"
#include "disk.h"

/* A save becomes a recording of one record. Returns NULL, or what is wrong with the file. */
static const char *read_as_recording(const char *path, Recording *recording, Buffer *why) {
    Buffer file = {0};
    const char *problem = disk_read(path, &file);
    if (!problem && !recording_is_kind_of(&file)) {
        record_write_bytes(&recording->records, RECORD_RESTORE, file.bytes, file.size);
    } else if (!problem && !recording_decode(recording, &file, why)) {
        problem = buffer_text(why);
    }
    stance_buffer_free(&file);
    return problem;
}

static const char *play_to_end(Session *session, const char *folder, const Recording *recording) {
    session_set_silent(session, true);
    if (!session_load(session, folder)) return stance_error(session->host);
    Reader cursor = reader_of(&recording->records, 0);
    for (Record record; record_read(&cursor, &record);) {
        if (record_is_observation(record.kind)) continue;
        if (!router_dispatch(&session->router, &record)) return stance_error(session->host);
        session->requests.count = 0; /* their results are in the recording */
    }
    const stance_problem_info *fault = stance_host_play_fault(session->host);
    return fault ? fault->text : NULL;
}

bool starting_point_read(const char *folder, const char *path, Buffer *snapshot) {
    Recording recording = {0};
    Buffer why = {0}, message = {0};
    Session session;
    const char *problem = read_as_recording(path, &recording, &why);
    bool is_open = !problem && session_open(&session, folder, recording.seed, false);
    if (is_open) problem = play_to_end(&session, folder, &recording);
    if (is_open && !problem && !session_snapshot(&session, snapshot))
        problem = stance_error(session.host);
    if (problem) {
        buffer_print(&message, "%s: cannot start from it: %s", path, problem);
        session_report(buffer_text(&message));
    }
    if (is_open) session_close(&session);
    recording_free(&recording);
    stance_buffer_free(&why);
    stance_buffer_free(&message);
    return is_open && !problem;
}

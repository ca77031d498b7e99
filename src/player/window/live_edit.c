#include "window/live_edit.h"

#include "api/last_failure.h"
#include "loader/load_hooks.h"

static EditOutcome take_revision(LiveEdit *edit) {
    Run *run = edit->run;
    uint64_t revision = stance_revision(run->session.host);
    if (revision == edit->revision) return EDIT_NONE;
    edit->revision = revision;
    edit->cannot_start.size = 0;
    if (run->started) {
        run_after_edit(run);
    } else if (!run_can_start(run)) {
        run_explain_no_main(run, &edit->cannot_start);
        session_report(buffer_text(&edit->cannot_start));
    } else if (!run_start(run)) {
        return EDIT_CANNOT_START;
    }
    return EDIT_OF_SCRIPTS;
}

EditOutcome live_edit_load(LiveEdit *edit) {
    session_load(&edit->run->session, edit->run->options->folder);
    return take_revision(edit);
}

static void report_asset(void *session, const char *path, const char *problem) {
    if (problem) {
        session_say(session, STANCE_WARNING, "%s: %s", path, problem);
    } else {
        session_say(session, STANCE_INFO, "reloaded %s", path);
    }
}

EditOutcome live_edit_poll(LiveEdit *edit) {
    Session *session = &edit->run->session;
    stance_host *host = session->host;
    bool has_new_asset = false;
    if (run_watches(edit->run)) {
        stance_watch(host);
        has_new_asset = media_poll(session->media, report_asset, session);
    }
    /* The failure may have been caused by the asset that has just been saved, so retry. */
    if (has_new_asset && (stance_host_play_fault(host) || stance_host_load_fault(host)))
        stance_host_retry(host);
    EditOutcome outcome = take_revision(edit);
    return outcome == EDIT_NONE && has_new_asset ? EDIT_OF_ASSETS : outcome;
}

void live_edit_free(LiveEdit *edit) {
    stance_buffer_free(&edit->cannot_start);
}

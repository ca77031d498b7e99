#include "cli/test_session.h"

typedef struct Slot {
    char name[SLOT_NAME_SIZE];
    Buffer save;
} Slot;

static const char *refuse(Trial *trial, const char *word) {
    trial->problem.size = 0;
    buffer_print(&trial->problem, "%s: %s", word, stance_error(trial->session.host));
    return buffer_text(&trial->problem);
}

/* ---- Slots ---------------------------------------------------------------------------------- */

static Slot *slot_at(const Trial *trial, size_t index) {
    return index < trial->slots.size / sizeof(Slot) ? (Slot *)trial->slots.bytes + index : NULL;
}

static Slot *find_slot(const Trial *trial, const char *name) {
    Slot *slot;
    for (size_t i = 0; (slot = slot_at(trial, i)); i++)
        if (strcmp(slot->name, name) == 0) break;
    return slot;
}

static const char *save_slot(Trial *trial, const SlotRequest *request) {
    const void *bytes;
    size_t size;
    if (stance_save(trial->session.host, &bytes, &size) != STANCE_OK)
        return refuse(trial, "game.save");
    Slot *slot = find_slot(trial, request->slot);
    if (!slot) {
        slot = buffer_extend(&trial->slots, sizeof *slot);
        *slot = (Slot){0};
        memcpy(slot->name, request->slot, sizeof slot->name);
    }
    slot->save.size = 0;
    buffer_add(&slot->save, bytes, size);
    Record record = record_of_text(RECORD_SLOT, request->slot);
    gate_pass(&trial->session.gate, &record);
    return NULL;
}

static const char *load_slot(Trial *trial, const SlotRequest *request) {
    const Slot *slot = find_slot(trial, request->slot);
    if (!slot) {
        session_say(&trial->session, STANCE_WARNING, "game.load: nothing is saved in the slot '%s'",
                    request->slot);
        return NULL;
    }
    Record record = {.kind = RECORD_RESTORE, .text = slot->save.bytes, .size = slot->save.size};
    return gate_pass(&trial->session.gate, &record) ? NULL : refuse(trial, "game.load");
}

/* A load forgets faults, so none is granted once a callback has failed. */
static const char *grant_requests(Trial *trial) {
    Requests *requests = &trial->session.requests;
    if (requests->count == 0 || stance_tools_play_fault(trial->session.host)) return NULL;
    Requests asked = *requests;
    requests->count = 0;
    const char *problem = NULL;
    for (size_t i = 0; i < asked.count && !problem; i++)
        problem = (asked.slots[i].load ? load_slot : save_slot)(trial, &asked.slots[i]);
    return problem;
}

/* ---- What the host asks for ----------------------------------------------------------------- */

static void declare(void *context, const char *name) {
    Trial *trial = context;
    buffer_add(&trial->names, name, strlen(name) + 1);
}

static void start(void *context) {
    Trial *trial = context;
    session_set_silent(&trial->session, false);
    gate_pass(&trial->session.gate, &(Record){.kind = RECORD_STORAGE});
}

static const char *play_frame(void *context, int64_t ticks) {
    Trial *trial = context;
    if (!gate_pass(&trial->session.gate, &(Record){.kind = RECORD_UPDATE, .ticks = ticks}))
        return refuse(trial, "advance");
    return grant_requests(trial);
}

static const char *press(void *context, const char *name, bool down) {
    Trial *trial = context;
    Record record;
    trial->problem.size = 0;
    if (!record_of_press(&record, stance_tools_conf(trial->session.host), name, down,
                         &trial->problem))
        return buffer_text(&trial->problem);
    gate_pass(&trial->session.gate, &record);
    return NULL;
}

static void hear_step(void *context, const stance_step *step) {
    Trial *trial = context;
    coverage_add(trial->coverage, step);
    steps_add(&trial->steps, trial->session.host, step);
}

/* ---- A trial -------------------------------------------------------------------------------- */

static bool load(Trial *trial, const char *folder, bool first) {
    Session *session = &trial->session;
    if (stance_tools_prepare_test(session->host, &trial->tester) != STANCE_OK)
        return session_say(session, STANCE_ERROR, "stance: %s", stance_error(session->host));
    session_set_silent(session, !first);
    bool loaded = session_load(session, folder);
    session_set_silent(session, false);
    if (!loaded && !first) session_report(stance_error(session->host));
    return loaded;
}

bool trial_open(Trial *trial, const char *folder, Coverage *coverage, bool first) {
    *trial = (Trial){
        .tester = {.context = trial,
                   .declare = declare,
                   .start = start,
                   .play_frame = play_frame,
                   .press = press},
        .coverage = coverage,
    };
    if (!session_open(&trial->session, folder, 0, false)) return false;
    if (!load(trial, folder, first)) {
        trial_close(trial);
        return false;
    }
    trial->session.withholds_errors = true;
    session_observe(&trial->session, hear_step, trial);
    return true;
}

void trial_close(Trial *trial) {
    session_close(&trial->session);
    steps_free(&trial->steps);
    for (size_t i = 0; slot_at(trial, i); i++) stance_buffer_free(&slot_at(trial, i)->save);
    stance_buffer_free(&trial->slots);
    stance_buffer_free(&trial->names);
    stance_buffer_free(&trial->problem);
}

/* A traceback of one frame only repeats the line that the message starts with. */
static void add_failure(Buffer *why, const char *text) {
    static const char heading[] = "\n  traceback:\n";
    const char *traceback = strstr(text, heading);
    bool repeats =
        traceback && !strchr(traceback + strlen(heading), '\n') &&
        strncmp(traceback + strlen(heading) + strlen("    "), text, strcspn(text, " ")) == 0;
    buffer_add(why, text, repeats ? (size_t)(traceback - text) : strlen(text));
}

bool trial_run(Trial *trial, const char *path, int index, Buffer *why) {
    stance_host *host = trial->session.host;
    session_set_silent(&trial->session, index != STANCE_NONE); /* a file's prints show once */
    if (stance_tools_run_test(host, &trial->tester, path, index) == STANCE_OK) return true;
    const stance_fault *fault = stance_tools_play_fault(host);
    if (fault) {
        add_failure(why, fault->text);
        buffer_print(why, "\n");
    }
    add_failure(why, stance_error(host));
    steps_describe(&trial->steps, fault ? 0 : trial->tester.suspect, why);
    return false;
}

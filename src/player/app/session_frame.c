/* Playing, drawing, and going back to a snapshot. Each call that runs scripts first points this
 * thread's watchdog at its own host, since a thread may alternate between sessions. */
#include "app/session.h"

#include "api/last_failure.h"
#include "watchdog_timer.h"

/* `storage` is guarded by comparing it before and after a draw. To protect the frame rate, a larger
 * table is checked in fewer draws, and a very large one in none. */
enum { GUARDED_BYTES_A_DRAW = 8 << 10, MAX_GUARDED_STORAGE = 64 << 10 };

bool session_has_main(const Session *session) {
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(session->host, i)); i++)
        if (strcmp(machine->name, "main") == 0) return true;
    return false;
}

bool session_begin(Session *session) {
    watchdog_watch(session->host);
    return router_dispatch(&session->router, &(Record){.kind = RECORD_BEGIN});
}

/* ---- Frames --------------------------------------------------------------------------------- */

static void fail(Session *session, const char *subject, const char *doing, const char *why) {
    if (!session->problem.size) buffer_print(&session->problem, "%s: %s%s", subject, doing, why);
    if (!session->silent && !session->withholds_errors)
        session_say(session, STANCE_ERROR, "%s: %s%s", subject, doing, why);
}

static void save_slot(Session *session, const char *slot) {
    const void *bytes;
    size_t size;
    bool saved = stance_save(session->host, &bytes, &size) == STANCE_OK;
    const char *problem =
        saved ? slots_write(&session->slots, slot, bytes, size) : stance_error(session->host);
    const char *path = slots_path(&session->slots, slot);
    if (problem) {
        fail(session, path ? path : "game.save", saved ? "cannot save: " : "", problem);
        return;
    }
    Record record = record_of_text(RECORD_SLOT, slot);
    router_dispatch(&session->router, &record);
}

static void load_slot(Session *session, const char *slot) {
    Buffer save = {0};
    bool found;
    const char *problem = slots_read(&session->slots, slot, &save, &found);
    Record record = {.kind = RECORD_RESTORE, .text = save.bytes, .size = save.size};
    if (found && !problem && !router_dispatch(&session->router, &record))
        problem = stance_error(session->host);
    stance_buffer_free(&save);
    const char *path = slots_path(&session->slots, slot);
    if (problem) fail(session, path ? path : "game.load", path ? "cannot load: " : "", problem);
    if (!found && !session->silent)
        session_say(session, STANCE_WARNING, "game.load: nothing is saved in the slot '%s'", slot);
}

void session_serve_requests(Session *session) {
    Requests *requests = &session->requests;
    /* A load can run scripts, whose requests are for the next frame. */
    for (size_t left = requests->count; left > 0; left--) {
        SlotRequest request = requests->slots[0];
        if (request.load && session->stops_on_error && stance_host_play_fault(session->host))
            return;
        memmove(requests->slots, requests->slots + 1, --requests->count * sizeof request);
        (request.load ? load_slot : save_slot)(session, request.slot);
    }
}

bool session_play_frame(Session *session, Reader input, int64_t ticks) {
    watchdog_watch(session->host);
    session->problem.size = 0;
    router_dispatch_all(&session->router, input);
    bool updated = router_dispatch(&session->router, &(Record){RECORD_UPDATE, .ticks = ticks});
    if (!updated) fail(session, "stance", "", stance_error(session->host));
    session_serve_requests(session);
    return updated;
}

/* ---- Drawing -------------------------------------------------------------------------------- */

/* Draws are not recorded, so what one wrote to `storage` would be missing from a replay. */
static void undo_change_of_storage(Session *session) {
    StorageTable *storage = &session->router.storage;
    Buffer before = {0};
    buffer_add(&before, storage->packed.bytes, storage->packed.size);
    if (!storage_table_pack(storage) ||
        !buffer_equals(&storage->packed, before.bytes, before.size)) {
        storage_table_unpack(storage, before.bytes, before.size);
        if (!session->draw_changed_storage && !session->silent)
            session_say(session, STANCE_WARNING,
                        "a draw changed `storage`, and that was undone; change it in an action or "
                        "an `enter`");
        session->draw_changed_storage = true;
    }
    stance_buffer_free(&before);
}

/* Once a draw has been caught changing `storage`, every draw is checked. */
static bool guards_this_draw(Session *session) {
    size_t size = session->router.storage.packed.size;
    bool is_due = session->draws++ % (size / GUARDED_BYTES_A_DRAW + 1) == 0;
    return size <= MAX_GUARDED_STORAGE && (is_due || session->draw_changed_storage);
}

bool session_draw(Session *session) {
    const stance_conf *conf = stance_host_conf(session->host);
    StorageTable *storage = &session->router.storage;
    if (!canvas_begin(media_canvas(session->media), conf->width, conf->height)) return false;
    if (stance_revision(session->host) == 0) return true;
    bool is_guarded = guards_this_draw(session) && storage_table_pack(storage);
    watchdog_watch(session->host);
    stance_draw(session->host);
    if (is_guarded && !storage_table_is_unchanged(storage)) undo_change_of_storage(session);
    return true;
}

/* ---- Snapshots ------------------------------------------------------------------------------ */

static void add_part(Buffer *snapshot, const void *bytes, size_t size) {
    buffer_add_varint(snapshot, size);
    buffer_add(snapshot, bytes, size);
}

bool session_snapshot(Session *session, Buffer *snapshot) {
    const Requests *requests = &session->requests;
    size_t before = snapshot->size;
    Buffer loops = {0}, slots = {0};
    media_note_loops(session->media, &loops);
    slots_snapshot(&session->slots, &slots);
    add_part(snapshot, loops.bytes, loops.size);
    add_part(snapshot, slots.bytes, slots.size);
    add_part(snapshot, requests->slots, requests->count * sizeof(SlotRequest));
    stance_buffer_free(&loops);
    stance_buffer_free(&slots);
    if (router_snapshot(&session->router, snapshot)) return true;
    snapshot->size = before;
    return false;
}

bool session_restore(Session *session, const void *snapshot, size_t size) {
    Reader reader = reader_over(snapshot, size);
    size_t loops_size, slots_size, requests_size;
    const char *loops = stance_read_text(&reader, &loops_size);
    const char *slots = stance_read_text(&reader, &slots_size);
    const char *requests = stance_read_text(&reader, &requests_size);
    watchdog_watch(session->host);
    session->requests.quit = false;
    session->requests.count = requests_size / sizeof(SlotRequest);
    memcpy(session->requests.slots, requests, requests_size);
    if (!router_dispatch_all(&session->router, reader)) return false;
    Reader copies = reader_over(slots, slots_size);
    slots_restore(&session->slots, &copies);
    Buffer playing = {0};
    buffer_add(&playing, loops, loops_size);
    media_recall_loops(session->media, &playing);
    stance_buffer_free(&playing);
    return true;
}

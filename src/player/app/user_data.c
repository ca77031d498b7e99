#include "app/user_data.h"

#include <math.h>

#include "disk.h"
#include "input/settings.h"
#include "storage/storage_merge.h"
#include "system.h"

#define STORAGE_FILE "storage"
#define SETTINGS_FILE "settings"
#define SECONDS_BETWEEN_WRITES 0.25
#define MAX_SECONDS_BETWEEN_POLLS 5.0
#define MAX_LOCK_WAIT 2.0
/* Polling `storage` for changes takes at most 1/POLLING_SHARE of the time. */
#define POLLING_SHARE 200

static void copy_buffer(Buffer *to, const Buffer *from) {
    to->size = 0;
    buffer_add(to, from->bytes, from->size);
}

static bool differ(const Buffer *a, const Buffer *b) {
    return !buffer_equals(a, b->bytes, b->size);
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* A missing file reads as empty. */
static const char *read_file(UserData *data, const char *path, Buffer *bytes) {
    bytes->size = 0;
    return data_folder_may_have(&data->folder, path) ? disk_read(path, bytes) : NULL;
}

static void read_storage(UserData *data) {
    InputRouter *router = &data->session->router;
    const char *path = data_folder_path(&data->folder, STORAGE_FILE);
    const char *problem = read_file(data, path, &data->storage);
    Record record = {RECORD_STORAGE, .text = data->storage.bytes, .size = data->storage.size};
    if (!problem && record.size == 0 && data_folder_may_have(&data->folder, path))
        problem = "it is empty";
    if (!problem && !router_dispatch(router, &record)) problem = stance_error(router->host);
    if (problem) {
        data->storage_is_unreadable = true;
        session_say(data->session, STANCE_ERROR,
                    "%s: cannot read: %s\n  The file is left as it is, so `storage` starts empty "
                    "and is not kept. Move the file away to start afresh.",
                    path, problem);
        router_dispatch(router, &(Record){.kind = RECORD_STORAGE});
    }
    if (storage_table_pack(&router->storage)) copy_buffer(&data->storage, &router->storage.packed);
    copy_buffer(&data->storage_written, &data->storage);
}

static void read_settings(UserData *data) {
    Buffer *settings = &data->settings_written;
    const char *path = data_folder_path(&data->folder, SETTINGS_FILE);
    const char *problem = read_file(data, path, settings);
    if (problem) {
        session_say(data->session, STANCE_WARNING, "%s: cannot read: %s", path, problem);
        settings->size = 0;
    }
    Record record = {RECORD_SETTINGS, .text = settings->bytes, .size = settings->size};
    if (settings->size) router_dispatch(&data->session->router, &record);
}

static void list_slots(UserData *data) {
    Buffer names = {0};
    slots_list_files(&data->session->slots, &names);
    for (const char *name = NULL; (name = names_next(&names, name));) {
        Record record = record_of_text(RECORD_SLOT, name);
        router_dispatch(&data->session->router, &record);
    }
    stance_buffer_free(&names);
}

void user_data_open(UserData *data, Session *session, const char *identity,
                    const char *game_folder) {
    *data = (UserData){.session = session};
    data_folder_find(&data->folder, identity, game_folder);
    session->slots.folder = &data->folder;
    session->slots.uses_files = true;
    if (data->folder.root.size)
        disk_remove_stale_drafts(data_folder_path(&data->folder, STORAGE_FILE));
    read_storage(data);
    read_settings(data);
    list_slots(data);
}

void user_data_free(UserData *data) {
    data_folder_free(&data->folder);
    stance_buffer_free(&data->storage);
    stance_buffer_free(&data->storage_written);
    stance_buffer_free(&data->settings_written);
    stance_buffer_free(&data->complaint);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static void complain(UserData *data, const char *path, const char *problem) {
    if (buffer_equals(&data->complaint, problem, strlen(problem))) return;
    data->complaint.size = 0;
    buffer_print(&data->complaint, "%s", problem);
    session_say(data->session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

/* Applies to `file` the changes from `before` to `after`. Returns NULL, or an error message. */
typedef const char *MergeFile(stance_host *host, Buffer *file, const Buffer *before,
                              const Buffer *after);

static const char *merge_storage(stance_host *host, Buffer *file, const Buffer *before,
                                 const Buffer *after) {
    return storage_merge(host, before, after, file) ? NULL : stance_error(host);
}

static const char *merge_settings(stance_host *host, Buffer *file, const Buffer *before,
                                  const Buffer *after) {
    (void)host;
    settings_merge(file, before, after);
    return NULL;
}

static void write_changes(UserData *data, const char *name, Buffer *written, const Buffer *current,
                          MergeFile *merge, bool now) {
    if (!differ(written, current)) return;
    const char *path = data_folder_path(&data->folder, "%s", name);
    const char *problem = data_folder_prepare(&data->folder, path);
    DiskLock lock = {0};
    Buffer file = {0};
    /* If another run holds the lock for seconds it is stuck, so write anyway rather than lose
     * data. */
    if (!problem && !disk_lock_folder_of(path, now ? MAX_LOCK_WAIT : 0, &lock) && !now) return;
    if (!problem) problem = read_file(data, path, &file);
    bool is_shared = !problem && file.size > 0 && differ(&file, written);
    if (is_shared) problem = merge(data->session->host, &file, written, current);
    const Buffer *result = is_shared ? &file : current;
    if (!problem) problem = disk_write(path, result->bytes, result->size);
    disk_unlock(&lock);
    stance_buffer_free(&file);
    if (problem) {
        complain(data, path, problem);
    } else {
        copy_buffer(written, current);
    }
    data->next_poll = fmax(data->next_poll, stance_system_clock() + SECONDS_BETWEEN_WRITES);
}

static void poll_storage(UserData *data) {
    InputRouter *router = &data->session->router;
    double start = stance_system_clock();
    if (storage_table_pack(&router->storage)) {
        copy_buffer(&data->storage, &router->storage.packed);
    } else {
        complain(data, data_folder_path(&data->folder, STORAGE_FILE), stance_error(router->host));
    }
    double end = stance_system_clock();
    data->next_poll = end + fmin((end - start) * POLLING_SHARE, MAX_SECONDS_BETWEEN_POLLS);
}

void user_data_write(UserData *data, bool now) {
    if (!data->session || !data->session->slots.uses_files) return;
    if (!now && stance_system_clock() < data->next_poll) return;
    poll_storage(data);
    if (!data->storage_is_unreadable)
        write_changes(data, STORAGE_FILE, &data->storage_written, &data->storage, merge_storage,
                      now);
    write_changes(data, SETTINGS_FILE, &data->settings_written,
                  &data->session->router.controls.settings, merge_settings, now);
}

const char *user_data_make_path(UserData *data, const char *name) {
    const char *path = data_folder_path(&data->folder, "%s", name);
    const char *problem = data_folder_prepare(&data->folder, path);
    if (problem) session_say(data->session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
    return problem ? NULL : path;
}

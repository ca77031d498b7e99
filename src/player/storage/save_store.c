#include "storage/save_store.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>

#include "bindings/storage_bindings.h"
#include "disk.h"
#include "seconds.h"
#include "system.h"

#define STORAGE_FILE "storage"
#define SLOT_FOLDER "saves/"
#define SLOT_ENDING ".save"
#define SECONDS_BETWEEN_WRITES 0.25

#ifdef __APPLE__
#define DATA_IN_HOME "Library/Application Support"
#else
#define DATA_IN_HOME ".local/share"
#endif

/* ---- Saves ---------------------------------------------------------------------------------- */

bool save_file_write(Session *session, const char *path) {
    const void *bytes;
    size_t size;
    if (stance_save(session->host, &bytes, &size) != STANCE_OK) {
        return session_say(session, STANCE_ERROR, "%s: %s", path, stance_error(session->host));
    }
    const char *problem = disk_write(path, bytes, size);
    return !problem || session_say(session, STANCE_ERROR, "%s: cannot save: %s", path, problem);
}

bool save_file_load(Session *session, const char *path) {
    Buffer save = {0};
    const char *problem = disk_read(path, &save);
    Record record = {.kind = RECORD_RESTORE, .text = save.bytes, .size = save.size};
    if (!problem && !router_dispatch(&session->router, &record))
        problem = stance_error(session->host);
    stance_buffer_free(&save);
    return !problem || session_say(session, STANCE_ERROR, "%s: cannot load: %s", path, problem);
}

/* ---- The data folder ------------------------------------------------------------------------ */

/* As one folder's name, whatever it holds. */
static void add_folder_name(Buffer *folder, const char *name) {
    enum { LONGEST = 200 };
    for (size_t i = 0; name[i] && i < LONGEST; i++)
        buffer_add(folder, name[i] == '/' || (i == 0 && name[i] == '.') ? "_" : &name[i], 1);
}

static void find_folder(Buffer *folder, const char *identity, const char *game_folder) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') {
        buffer_print(folder, "%s/stance/", data);
    } else if (home && *home) {
        buffer_print(folder, "%s/" DATA_IN_HOME "/stance/", home);
    } else {
        return;
    }
    if (identity && *identity) {
        add_folder_name(folder, identity);
        return;
    }
    /* Many games live in a folder called "game", so the rest of its path counts too. */
    char resolved[PATH_MAX];
    const char *path = realpath(game_folder, resolved) ? resolved : game_folder;
    const char *slash = strrchr(path, '/');
    add_folder_name(folder, slash ? slash + 1 : path);
    buffer_print(folder, "-%08x", (unsigned)(hash_text(HASH_START, path) & 0xffffffff));
}

static const char *path_of(SaveStore *store, const char *folder, const char *name,
                           const char *ending) {
    store->path.size = 0;
    buffer_print(&store->path, "%s/%s%s%s", buffer_text(&store->folder), folder, name, ending);
    return buffer_text(&store->path);
}

/* Returns why `path` can have no folders, or NULL. */
static const char *make_folders(const SaveStore *store, const char *path) {
    if (store->folder.size == 0) return "there is no data folder; set HOME or XDG_DATA_HOME";
    return disk_make_folders_for(path);
}

static bool is_there(const SaveStore *store, const char *path) {
    return store->folder.size > 0 && disk_may_exist(path);
}

static bool prepare(SaveStore *store, const char *path) {
    const char *problem = make_folders(store, path);
    return !problem ||
           session_say(store->session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

const char *save_store_make_path(SaveStore *store, const char *name) {
    const char *path = path_of(store, "", name, "");
    return prepare(store, path) ? path : NULL;
}

/* ---- Slots ---------------------------------------------------------------------------------- */

static void pass_slot(SaveStore *store, const char *slot) {
    Record record = record_of_text(RECORD_SLOT, slot);
    router_dispatch(&store->session->router, &record);
}

static void list_slots(SaveStore *store) {
    const char *folder = path_of(store, SLOT_FOLDER, "", "");
    struct dirent **entries = NULL;
    int count = is_there(store, folder) ? scandir(folder, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *ending = strrchr(name, '.');
        if (ending && strcmp(ending, SLOT_ENDING) == 0 &&
            slot_name_is_sound(name, (size_t)(ending - name))) {
            *ending = '\0';
            pass_slot(store, name);
        }
        free(entries[i]);
    }
    free(entries);
}

void save_store_read_slot(SaveStore *store, const char *slot, Buffer *save) {
    const char *path = path_of(store, SLOT_FOLDER, slot, SLOT_ENDING);
    if (!is_there(store, path) || disk_read(path, save)) save->size = 0;
}

void save_store_grant(SaveStore *store, const SlotRequest *request) {
    if (!request->load && store->before_save) store->before_save(store->context, request->slot);
    const char *path = path_of(store, SLOT_FOLDER, request->slot, SLOT_ENDING);
    if (!request->load) {
        if (prepare(store, path) && save_file_write(store->session, path))
            pass_slot(store, request->slot);
    } else if (is_there(store, path)) {
        save_file_load(store->session, path);
    } else {
        session_say(store->session, STANCE_WARNING, "game.load: nothing is saved in the slot '%s'",
                    request->slot);
    }
}

/* ---- storage -------------------------------------------------------------------------------- */

static void complain(SaveStore *store, const char *path, const char *problem) {
    if (buffer_equals(&store->complaint, problem, strlen(problem))) return;
    store->complaint.size = 0;
    buffer_print(&store->complaint, "%s", problem);
    session_say(store->session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

/* Brings `stored` up to date, and returns whether that changed it. */
static bool take_in_storage(SaveStore *store) {
    stance_host *host = store->session->host;
    const void *bytes;
    size_t size;
    if (!storage_bindings_get(host, &bytes, &size)) {
        complain(store, path_of(store, "", STORAGE_FILE, ""), stance_error(host));
        return false;
    }
    if (buffer_equals(&store->stored, bytes, size)) return false;
    store->stored.size = 0;
    buffer_add(&store->stored, bytes, size);
    return true;
}

static void read_storage(SaveStore *store) {
    Session *session = store->session;
    const char *path = path_of(store, "", STORAGE_FILE, "");
    bool found = is_there(store, path);
    const char *problem = found ? disk_read(path, &store->stored) : NULL;
    Record record = {
        .kind = RECORD_STORAGE, .text = store->stored.bytes, .size = store->stored.size};
    if (found && !problem && record.size == 0) problem = "it is empty";
    if (!problem && !router_dispatch(&session->router, &record))
        problem = stance_error(session->host);
    if (problem) {
        store->read_only = true;
        session_say(session, STANCE_ERROR,
                    "%s: cannot read: %s\n  The file is left as it is, so `storage` starts empty "
                    "and is not kept. Move the file away to start afresh.",
                    path, problem);
        router_dispatch(&session->router, &(Record){.kind = RECORD_STORAGE});
    }
    take_in_storage(store);
}

void save_store_write_storage(SaveStore *store, bool now) {
    if (!store->session || store->read_only || store->away) return;
    if (take_in_storage(store)) store->unwritten = true;
    if (!store->unwritten ||
        (!now && stance_system_clock() < store->written_at + SECONDS_BETWEEN_WRITES))
        return;
    const char *path = path_of(store, "", STORAGE_FILE, "");
    const char *problem = make_folders(store, path);
    if (!problem) problem = disk_write(path, store->stored.bytes, store->stored.size);
    if (problem) complain(store, path, problem);
    store->unwritten = problem != NULL;
    store->written_at = stance_system_clock();
}

void save_store_open(SaveStore *store, Session *session, const char *game_folder) {
    *store = (SaveStore){.session = session, .written_at = -SECONDS_BETWEEN_WRITES};
    find_folder(&store->folder, stance_tools_conf(session->host)->identity, game_folder);
    read_storage(store);
    list_slots(store);
}

void save_store_free(SaveStore *store) {
    stance_buffer_free(&store->folder);
    stance_buffer_free(&store->path);
    stance_buffer_free(&store->stored);
    stance_buffer_free(&store->complaint);
}

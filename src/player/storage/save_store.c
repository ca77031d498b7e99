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
    if (!problem && !gate_pass(&session->gate, &record)) problem = stance_error(session->host);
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

static const char *path_of(Keeper *keeper, const char *folder, const char *name,
                           const char *ending) {
    keeper->path.size = 0;
    buffer_print(&keeper->path, "%s/%s%s%s", buffer_text(&keeper->folder), folder, name, ending);
    return buffer_text(&keeper->path);
}

/* Returns why `path` can have no folders, or NULL. */
static const char *make_folders(const Keeper *keeper, const char *path) {
    if (keeper->folder.size == 0) return "there is no data folder; set HOME or XDG_DATA_HOME";
    return disk_make_folders_for(path);
}

static bool is_there(const Keeper *keeper, const char *path) {
    return keeper->folder.size > 0 && disk_may_exist(path);
}

static bool prepare(Keeper *keeper, const char *path) {
    const char *problem = make_folders(keeper, path);
    return !problem ||
           session_say(keeper->session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

const char *keeper_make_path(Keeper *keeper, const char *name) {
    const char *path = path_of(keeper, "", name, "");
    return prepare(keeper, path) ? path : NULL;
}

/* ---- Slots ---------------------------------------------------------------------------------- */

static void pass_slot(Keeper *keeper, const char *slot) {
    Record record = record_of_text(RECORD_SLOT, slot);
    gate_pass(&keeper->session->gate, &record);
}

static void list_slots(Keeper *keeper) {
    const char *folder = path_of(keeper, SLOT_FOLDER, "", "");
    struct dirent **entries = NULL;
    int count = is_there(keeper, folder) ? scandir(folder, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *ending = strrchr(name, '.');
        if (ending && strcmp(ending, SLOT_ENDING) == 0 &&
            slot_name_is_sound(name, (size_t)(ending - name))) {
            *ending = '\0';
            pass_slot(keeper, name);
        }
        free(entries[i]);
    }
    free(entries);
}

void keeper_read_slot(Keeper *keeper, const char *slot, Buffer *save) {
    const char *path = path_of(keeper, SLOT_FOLDER, slot, SLOT_ENDING);
    if (!is_there(keeper, path) || disk_read(path, save)) save->size = 0;
}

void keeper_grant(Keeper *keeper, const SlotRequest *request) {
    if (!request->load && keeper->before_save) keeper->before_save(keeper->context, request->slot);
    const char *path = path_of(keeper, SLOT_FOLDER, request->slot, SLOT_ENDING);
    if (!request->load) {
        if (prepare(keeper, path) && save_file_write(keeper->session, path))
            pass_slot(keeper, request->slot);
    } else if (is_there(keeper, path)) {
        save_file_load(keeper->session, path);
    } else {
        session_say(keeper->session, STANCE_WARNING, "game.load: nothing is saved in the slot '%s'",
                    request->slot);
    }
}

/* ---- storage -------------------------------------------------------------------------------- */

static void complain(Keeper *keeper, const char *path, const char *problem) {
    if (buffer_equals(&keeper->complaint, problem, strlen(problem))) return;
    keeper->complaint.size = 0;
    buffer_print(&keeper->complaint, "%s", problem);
    session_say(keeper->session, STANCE_ERROR, "%s: cannot write: %s", path, problem);
}

/* Brings `stored` up to date, and returns whether that changed it. */
static bool take_in_storage(Keeper *keeper) {
    stance_host *host = keeper->session->host;
    const void *bytes;
    size_t size;
    if (!storage_bindings_get(host, &bytes, &size)) {
        complain(keeper, path_of(keeper, "", STORAGE_FILE, ""), stance_error(host));
        return false;
    }
    if (buffer_equals(&keeper->stored, bytes, size)) return false;
    keeper->stored.size = 0;
    buffer_add(&keeper->stored, bytes, size);
    return true;
}

static void read_storage(Keeper *keeper) {
    Session *session = keeper->session;
    const char *path = path_of(keeper, "", STORAGE_FILE, "");
    bool found = is_there(keeper, path);
    const char *problem = found ? disk_read(path, &keeper->stored) : NULL;
    Record record = {
        .kind = RECORD_STORAGE, .text = keeper->stored.bytes, .size = keeper->stored.size};
    if (found && !problem && record.size == 0) problem = "it is empty";
    if (!problem && !gate_pass(&session->gate, &record)) problem = stance_error(session->host);
    if (problem) {
        keeper->read_only = true;
        session_say(session, STANCE_ERROR,
                    "%s: cannot read: %s\n  The file is left as it is, so `storage` starts empty "
                    "and is not kept. Move the file away to start afresh.",
                    path, problem);
        gate_pass(&session->gate, &(Record){.kind = RECORD_STORAGE});
    }
    take_in_storage(keeper);
}

void keeper_write_storage(Keeper *keeper, bool now) {
    if (!keeper->session || keeper->read_only || keeper->away) return;
    if (take_in_storage(keeper)) keeper->unwritten = true;
    if (!keeper->unwritten ||
        (!now && stance_system_clock() < keeper->written_at + SECONDS_BETWEEN_WRITES))
        return;
    const char *path = path_of(keeper, "", STORAGE_FILE, "");
    const char *problem = make_folders(keeper, path);
    if (!problem) problem = disk_write(path, keeper->stored.bytes, keeper->stored.size);
    if (problem) complain(keeper, path, problem);
    keeper->unwritten = problem != NULL;
    keeper->written_at = stance_system_clock();
}

void keeper_open(Keeper *keeper, Session *session, const char *game_folder) {
    *keeper = (Keeper){.session = session, .written_at = -SECONDS_BETWEEN_WRITES};
    find_folder(&keeper->folder, stance_tools_conf(session->host)->identity, game_folder);
    read_storage(keeper);
    list_slots(keeper);
}

void keeper_free(Keeper *keeper) {
    stance_buffer_free(&keeper->folder);
    stance_buffer_free(&keeper->path);
    stance_buffer_free(&keeper->stored);
    stance_buffer_free(&keeper->complaint);
}

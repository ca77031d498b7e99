#include "loader/watch.h"

#include "loader/file_names.h"

/* Checks are spaced to use this fraction of the time, with the interval clamped between the two
 * gaps. At 60 frames a second the longest gap is three frames, which leaves half of a 100 ms budget
 * for the reload. */
#define WATCH_SHARE 0.0003
#define SHORTEST_GAP 0.015
#define LONGEST_GAP 0.045
/* For a large folder the gap grows further, so that checks never use more than this fraction. */
#define LARGEST_WATCH_SHARE 0.1
/* Occasional polling catches what a notifier misses, such as a write through a hard link. */
#define POLL_SHARE 0.0002
#define SHORTEST_POLL_GAP 0.5
/* How often to check whether the folder's path now resolves elsewhere, as when a link changes. A
 * notifier misses that too. */
#define PLACE_GAP 0.25

static double gap_after(double cost) {
    double gap = cost / WATCH_SHARE;
    if (gap < SHORTEST_GAP) return SHORTEST_GAP;
    if (gap < LONGEST_GAP) return gap;
    return cost / LARGEST_WATCH_SHARE > LONGEST_GAP ? cost / LARGEST_WATCH_SHARE : LONGEST_GAP;
}

/* Fails if there is any link, since its target may lie in a folder that is not watched. */
static bool cover_folders(ChangeNotifier *notifier, const Folder *folder) {
    char full[PATH_SIZE];
    for (size_t i = 0; i < folder->entries.count; i++) {
        const FolderEntry *entry = &folder->entries.items[i];
        if (entry->via_link || entry->stamp.is_link) return false;
        if (entry->stamp.kind != FILE_FOLDER) continue;
        if (!stance_path_join(full, folder->root, entry->path) ||
            !stance_system_notify_of(notifier, full)) {
            return false;
        }
    }
    return true;
}

static bool is_in_place(FileWatch *watch, const Folder *folder, double now) {
    if (now < watch->next_place_check) return true;
    watch->next_place_check = now + PLACE_GAP;
    return stance_folder_is_in_place(folder);
}

static bool can_skip_poll(FileWatch *watch, const Folder *folder, const WatchedFiles *files,
                          double now) {
    bool was_notified = watch->notifier.is_open && stance_system_was_notified(&watch->notifier);
    return watch->mode == WATCH_NOTIFIED && !was_notified && now < watch->next_poll &&
           !files->is_unsettled && !files->must_poll && is_in_place(watch, folder, now);
}

/* Returns whether a script has changed. */
static bool poll_files(FileWatch *watch, Folder *folder, WatchedFiles *files) {
    bool is_current = stance_folder_is_current(folder);
    bool changed = !is_current && stance_folder_scan(folder, false);
    stance_watched_files_look(files);
    if (!is_current) {
        watch->mode = WATCH_POLLING;
    } else if (watch->mode == WATCH_POLLING) {
        watch->mode = cover_folders(&watch->notifier, folder) ? WATCH_COVERED : WATCH_UNCOVERABLE;
    } else if (watch->mode == WATCH_COVERED) {
        watch->mode = WATCH_NOTIFIED;
    }
    return changed;
}

/* An edit has settled when its stamps are old enough, or when two checks in a row find the same. */
bool stance_file_watch_look(FileWatch *watch, Folder *folder, WatchedFiles *files) {
    double start = stance_system_clock();
    if (start < watch->next_look) return false;
    bool polls = !can_skip_poll(watch, folder, files, start);
    bool changed = polls && poll_files(watch, folder, files);
    double end = stance_system_clock();
    double unsettled_for =
        changed ? SETTLE_SECONDS - stance_folder_quiet_for(folder, end - watch->last_look) : 0;
    watch->last_look = start;
    watch->next_look = end + (unsettled_for > 0 ? unsettled_for : gap_after(end - start));
    if (polls) watch->next_poll = end + SHORTEST_POLL_GAP + (end - start) / POLL_SHARE;
    watch->is_untried |= changed;
    if ((!watch->is_untried && !files->data_changed) || unsettled_for > 0) return false;
    watch->is_untried = false;
    return true;
}

void stance_file_watch_reread(FileWatch *watch, Folder *folder, WatchedFiles *files) {
    watch->last_look = stance_system_clock();
    watch->mode = WATCH_POLLING;
    watch->is_untried = false;
    stance_folder_scan(folder, true);
    stance_watched_files_reread_data(files);
}

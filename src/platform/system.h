/* All that the library asks of the operating system. It never ends the process, handles no signal
 * and keeps no global state.
 *
 * Paths are UTF-8, with '/' between their parts; Windows takes '\' too. A function that can fail
 * returns NULL when it succeeds, and otherwise the reason, in words that follow "cannot read x: ".
 */
#ifndef STANCE_SYSTEM_H
#define STANCE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATH_SIZE = 4096 };

/* Seconds from some fixed moment. It never goes back. */
double stance_system_clock(void);

/* Seconds of processor time that this thread has used. A port may return the other clock. */
double stance_system_work_clock(void);

uint32_t stance_system_process_id(void);

/* The running program's own file, as stance_system_resolve gives it. */
const char *stance_system_program_path(char path[PATH_SIZE]);

/* Lua asks the thread's locale how to write numbers, compare strings and tell letters, so scripts
 * run in a plain one. Making it gives NULL when memory runs out. Using one returns the one that it
 * replaces; NULL changes nothing, and may be freed. */
typedef struct Locale Locale;
Locale *stance_system_plain_locale(void);
Locale *stance_system_use_locale(Locale *locale);
void stance_system_free_locale(Locale *locale);

typedef enum FileKind { FILE_MISSING, FILE_PLAIN, FILE_FOLDER, FILE_SPECIAL } FileKind;

/* What can be known of a file without reading it. */
typedef struct Stamp {
    FileKind kind; /* for a link, that of what it leads to */
    bool is_link;
    uint64_t device, inode, size;
    int64_t modified, changed; /* its bytes, and anything about it; in nanoseconds */
} Stamp;

const char *stance_system_stamp(const char *path, Stamp *stamp);

/* Seconds since the file last changed, if its file system keeps this machine's time. */
double stance_system_age(const Stamp *stamp);

/* The path from the top of the file system, with no link in it and '/' between its parts. */
const char *stance_system_resolve(const char *path, char resolved[PATH_SIZE]);

/* Visits the names in a folder, in no set order, until `visit` returns false. */
const char *stance_system_list(const char *path, bool (*visit)(void *context, const char *name),
                               void *context);

/* Reads up to `capacity` bytes of a plain file. It never waits, as opening a pipe would. */
const char *stance_system_read(const char *path, char *bytes, size_t capacity, size_t *size);

/* Replaces a file that can be made again, and makes the folders that lead to it. */
const char *stance_system_write(const char *path, const void *bytes, size_t size);

/* False if `path`, which lies in `folder`, is found only because the file system ignores letter
 * case. Such a name would fail on another machine. */
bool stance_system_has_exact_case(const char *folder, const char *path);

/* Tells of changes in folders, where the system can. All zeroes is one that covers nothing.
 * It misses a write through a hard link elsewhere, and a move of a folder above those it covers. */
typedef struct ChangeNotifier {
    bool is_open;
    int handle;
} ChangeNotifier;

/* Covers a folder and the files in it, but not its subfolders. Covering one again is harmless.
 * False means that the folder must be polled, as on a network drive or off Linux. */
bool stance_system_notify_of(ChangeNotifier *notifier, const char *folder);

/* Whether anything covered has changed since the last call. It never waits. */
bool stance_system_was_notified(ChangeNotifier *notifier);

/* This can take some milliseconds, so keep one notifier for as long as the host. */
void stance_system_close_notifier(ChangeNotifier *notifier);

#endif

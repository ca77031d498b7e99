#include "system.h"

#ifdef _WIN32

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "path_parts.h"
#include "windows/win32.h"

static const char *reason(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_DELETE_PENDING: return "it does not exist";
    case ERROR_DIRECTORY: return "part of its path is not a folder";
    case ERROR_ACCESS_DENIED: return "permission is denied";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return "another program has it locked";
    case ERROR_CANT_RESOLVE_FILENAME: return "its symbolic links form a cycle";
    case ERROR_FILENAME_EXCED_RANGE: return "its path is too long";
    case ERROR_TOO_MANY_OPEN_FILES: return "too many files are open";
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return "the system is out of memory";
    default: return "the system reports an input or output error";
    }
}

double stance_system_clock(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

double stance_system_work_clock(void) {
    return seconds_worked_by(GetCurrentThread());
}

uint32_t stance_system_process_id(void) {
    return GetCurrentProcessId();
}

const char *stance_system_program_path(char path[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    char name[PATH_SIZE];
    DWORD length = GetModuleFileNameW(NULL, wide, PATH_SIZE);
    if (length == 0 || length == PATH_SIZE || !narrow_text(wide, name))
        return reason(ERROR_FILENAME_EXCED_RANGE);
    return stance_system_resolve(name, path);
}

/* ---- The locale ----------------------------------------------------------------------------- */

/* Windows has no locale objects for a thread to use. So they are made in pairs: the plain one, and
 * one that notes by name what the plain one has replaced. */
struct Locale {
    bool is_plain;
    int thread_mode;
    char name[1024];
};

Locale *stance_system_plain_locale(void) {
    Locale *pair = calloc(2, sizeof *pair);
    if (pair) pair->is_plain = true;
    return pair;
}

Locale *stance_system_use_locale(Locale *locale) {
    if (!locale) return NULL;
    if (!locale->is_plain) {
        setlocale(LC_ALL, locale->name);
        if (locale->thread_mode > 0) _configthreadlocale(locale->thread_mode);
        return locale - 1;
    }
    Locale *replaced = locale + 1;
    const char *name = setlocale(LC_ALL, NULL);
    if (!name || strcmp(name, "C") == 0 || strlen(name) >= sizeof replaced->name) return NULL;
    memcpy(replaced->name, name, strlen(name) + 1);
    replaced->thread_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return replaced;
}

void stance_system_free_locale(Locale *locale) {
    free(locale);
}

/* ---- Files ---------------------------------------------------------------------------------- */

static int64_t nanoseconds(uint64_t time) {
    return (int64_t)((time - STEPS_TO_1970) * 100U);
}

static HANDLE open_to_look(const char *path, DWORD flags) {
    return open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* Junctions count. A file that a cloud drive keeps is a reparse point too, but no link. */
static bool is_link(HANDLE file) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static void stamp_open_file(HANDLE file, Stamp *stamp) {
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    stamp->kind = FILE_SPECIAL;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return;
    stamp->kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_PLAIN;
    stamp->device = facts.dwVolumeSerialNumber;
    stamp->inode = joined(facts.nFileIndexHigh, facts.nFileIndexLow);
    stamp->size = joined(facts.nFileSizeHigh, facts.nFileSizeLow);
    stamp->changed = stamp->modified = nanoseconds(
        joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
    if (GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) &&
        times.ChangeTime.QuadPart)
        stamp->changed = nanoseconds((uint64_t)times.ChangeTime.QuadPart);
}

const char *stance_system_stamp(const char *path, Stamp *stamp) {
    *stamp = (Stamp){.kind = FILE_MISSING};
    HANDLE file = open_to_look(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file != INVALID_HANDLE_VALUE && is_link(file)) {
        stamp->is_link = true;
        CloseHandle(file);
        file = open_to_look(path, 0);
    }
    if (file == INVALID_HANDLE_VALUE) return reason(GetLastError());
    stamp_open_file(file, stamp);
    CloseHandle(file);
    return NULL;
}

double stance_system_age(const Stamp *stamp) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return 1e-9 * ((double)nanoseconds(joined(now.dwHighDateTime, now.dwLowDateTime)) -
                   (double)stamp->changed);
}

const char *stance_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    HANDLE file = open_to_look(path, 0);
    if (file == INVALID_HANDLE_VALUE) return reason(GetLastError());
    WidePath wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, PATH_SIZE, 0);
    CloseHandle(file);
    /* Some drives, such as RAM disks, cannot say. They have no links either. */
    const wchar_t *full = length > 0 && length < PATH_SIZE ? wide.text : widen_path(path, &wide);
    if (!narrow_text(full, resolved)) return reason(ERROR_FILENAME_EXCED_RANGE);
    use_forward_slashes(resolved);
    if (strncmp(resolved, "//?/UNC/", 8) == 0) {
        memmove(resolved + 2, resolved + 8, strlen(resolved + 8) + 1);
    } else if (strncmp(resolved, "//?/", 4) == 0) {
        memmove(resolved, resolved + 4, strlen(resolved + 4) + 1);
    }
    return NULL;
}

static HANDLE find_first(const char *pattern, WIN32_FIND_DATAW *found) {
    WidePath wide;
    return FindFirstFileExW(widen_path(pattern, &wide), FindExInfoBasic, found,
                            FindExSearchNameMatch, NULL, 0);
}

const char *stance_system_list(const char *path, bool (*visit)(void *context, const char *name),
                               void *context) {
    char text[PATH_SIZE];
    WIN32_FIND_DATAW found;
    if (!*path) return reason(ERROR_PATH_NOT_FOUND);
    if (snprintf(text, sizeof text, "%s/*", path) >= PATH_SIZE)
        return reason(ERROR_FILENAME_EXCED_RANGE);
    HANDLE search = find_first(text, &found);
    /* An empty drive has not even "." in it. */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? NULL : reason(GetLastError());
    DWORD error = 0;
    while (!error && (!narrow_text(found.cFileName, text) || visit(context, text))) {
        if (!FindNextFileW(search, &found)) error = GetLastError();
    }
    FindClose(search);
    return error && error != ERROR_NO_MORE_FILES ? reason(error) : NULL;
}

const char *stance_system_read(const char *path, char *bytes, size_t capacity, size_t *size) {
    enum { LARGEST_READ = 1 << 24 };
    *size = 0;
    HANDLE file = open_shared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) return reason(GetLastError());
    Stamp stamp;
    stamp_open_file(file, &stamp);
    const char *failure = stamp.kind == FILE_PLAIN ? NULL : "it is not a plain file";
    for (DWORD count = 1; !failure && count > 0 && *size < capacity; *size += count) {
        size_t room = capacity - *size;
        if (!ReadFile(file, bytes + *size, room < LARGEST_READ ? (DWORD)room : LARGEST_READ, &count,
                      NULL))
            failure = reason(GetLastError());
    }
    CloseHandle(file);
    return failure;
}

const char *stance_system_write(const char *path, const void *bytes, size_t size) {
    char draft[PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s.part", path) >= PATH_SIZE)
        return reason(ERROR_FILENAME_EXCED_RANGE);
    make_folders_for(path);
    HANDLE file = open_shared(draft, GENERIC_WRITE, CREATE_ALWAYS, 0);
    if (file == INVALID_HANDLE_VALUE) return reason(GetLastError());
    DWORD error = write_all(file, bytes, size);
    CloseHandle(file);
    if (!error) error = rename_over(draft, path);
    if (!error) return NULL;
    WidePath wide;
    DeleteFileW(widen_path(draft, &wide));
    return reason(error);
}

/* `name` is the last part of `path`. This also catches "HERO~1.PNG" and "hero.png.". */
static bool is_listed_as(char *path, char *name) {
    WIN32_FIND_DATAW found;
    char listed[PATH_SIZE];
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    HANDLE search = find_first(path, &found);
    if (search == INVALID_HANDLE_VALUE) return true;
    FindClose(search);
    return narrow_text(found.cFileName, listed) && strcmp(listed, name) == 0;
}

bool stance_system_has_exact_case(const char *folder, const char *path) {
    return each_part_passes(folder, path, is_listed_as);
}

/* ---- Change notification -------------------------------------------------------------------- */

/* A folder that Windows watches cannot be renamed or removed as freely, so all are polled. */
bool stance_system_notify_of(ChangeNotifier *notifier, const char *folder) {
    (void)notifier, (void)folder;
    return false;
}

bool stance_system_was_notified(ChangeNotifier *notifier) {
    (void)notifier;
    return false;
}

void stance_system_close_notifier(ChangeNotifier *notifier) {
    (void)notifier;
}

#endif

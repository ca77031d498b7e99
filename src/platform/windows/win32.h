/* What the Windows back end's files share: UTF-16 paths, and opening files so that others can
 * still change them. */
#ifndef STANCE_WIN32_H
#define STANCE_WIN32_H

#ifdef _WIN32

#ifndef _WIN32_WINNT
#define _WIN32_WINNT 0x0601
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <string.h>
#include <wchar.h>

#include "system.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Windows counts time in steps of 100 ns from 1601. */
#define STEPS_TO_1970 116444736000000000U

typedef struct WidePath {
    wchar_t text[PATH_SIZE];
} WidePath;

/* The full path, in the form that may be longer than MAX_PATH if it must be. One that is not UTF-8,
 * or is too long, comes out empty, and every call then fails on it. */
static inline const wchar_t *widen_path(const char *path, WidePath *wide) {
    enum { PREFIX_ROOM = 8, LONGEST_PLAIN = MAX_PATH - 13 };
    wchar_t given[PATH_SIZE], *full = wide->text + PREFIX_ROOM;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_SIZE)) return L"";
    DWORD length = GetFullPathNameW(given, PATH_SIZE - PREFIX_ROOM, full, NULL);
    if (length == 0 || length >= PATH_SIZE - PREFIX_ROOM) return L"";
    if (length <= LONGEST_PLAIN || wcsncmp(full, L"\\\\?\\", 4) == 0) return full;
    if (full[0] == '\\') return wmemcpy(full - 6, L"\\\\?\\UNC", 7);
    return wmemcpy(full - 4, L"\\\\?\\", 4);
}

static inline bool narrow_text(const wchar_t *wide, char text[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_SIZE, NULL, NULL) > 0;
}

static inline void use_forward_slashes(char *path) {
    while ((path = strchr(path, '\\')) != NULL) *path = '/';
}

/* False if it is not set, or is empty. */
static inline bool read_variable(const wchar_t *name, char text[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    DWORD length = GetEnvironmentVariableW(name, wide, PATH_SIZE);
    return length > 0 && length < PATH_SIZE && narrow_text(wide, text);
}

static inline HANDLE open_shared(const char *path, DWORD access, DWORD creation, DWORD flags) {
    WidePath wide;
    return CreateFileW(widen_path(path, &wide), access, SHARE_ALL, NULL, creation, flags, NULL);
}

/* Returns an error code, as all below do. */
static inline DWORD write_all(HANDLE file, const char *bytes, size_t size) {
    enum { LARGEST_WRITE = 1 << 24 };
    for (DWORD written = 0; size > 0; bytes += written, size -= written) {
        if (!WriteFile(file, bytes, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &written,
                       NULL))
            return GetLastError();
    }
    return 0;
}

/* Makes each folder that leads to `path`. Only the last one's failure counts, since the first may
 * be a drive or a server. */
static inline DWORD make_folders_for(const char *path) {
    char folder[PATH_SIZE];
    WidePath wide;
    DWORD error = 0;
    if (strlen(path) >= PATH_SIZE) return ERROR_FILENAME_EXCED_RANGE;
    for (size_t end = 0; path[end]; end++) {
        folder[end] = '\0';
        if (end > 0 && (path[end] == '/' || path[end] == '\\')) {
            const wchar_t *name = widen_path(folder, &wide);
            bool is_there = GetFileAttributesW(name) != INVALID_FILE_ATTRIBUTES;
            error = is_there || CreateDirectoryW(name, NULL) ? 0 : GetLastError();
        }
        folder[end] = path[end];
    }
    return error == ERROR_ALREADY_EXISTS ? 0 : error;
}

/* A virus scanner or an indexer often holds a new file for a moment, so this tries for a while. */
static inline DWORD rename_over(const char *draft, const char *path) {
    enum { TRIES = 50, PAUSE_MILLISECONDS = 10 };
    WidePath from, to;
    for (int tries = 1;; tries++) {
        if (MoveFileExW(widen_path(draft, &from), widen_path(path, &to),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return 0;
        DWORD error = GetLastError();
        if (tries == TRIES || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
            return error;
        Sleep(PAUSE_MILLISECONDS);
    }
}

static inline uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* Of the processor's time. */
static inline double seconds_worked_by(HANDLE thread) {
    FILETIME created, ended, kernel, user;
    if (!GetThreadTimes(thread, &created, &ended, &kernel, &user)) return 0;
    return 1e-7 * (double)(joined(kernel.dwHighDateTime, kernel.dwLowDateTime) +
                           joined(user.dwHighDateTime, user.dwLowDateTime));
}

#endif
#endif

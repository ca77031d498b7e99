#include "disk_backend.h"

#ifdef _WIN32

#include <errno.h>
#include <io.h>

#include "windows/win32.h"

/* In the C library's words, so that messages read the same on every system. */
static const char *reason(DWORD error) {
    switch (error) {
    case 0: return NULL;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return strerror(ENOENT);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return strerror(EEXIST);
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return strerror(EACCES);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return strerror(ENOSPC);
    case ERROR_DIRECTORY: return strerror(ENOTDIR);
    case ERROR_DIR_NOT_EMPTY: return strerror(ENOTEMPTY);
    case ERROR_FILENAME_EXCED_RANGE: return strerror(ENAMETOOLONG);
    case ERROR_INVALID_NAME: return "Windows does not allow that name";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return "another program has it locked";
    default: return strerror(EIO);
    }
}

static FileKind kind_at(const char *path) {
    Stamp stamp;
    stance_system_stamp(path, &stamp);
    return stamp.kind;
}

const char *disk_read(const char *path, Buffer *bytes) {
    bytes->size = 0;
    HANDLE file = open_shared(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) {
        DWORD error = GetLastError();
        return kind_at(path) == FILE_FOLDER ? strerror(EISDIR) : reason(error);
    }
    const char *problem = NULL;
    for (DWORD got = 1; got != 0 && !problem;) {
        if (!ReadFile(file, buffer_extend(bytes, READ_SIZE), READ_SIZE, &got, NULL) &&
            GetLastError() != ERROR_BROKEN_PIPE)
            problem = reason(GetLastError());
        bytes->size -= READ_SIZE - got;
        if (bytes->size > LARGEST_FILE) problem = TOO_LARGE;
    }
    CloseHandle(file);
    return problem;
}

/* A file that this has made is removed again if it cannot be filled. */
static DWORD write_file(const char *path, DWORD creation, const void *bytes, size_t size) {
    HANDLE file = open_shared(path, GENERIC_WRITE, creation, 0);
    if (file == INVALID_HANDLE_VALUE) return GetLastError();
    DWORD error = write_all(file, bytes, size);
    if (!error && creation != OPEN_EXISTING && !FlushFileBuffers(file)) error = GetLastError();
    CloseHandle(file);
    if (error && creation != OPEN_EXISTING) disk_remove(path);
    return error;
}

const char *disk_write(const char *path, const void *bytes, size_t size) {
    char target[PATH_SIZE];
    FileKind kind = kind_at(path);
    if (kind == FILE_FOLDER) return strerror(EISDIR);
    /* A pipe or a device is written to, never replaced. */
    if (kind == FILE_SPECIAL) return reason(write_file(path, OPEN_EXISTING, bytes, size));
    if (kind == FILE_PLAIN && !stance_system_resolve(path, target)) path = target;
    Buffer name = {0};
    const char *draft = disk_draft_for(path, &name);
    DWORD error = write_file(draft, CREATE_ALWAYS, bytes, size);
    if (!error) error = rename_over(draft, path);
    if (error) disk_remove(draft);
    stance_buffer_free(&name);
    return reason(error);
}

const char *disk_create(const char *path, const void *bytes, size_t size) {
    return reason(write_file(path, CREATE_NEW, bytes, size));
}

/* Only trying can tell what the folder's access list allows. */
const char *disk_check_writable(const char *path) {
    FileKind kind = kind_at(path);
    if (kind == FILE_FOLDER) return strerror(EISDIR);
    if (kind == FILE_SPECIAL) return NULL;
    Buffer name = {0};
    HANDLE file = open_shared(disk_draft_for(path, &name), GENERIC_WRITE, CREATE_ALWAYS,
                              FILE_FLAG_DELETE_ON_CLOSE);
    DWORD error = file == INVALID_HANDLE_VALUE ? GetLastError() : 0;
    if (!error) CloseHandle(file);
    stance_buffer_free(&name);
    return reason(error);
}

const char *disk_make_folders_for(const char *path) {
    return reason(make_folders_for(path));
}

bool disk_has(const char *path) {
    WidePath wide;
    return GetFileAttributesW(widen_path(path, &wide)) != INVALID_FILE_ATTRIBUTES;
}

bool disk_may_exist(const char *path) {
    if (disk_has(path)) return true;
    DWORD error = GetLastError();
    return error != ERROR_FILE_NOT_FOUND && error != ERROR_PATH_NOT_FOUND &&
           error != ERROR_INVALID_NAME;
}

const char *disk_remove(const char *path) {
    WidePath wide;
    const wchar_t *name = widen_path(path, &wide);
    DWORD attributes = GetFileAttributesW(name);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    return (is_folder ? RemoveDirectoryW(name) : DeleteFileW(name)) ? NULL : reason(GetLastError());
}

FILE *disk_open_stream(const char *path) {
    WidePath wide;
    if (strcmp(path, "/dev/stdout") == 0) return _fdopen(_dup(_fileno(stdout)), "wb");
    if (strcmp(path, "/dev/stderr") == 0) return _fdopen(_dup(_fileno(stderr)), "wb");
    return _wfopen(widen_path(path, &wide), L"wb");
}

bool disk_draft_is_in_use(const char *path, uint32_t writer) {
    (void)path;
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, writer);
    if (!process) return GetLastError() == ERROR_ACCESS_DENIED;
    bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return is_running;
}

/* The lock is a file that nobody else can open, and that Windows removes once it is closed. */
bool disk_try_lock(const char *folder, DiskLock *lock) {
    Buffer name = {0};
    WidePath wide;
    buffer_print(&name, "%s.stance.lock", folder);
    HANDLE file = CreateFileW(widen_path(buffer_text(&name), &wide), GENERIC_WRITE, 0, NULL,
                              OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    DWORD error = file == INVALID_HANDLE_VALUE ? GetLastError() : 0;
    if (!error) *lock = (DiskLock){.is_held = true, .handle = (intptr_t)file};
    /* Access is denied too while the last holder's file is being removed. */
    bool is_taken = error == ERROR_SHARING_VIOLATION || error == ERROR_DELETE_PENDING ||
                    (error == ERROR_ACCESS_DENIED && !disk_check_writable(buffer_text(&name)));
    stance_buffer_free(&name);
    return !is_taken;
}

void disk_unlock(DiskLock *lock) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number */
    if (lock->is_held) CloseHandle((HANDLE)lock->handle);
    *lock = (DiskLock){0};
}

#endif

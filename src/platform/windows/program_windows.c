#include "program.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "windows/win32.h"

#include <shellapi.h>

static UINT outer_code_page;

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(outer_code_page);
}

static bool is_open(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* A packed game has no console of its own, but writes to the one that started it. */
static void open_streams(void) {
    bool has_output = is_open(STD_OUTPUT_HANDLE), has_errors = is_open(STD_ERROR_HANDLE);
    const char *console = "NUL";
    if (!(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS)) console = "CONOUT$";
    if (!has_output) freopen(console, "wb", stdout);
    if (!has_errors) freopen(console, "wb", stderr);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); /* Windows would hold it back from a file or a pipe */
    /* The code page is the console's, and would outlast this program. */
    outer_code_page = GetConsoleOutputCP();
    if (outer_code_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);
}

void program_start(int *count, char ***words) {
    open_streams();
    static LIST(char *) converted;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    require_memory(wide != NULL);
    for (int i = 0; wide && i < *count; i++) {
        Buffer word = {0};
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        char *text = buffer_extend(&word, (size_t)size);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text, size, NULL, NULL);
        LIST_PUSH(converted, text);
    }
    LIST_PUSH(converted, NULL);
    *words = converted.items;
    LocalFree(wide);
}

int program_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

void program_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000 + 0.5));
}

bool program_has_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

bool program_add_variable(Buffer *text, const char *name) {
    wchar_t wide[MAX_PATH];
    char value[PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH) || !read_variable(wide, value))
        return false;
    buffer_print(text, "%s", value);
    return true;
}

static bool read_absolute_path(const wchar_t *variable, char path[PATH_SIZE]) {
    if (!read_variable(variable, path)) return false;
    use_forward_slashes(path);
    return path[0] == '/' || path[1] == ':';
}

bool program_add_data_folder(Buffer *path) {
    char folder[PATH_SIZE];
    if (!read_absolute_path(L"XDG_DATA_HOME", folder) && !read_absolute_path(L"APPDATA", folder))
        return false;
    buffer_print(path, "%s", folder);
    return true;
}

#endif

#include "loader/file_names.h"

#include "diagnostics/sources.h"
#include "loader/game_files.h"

static const char *ending(const char *text, const char *like) {
    return strlen(text) >= strlen(like) ? text + strlen(text) - strlen(like) : "";
}

static bool ends_with(const char *text, const char *end) {
    return strcmp(ending(text, end), end) == 0;
}

static bool differs_by_case(const char *text, const char *name) {
    return same_but_for_case(text, name) && strcmp(text, name) != 0;
}

bool stance_path_is_passed_over(const char *path) {
    for (const char *name = path; name; name = strchr(name, '/')) {
        name += name != path;
        size_t length = strcspn(name, "/");
        if (length == 0 || strchr(".#~", name[0]) || name[length - 1] == '~') return true;
    }
    return ends_with(path, "~.lua");
}

bool stance_path_is_script(const char *path, bool of_tests) {
    return ends_with(path, ".lua") && ends_with(path, "_test.lua") == of_tests &&
           !stance_path_is_passed_over(path);
}

bool stance_path_is_miscased_script(const char *path) {
    return differs_by_case(ending(path, ".lua"), ".lua") && !stance_path_is_passed_over(path);
}

const char *stance_path_case_warning(const char *path) {
    char folder[sizeof "lib/"] = "";
    if (strlen(path) >= sizeof folder) memcpy(folder, path, sizeof folder - 1);
    if (differs_by_case(folder, "lib/")) {
        return "this is not third-party code, as that folder is named lib, in small letters";
    }
    if (differs_by_case(path, "conf.lua")) {
        return "these settings are passed over, as their file is named conf.lua, in small letters";
    }
    if (differs_by_case(ending(path, "_test.lua"), "_test.lua")) {
        return "this runs as part of the game; a test's name ends in _test.lua, in small letters";
    }
    return NULL;
}

const char *stance_path_unprefixed(const char *listed) {
    while (strncmp(listed, "./", 2) == 0) listed += 2;
    return listed + strspn(listed, "/");
}

bool stance_path_join(char full[PATH_SIZE], const char *folder, const char *name) {
    size_t start = strlen(folder);
    size_t length = strlen(name);
    if (start + length + 2 > PATH_SIZE) return false;
    memmove(full, folder, start + 1);
    if (start && length && full[start - 1] != '/') full[start++] = '/';
    memcpy(full + start, name, length + 1);
    return true;
}

const char *stance_path_resolve_inside(const char *root, const char *full, char real[PATH_SIZE]) {
    size_t length = strlen(root) - ends_with(root, "/");
    if (stance_system_resolve(full, real) || strncmp(real, root, length) != 0) return NULL;
    if (real[length] == '\0') return real + length;
    return real[length] == '/' ? real + length + 1 : NULL;
}

static bool refuse(Text *why, const char *reason) {
    stance_text_add(why, "%s", reason);
    return false;
}

bool stance_files_tidy_path(const char *path, char tidy[GAME_PATH_LIMIT], Text *why) {
    if (strlen(path) >= GAME_PATH_LIMIT) return refuse(why, "its path is too long");
    if (strchr(path, '\\')) return refuse(why, "write / between folders, not \\");
    if (*path == '/' || (*path && path[1] == ':' && path[2] == '/')) {
        return refuse(why, "its path must start in the game's folder");
    }
    size_t size = 0;
    while (*path) {
        size_t length = strcspn(path, "/");
        if (length == 2 && memcmp(path, "..", 2) == 0) {
            return refuse(why, "its path must start in the game's folder, and hold no '..'");
        }
        if (length > 1 || (length == 1 && *path != '.')) {
            if (size) tidy[size++] = '/';
            memcpy(tidy + size, path, length);
            size += length;
        }
        path += length + (path[length] == '/');
    }
    tidy[size] = '\0';
    return size > 0 || refuse(why, "its path names no file");
}

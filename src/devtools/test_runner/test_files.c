/* Finding a game's test files, and running one test of one. */
#include <lauxlib.h>

#include "loader/loader.h"
#include "loading/compiler.h"
#include "test_runner/test_words.h"

static void open_words(lua_State *lua, void *run) {
    test_words_open(lua, run);
}

stance_status test_runner_prepare(stance_host *host, TestRun *run) {
    return stance_host_protect(host, __func__, open_words, run);
}

/* The caller frees `folder`, even on failure. */
static stance_status find_tests(stance_host *host, Folder *folder) {
    *folder = (Folder){.host = host, .of_tests = true};
    memcpy(folder->name, host->loader->folder.name, sizeof folder->name);
    stance_folder_scan(folder, true);
    if (folder->status == STANCE_OK) return STANCE_OK;
    if (folder->status == STANCE_NO_MEMORY) return stance_host_fail_memory(host, __func__);
    return stance_host_fail(host, folder->status, "%s", folder->why);
}

/* The load has already warned of any skipped folder. */
static bool is_test_file(const Source *source) {
    const char *ending = strrchr(source->path, '_');
    return ending && strcmp(ending, "_test.lua") == 0 && source->kind != SOURCE_ALIAS &&
           !path_is_library(source->path);
}

stance_status test_runner_each_file(stance_host *host,
                                    void (*visit)(void *context, const char *path), void *context) {
    Folder folder;
    stance_status status = find_tests(host, &folder);
    for (size_t i = 0; i < folder.sources.count; i++) {
        if (is_test_file(folder.sources.items[i])) visit(context, folder.sources.items[i]->path);
    }
    stance_folder_free(&folder);
    return status;
}

/* ---- Running -------------------------------------------------------------------------------- */

typedef struct FileRun {
    TestRun *run;
    const Source *source;
    bool passed;
} FileRun;

/* The game's modules get the words too, so that tests can share helpers, unless a stand-in has the
 * name. In the test file itself the words always win. */
static void push_environment(lua_State *lua, TestRun *run, int holder) {
    stance_modules_push_globals(lua);
    int globals = lua_gettop(lua);
    test_words_push(lua, run, holder);
    for (lua_pushnil(lua); lua_next(lua, globals + 1); lua_settop(lua, globals + 2)) {
        lua_pushvalue(lua, globals + 2);
        if (lua_rawget(lua, globals) != LUA_TNIL) continue;
        lua_pushvalue(lua, globals + 2);
        lua_pushvalue(lua, globals + 3);
        lua_rawset(lua, globals);
    }
    lua_createtable(lua, 0, 2);
    lua_getfield(lua, globals, LUA_GNAME);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, -2);
}

static void run_file(lua_State *lua, void *context) {
    FileRun *file = context;
    TestRun *run = file->run;
    Runtime *runtime = runtime_of(lua);
    lua_newtable(lua);
    int holder = lua_gettop(lua);
    push_environment(lua, run, holder);
    if (!stance_compiler_push(lua, file->source, -1)) return;
    runtime->loading = true;
    file->passed = stance_runtime_run(lua, 0, 0);
    runtime->loading = false;
    if (!file->passed || run->index == STANCE_NONE) return;
    if (lua_rawgeti(lua, holder, 1) == LUA_TNIL) {
        luaL_error(lua, "%s:1: the file no longer has this test", file->source->path);
    }
    run->driver.start(run->driver.context);
    if (!run->search->found.count && !run->search->is_probing)
        run->driver.unmute(run->driver.context);
    file->passed = stance_runtime_run(lua, 0, 0);
    if (file->passed && run->search->is_probing) {
        file->passed = false;
        luaL_error(lua, "window: its function raised an error, which the test caught");
    }
}

static stance_status run_source(stance_host *host, TestRun *run, const Source *source) {
    if (!source_is_code(source)) {
        return stance_host_fail(host, STANCE_SCRIPT_ERROR, "%s:1: %s", source->path, source->text);
    }
    FileRun file = {run, source, false};
    if (stance_runtime_protect(host->runtime, run_file, &file) && file.passed) return STANCE_OK;
    if (run->is_unfinished) return STANCE_OK;
    const Fault *fault = &host->runtime->fault;
    if (fault->place.file) return stance_host_fail(host, STANCE_SCRIPT_ERROR, "%s", fault->text);
    return stance_host_fail(host, STANCE_SCRIPT_ERROR, "%s:1: %s", source->path, fault->text);
}

stance_status test_runner_run(stance_host *host, TestRun *run, const char *path) {
    Folder folder;
    stance_status status = find_tests(host, &folder);
    const Source *source = stance_sources_find(&folder.sources, path);
    if (source) {
        status = run_source(host, run, source);
    } else if (status == STANCE_OK) {
        status = stance_host_fail(host, STANCE_NOT_FOUND, "%s:1: the file is gone", path);
    }
    stance_buffer_free(&run->shifted.name);
    stance_folder_free(&folder);
    return status;
}

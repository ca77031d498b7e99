#include "loading/modules.h"

#include <lauxlib.h>

#include "diagnostics/locate.h"
#include "loading/compiler.h"
#include "names/names.h"
#include "sandbox/sandbox.h"
#include "tables/raw.h"
#include "vocabulary/schema.h"
#include "vocabulary/vocabulary.h"

/* Keys in the registry, by their addresses. */
static const char KEPT = 'k';
static const char CURRENT = 'c';

/* A generation is a list of these. RESULTS and FAILURES are keyed by a file's symbol. */
typedef enum ModulePart { ENVIRONMENT = 1, LENIENT, RESULTS, FAILURES, VALUES, NAMES } ModulePart;

enum { MODULE_NAME_SIZE = 1024 };

struct Running {
    const Source *source;
    Running *outer;
    bool needed_a_failure; /* it required a failed file, so its own error is redundant */
};

static void push_part(lua_State *lua, ModulePart part) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    lua_rawgeti(lua, -1, part);
    lua_remove(lua, -2);
}

static int push_by_file(lua_State *lua, ModulePart part, const Source *source) {
    push_part(lua, part);
    int type = lua_rawgeti(lua, -1, source->file);
    lua_remove(lua, -2);
    return type;
}

static void pop_by_file(lua_State *lua, ModulePart part, const Source *source) {
    push_part(lua, part);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, source->file);
    lua_pop(lua, 1);
}

/* ---- Running a file ------------------------------------------------------------------------- */

static void set_running(Modules *modules, Running *running) {
    modules->running = running;
    modules->dependencies.running = running ? running->source->file : 0;
}

/* What `require` calls a file: "enemies/orc.lua" is "enemies.orc", "ui/init.lua" is "ui". */
static void add_module_name(Text *name, const char *path) {
    size_t length = strlen(path) - strlen(".lua");
    if (length > 5 && strcmp(path + length - 5, "/init.lua") == 0) length -= 5;
    stance_text_add(name, "%.*s", (int)length, path);
    for (char *slash = name->data; (slash = strchr(slash, '/')) != NULL;) *slash = '.';
}

/* Pushes a file's function and its two arguments, or nothing. */
static bool push_call(lua_State *lua, const Source *source) {
    push_part(lua, path_is_library(source->path) ? LENIENT : ENVIRONMENT);
    bool compiled = stance_compiler_push(lua, source, -1);
    lua_remove(lua, compiled ? -2 : -1);
    if (!compiled) return false;
    char buffer[MODULE_NAME_SIZE];
    Text name = stance_text_over(buffer, sizeof buffer);
    add_module_name(&name, source->path);
    lua_pushstring(lua, buffer);
    lua_pushstring(lua, source->path);
    return true;
}

/* The result is on top, and stays there. */
static void keep_result(lua_State *lua, const Source *source) {
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
    Item *item = stance_vocabulary_item(lua, -1);
    if (item && item->word == WORD_MACHINE && !item->returned_by) item->returned_by = source->file;
    lua_pushvalue(lua, -1);
    pop_by_file(lua, RESULTS, source);
    stance_names_add_result(lua, source->path);
}

static void report_fault(Problems *problems, const Source *source, const Fault *fault) {
    if (fault->place.file) {
        stance_problems_add_fault(problems, fault);
    } else {
        stance_problems_add(problems, (Place){source->file, 1}, "%s", fault->text);
        problems->no_memory |= fault->no_memory;
    }
}

static bool run_afresh(lua_State *lua, Modules *modules, const Source *source) {
    if (!source_is_code(source)) {
        stance_problems_add(modules->problems, (Place){source->file, 1}, "%s", source->text);
        return false;
    }
    Running running = {.source = source, .outer = modules->running};
    bool ran = push_call(lua, source);
    set_running(modules, &running);
    ran = ran && stance_runtime_run(lua, 2, 1);
    set_running(modules, running.outer);
    if (ran) {
        keep_result(lua, source);
    } else if (!running.needed_a_failure) {
        report_fault(modules->problems, source, &runtime_of(lua)->fault);
    }
    return ran;
}

bool stance_modules_run(lua_State *lua, Modules *modules, const Source *source) {
    if (push_by_file(lua, RESULTS, source) != LUA_TNIL) return true;
    bool failed_before = push_by_file(lua, FAILURES, source) != LUA_TNIL;
    lua_pop(lua, 2);
    if (failed_before) return false;
    if (run_afresh(lua, modules, source)) return true;
    lua_pushboolean(lua, true);
    pop_by_file(lua, FAILURES, source);
    return false;
}

/* Runs a library that is first required by a callback. Like any loading file it cannot change the
 * game, so it makes no difference when this happens. */
static int run_in_play(lua_State *lua, Modules *modules, const Source *source) {
    Runtime *runtime = runtime_of(lua);
    if (push_by_file(lua, RESULTS, source) != LUA_TNIL) return 1;
    if (!source_is_code(source)) return luaL_error(lua, "%s: %s", source->path, source->text);
    if (!push_call(lua, source)) return luaL_error(lua, "%s", runtime->fault.text);
    Running running = {.source = source, .outer = modules->running};
    bool was_loading = runtime->loading;
    set_running(modules, &running);
    runtime->loading = true;
    int status = lua_pcall(lua, 2, 1, 0);
    runtime->loading = was_loading;
    set_running(modules, running.outer);
    if (status != LUA_OK) return lua_error(lua);
    keep_result(lua, source);
    return 1;
}

/* ---- require -------------------------------------------------------------------------------- */

static bool is_module_name(const char *name) {
    size_t part = 0;
    for (; *name; name++) {
        bool separates = *name == '.' || *name == '/';
        if (*name == '\\' || (separates && part == 0)) return false;
        part = separates ? 0 : part + 1;
    }
    return part > 0;
}

static const Source *find_module(const Sources *sources, const char *folder, const char *name) {
    char buffer[MODULE_NAME_SIZE];
    for (int is_folder = 0; is_folder <= 1; is_folder++) {
        Text path = stance_text_over(buffer, sizeof buffer);
        stance_text_add(&path, "%s%s", folder, name);
        for (char *dot = buffer; (dot = strchr(dot, '.')) != NULL;) *dot = '/';
        stance_text_add(&path, "%s", is_folder ? "/init.lua" : ".lua");
        const Source *source = stance_sources_find(sources, buffer);
        if (source) return source;
    }
    return NULL;
}

static bool ends_with_part(const char *name, const char *tail) {
    size_t start = strlen(name) - strlen(tail);
    return strlen(name) > strlen(tail) && name[start - 1] == '.' && strcmp(name + start, tail) == 0;
}

static int refuse_skipped(lua_State *lua, const Source *source) {
    return luaL_error(lua, "require cannot use %s: %s", source->path, source->text);
}

/* Whether the module `name` is "wanted.Init". */
static bool is_miscased_index(const char *name, const char *wanted) {
    size_t length = strlen(wanted);
    return strncmp(name, wanted, length) == 0 && same_but_for_case(name + length, ".init");
}

/* Suggests the nearest spelling, or else the same name in another folder. */
static int refuse_missing(lua_State *lua, const Sources *sources, const char *wanted) {
    char name[MODULE_NAME_SIZE];
    char best[MODULE_NAME_SIZE] = "";
    Spelling spelling = {.wanted = wanted};
    for (size_t i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        if (strlen(source->path) < strlen(".lua")) continue;
        Text text = stance_text_over(name, sizeof name);
        add_module_name(&text, source->path);
        bool is_lua = same_but_for_case(source->path + strlen(source->path) - 4, ".lua");
        if (source->kind == SOURCE_SKIPPED && is_lua && same_but_for_case(name, wanted)) {
            return refuse_skipped(lua, source);
        }
        if (source->kind == SOURCE_SKIPPED) continue;
        if (is_miscased_index(name, wanted)) {
            return luaL_error(
                lua, "require finds no module '%s', as %s must be named init.lua, in small letters",
                wanted, source->path);
        }
        stance_spelling_offer(&spelling, name);
        bool is_near = ends_with_part(name, wanted) || strcmp(source->path, wanted) == 0;
        if (spelling.best == name || (!spelling.best && is_near)) {
            if (!spelling.best) spelling.distance = SIZE_MAX;
            spelling.best = memcpy(best, name, text.length + 1);
        }
    }
    Text advice = stance_text_over(name, sizeof name);
    stance_text_add_suggestion(&advice, &spelling);
    return luaL_error(lua, "require finds no module '%s' in the game's folder%s", wanted, name);
}

static void add_chain(Text *text, const Running *running, const Source *first) {
    if (running->source != first) add_chain(text, running->outer, first);
    stance_text_add(text, "%s -> ", running->source->path);
}

static void refuse_cycle(lua_State *lua, const Modules *modules, const Source *source) {
    const Running *running = modules->running;
    while (running && running->source != source) running = running->outer;
    if (!running) return;
    char buffer[MESSAGE_SIZE];
    Text chain = stance_text_over(buffer, sizeof buffer);
    add_chain(&chain, modules->running, source);
    luaL_error(lua, "these files require each other in a cycle: %s%s", buffer, source->path);
}

/* As in plain Lua, `require "math"` gives the standard library. */
static bool push_standard_library(lua_State *lua, const char *name) {
    static const char names[][8] = {"math", "string", "table", "utf8"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) != 0) continue;
        stance_modules_push_globals(lua);
        lua_getfield(lua, -1, name);
        return true;
    }
    return false;
}

static int require_module(lua_State *lua) {
    Modules *modules = lua_touserdata(lua, lua_upvalueindex(1));
    lua_settop(lua, 1);
    const char *name = stance_schema_text(lua, 1);
    if (!name || !is_module_name(name)) {
        return luaL_error(lua,
                          "require wants the name of a module inside the game's folder, such as "
                          "\"enemies.orc\", not %s",
                          stance_schema_describe(lua, 1).text);
    }
    const Sources *sources = modules->problems ? modules->problems->sources : modules->playing;
    const Source *source = find_module(sources, "", name);
    /* A library requires its own modules by their installed names, without "lib/". */
    if (!source &&
        path_is_library(core_text(runtime_of(lua)->core, stance_runtime_place(lua).file))) {
        source = find_module(sources, "lib/", name);
    }
    if (!source) return push_standard_library(lua, name) ? 1 : refuse_missing(lua, sources, name);
    if (source->kind == SOURCE_SKIPPED) return refuse_skipped(lua, source);
    refuse_cycle(lua, modules, source);
    stance_dependencies_add(lua, &modules->dependencies, source->file);
    if (!modules->problems) return run_in_play(lua, modules, source);
    if (stance_modules_run(lua, modules, source)) return 1;
    if (modules->running) modules->running->needed_a_failure = true;
    return luaL_error(lua, "the module '%s' did not load", name);
}

/* ---- register ------------------------------------------------------------------------------- */

/* Sets the key in the table on top, unless it is already set. Pushes the old value. */
static void put_once(lua_State *lua, int key, int value) {
    lua_pushvalue(lua, key);
    if (lua_rawget(lua, -2) != LUA_TNIL) return;
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, -4);
}

static int register_value(lua_State *lua) {
    const Modules *modules = lua_touserdata(lua, lua_upvalueindex(1));
    lua_settop(lua, 2);
    const char *name = stance_schema_text(lua, 1);
    if (!modules->problems) {
        return luaL_error(lua, "register works only while the game loads; call it, or require the "
                               "file that does, outside any callback");
    }
    if (!name || !*name) {
        return luaL_error(lua, "register(name, value) wants a name first, not %s",
                          stance_schema_describe(lua, 1).text);
    }
    if (!lua_istable(lua, 2) && !lua_isfunction(lua, 2)) {
        return luaL_error(lua, "register(name, value) wants a table or a function, not %s",
                          stance_schema_describe(lua, 2).text);
    }
    push_part(lua, VALUES);
    put_once(lua, 1, 2);
    if (!lua_isnil(lua, -1) && !lua_rawequal(lua, -1, 2)) {
        return luaL_error(lua, "another value is already registered as '%s'", name);
    }
    push_part(lua, NAMES);
    put_once(lua, 2, 1);
    lua_settop(lua, 2);
    return 1;
}

/* ---- Generations ---------------------------------------------------------------------------- */

void stance_modules_push_globals(lua_State *lua) {
    push_part(lua, ENVIRONMENT);
    luaL_getmetafield(lua, -1, "__index");
    lua_remove(lua, -2);
}

void stance_modules_push_lenient(lua_State *lua) {
    push_part(lua, LENIENT);
}

/* Pops a generation. Its key is in the registry already, so this needs no memory. */
static void make_current(lua_State *lua) {
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    push_part(lua, VALUES);
    anchor_replace(lua, ANCHOR_REGISTERED);
    push_part(lua, NAMES);
    anchor_replace(lua, ANCHOR_REGISTERED_NAMES);
}

static void push_generation(lua_State *lua) {
    lua_createtable(lua, NAMES, 0);
    for (int part = RESULTS; part <= NAMES; part++) {
        lua_newtable(lua);
        lua_rawseti(lua, -2, part);
    }
}

static bool is_library_global(const Sources *sources, const char *name) {
    for (size_t i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        if (path_is_library(source->path) && stance_locate_global_assignment(source, name)) {
            return true;
        }
    }
    return false;
}

/* Pushes the set of fallback names that third-party code defines for itself. Those must read as nil
 * at first, or `tagged = tagged or {}` would keep Stance's function. */
static void push_hidden_fallbacks(lua_State *lua, const Sources *sources) {
    lua_newtable(lua);
    stance_sandbox_push_fallbacks(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *name = lua_tostring(lua, -2);
        if (!is_library_global(sources, name)) continue;
        lua_pushboolean(lua, true);
        lua_setfield(lua, -5, name);
    }
    lua_pop(lua, 1);
}

void stance_modules_begin(lua_State *lua, Modules *modules, Problems *problems) {
    modules->problems = problems;
    modules->dependencies.load++;
    stance_data_files_begin(lua, &modules->data);
    stance_data_files_recheck(lua, &modules->data, modules->playing, problems);
    stance_compiler_keep(lua, problems->sources);
    push_generation(lua);
    stance_sandbox_push_environment(lua);
    push_hidden_fallbacks(lua, problems->sources);
    stance_sandbox_push_lenient(lua, -2);
    lua_rawseti(lua, -3, LENIENT);
    lua_rawseti(lua, -2, ENVIRONMENT);
    make_current(lua);
}

void stance_modules_end(lua_State *lua, Modules *modules, bool keep) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, keep ? &CURRENT : &KEPT);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &KEPT);
    make_current(lua);
    push_part(lua, ENVIRONMENT);
    stance_sandbox_put_in_force(lua, -1);
    lua_pop(lua, 1);
    stance_data_files_end(lua, &modules->data, keep);
    if (keep) modules->dependencies.last_good_load = modules->dependencies.load;
    modules->problems = NULL;
}

static void define(lua_State *lua, Modules *modules, const char *name, lua_CFunction function) {
    stance_sandbox_push_globals(lua);
    lua_pushstring(lua, name);
    lua_pushlightuserdata(lua, modules);
    lua_pushcclosure(lua, function, 1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void stance_modules_open(lua_State *lua, Modules *modules) {
    stance_names_open(lua);
    push_generation(lua);
    make_current(lua);
    modules->data.dependencies = &modules->dependencies;
    stance_data_files_open(lua, &modules->data);
    stance_modules_end(lua, modules, true);
    define(lua, modules, "require", require_module);
    define(lua, modules, "register", register_value);
}

void stance_modules_free(Modules *modules, Memory *memory) {
    stance_data_files_free(&modules->data, memory);
    stance_index_map_free(&modules->dependencies.uses, memory);
}

#include "data/data_files.h"

#include <lauxlib.h>

#include "runtime/arguments.h"
#include "runtime/read_only.h"
#include "sandbox/sandbox.h"

/* Keys in the registry. The two tables go from a read's name to its place in the list, from 1, and
 * from that place to its result. */
static const char FILES = 'f';
static const char CURRENT = 'c';
static const char PREVIOUS = 'p';

enum { LONGEST_KEY = 200 };

#define KEY_OPTION "?key="
#define NO_HEADER_OPTION "?header=false"

typedef enum DataFormat { FORMAT_TEXT, FORMAT_JSON, FORMAT_SHEET } DataFormat;

typedef struct DataRequest {
    char path[DATA_PATH_SIZE];
    SheetOptions options;
    /* On failure. The line is 0 if the file could not be read at all. */
    uint32_t line;
    char why[MESSAGE_SIZE];
} DataRequest;

static DataFormat format_of(const char *path) {
    static const struct {
        char extension[8];
        DataFormat format;
    } FORMATS[] = {{".json", FORMAT_JSON}, {".tmj", FORMAT_JSON},   {".tsj", FORMAT_JSON},
                   {".ldtk", FORMAT_JSON}, {".ldtkl", FORMAT_JSON}, {".csv", FORMAT_SHEET},
                   {".tsv", FORMAT_SHEET}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (same_but_for_case(extension, FORMATS[i].extension)) return FORMATS[i].format;
    }
    return FORMAT_TEXT;
}

/* ---- Names ---------------------------------------------------------------------------------- */

static const char *push_name(lua_State *lua, const DataRequest *request) {
    const SheetOptions *options = &request->options;
    if (options->key)
        return lua_pushfstring(lua, "%s" KEY_OPTION "%s", request->path, options->key);
    if (options->has_header) return lua_pushstring(lua, request->path);
    return lua_pushfstring(lua, "%s" NO_HEADER_OPTION, request->path);
}

/* A name may come from a save, so it is checked as a script's arguments are. */
static bool read_name(const DataFiles *files, const char *name, DataRequest *request) {
    char path[DATA_PATH_SIZE];
    size_t length = strcspn(name, "?");
    if (length >= sizeof path) return false;
    memcpy(path, name, length);
    path[length] = '\0';
    const char *option = name + length;
    bool has_key = strncmp(option, KEY_OPTION, strlen(KEY_OPTION)) == 0;
    *request = (DataRequest){.options = {has_key ? option + strlen(KEY_OPTION) : NULL,
                                         strcmp(option, NO_HEADER_OPTION) != 0}};
    Text why = stance_text_over(request->why, sizeof request->why);
    return files->reader.tidy_path(path, request->path, &why);
}

/* ---- Reading -------------------------------------------------------------------------------- */

static void free_parse(DataFiles *files) {
    stance_buffer_free(&files->parse.text);
    stance_buffer_free(&files->parse.document);
}

static bool parse_text(Parse *parse, const DataRequest *request) {
    DataFormat format = format_of(request->path);
    if (!stance_decode_text(parse)) return false;
    if (format == FORMAT_JSON) return stance_parse_json(parse);
    if (format == FORMAT_SHEET) return stance_parse_sheet(parse, request->options);
    stance_document_add_string(&parse->document, parse->text.bytes, parse->text.size);
    return stance_parse_finish(parse);
}

/* Pushes the result stored under `name` in `table` (CURRENT or PREVIOUS), and returns its position
 * in the list, or 0. */
static lua_Integer push_result(lua_State *lua, const void *table, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, table);
    lua_getfield(lua, -1, name);
    lua_Integer place = lua_tointeger(lua, -1);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return place;
}

static bool push_unchanged(lua_State *lua, const DataFiles *files, const char *name,
                           uint64_t hash) {
    if (!files->is_loading) return false;
    lua_Integer place = push_result(lua, &PREVIOUS, name);
    const DataRead *read = place ? &files->previous.items[place - 1] : NULL;
    if (read && read->is_good && read->hash == hash) return true;
    lua_pop(lua, 1);
    return false;
}

/* Pushes the result, if there is one. */
static bool read_afresh(lua_State *lua, DataFiles *files, DataRequest *request, const char *name,
                        uint64_t *hash) {
    Memory *memory = runtime_of(lua)->heap.memory;
    Parse *parse = &files->parse;
    free_parse(files);
    *parse = (Parse){.text = {.memory = memory},
                     .document = {.memory = memory},
                     .why = stance_text_over(request->why, sizeof request->why)};
    *hash = files->reader.read(files->reader.context, request->path, &parse->text, &parse->why);
    parse->no_memory = parse->text.no_memory;
    bool is_good = *hash && push_unchanged(lua, files, name, *hash);
    if (*hash && !is_good && parse_text(parse, request)) {
        stance_buffer_free(&parse->text);
        stance_read_only_push_document(lua, name, parse->document.bytes, parse->document.size,
                                       parse->root);
        is_good = true;
    }
    request->line = parse->line;
    free_parse(files);
    return is_good;
}

/* Appends a read to the current list under `name`, and returns its position. */
static lua_Integer add_read(lua_State *lua, DataFiles *files, const char *name, DataRead read) {
    Core *core = runtime_of(lua)->core;
    read.name = stance_core_symbol(core, name);
    if (!read.name || !read.file || !LIST_APPEND(core->memory, files->current, read)) {
        stance_heap_fail(lua);
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    lua_pushinteger(lua, (lua_Integer)files->current.count);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
    return (lua_Integer)files->current.count;
}

/* A failed read is recorded too, so that fixing the file triggers a reload. Returns the read's
 * position. */
static lua_Integer read_and_note(lua_State *lua, DataFiles *files, DataRequest *request,
                                 const char *name, lua_Integer place) {
    Runtime *runtime = runtime_of(lua);
    uint64_t hash = 0;
    bool is_good = read_afresh(lua, files, request, name, &hash);
    if (files->parse.no_memory) {
        stance_heap_collect_all(runtime);
        is_good = read_afresh(lua, files, request, name, &hash);
        if (files->parse.no_memory) stance_heap_fail(lua);
    }
    if (!place) {
        Symbol file = stance_core_symbol(runtime->core, request->path);
        place = add_read(lua, files, name, (DataRead){.file = file, .hash = hash});
    }
    if (!is_good) {
        runtime_spend(lua, WATCHDOG_INTERVAL);
        return place;
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, place);
    lua_pop(lua, 1);
    files->current.items[place - 1].is_good = true;
    stance_watchdog_restart_clock(runtime);
    return place;
}

/* Pushes the shared result if the read is good, and otherwise nothing. */
static DataRead *push_shared(lua_State *lua, DataFiles *files, DataRequest *request) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *name = push_name(lua, request);
    int top = lua_gettop(lua);
    lua_Integer place = push_result(lua, &CURRENT, name);
    if (!place || !files->current.items[place - 1].is_good) {
        lua_pop(lua, 1);
        place = read_and_note(lua, files, request, name, place);
    }
    lua_remove(lua, top);
    return &files->current.items[place - 1];
}

static bool push_by_name(lua_State *lua, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &FILES);
    DataFiles *files = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    DataRequest request;
    return read_name(files, name, &request) && push_shared(lua, files, &request)->is_good;
}

/* ---- read_data ------------------------------------------------------------------------------ */

static bool is_plain_text(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING &&
           strlen(lua_tostring(lua, index)) == lua_rawlen(lua, index);
}

static void refuse_unknown_options(lua_State *lua) {
    static const char known[][8] = {"copy", "header", "key"};
    stance_order_push_keys(lua, 2);
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 2)) {
        Spelling spelling = {.wanted = stance_value_text_push(lua, -1)};
        for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
            stance_spelling_offer(&spelling, known[k]);
        }
        if (spelling.best && strcmp(spelling.best, spelling.wanted) == 0) continue;
        char buffer[MESSAGE_SIZE];
        Text advice = stance_text_over(buffer, sizeof buffer);
        stance_text_add_suggestion(&advice, &spelling);
        luaL_error(lua, "read_data: unknown option '%s'%s", spelling.wanted,
                   spelling.best ? buffer : "; the options are copy, header and key");
    }
    lua_pop(lua, 2);
}

static bool read_switch(lua_State *lua, const char *name, bool usual) {
    int type = lua_getfield(lua, 2, name);
    if (type == LUA_TNIL) return usual;
    if (type != LUA_TBOOLEAN) luaL_error(lua, "read_data: `%s` must be true or false", name);
    return lua_toboolean(lua, -1);
}

/* Returns the `copy` option. The `key` option's value stays on the stack. */
static bool read_options(lua_State *lua, DataRequest *request) {
    if (lua_isnil(lua, 2)) return false;
    if (!lua_istable(lua, 2)) stance_arguments_fail(lua, "read_data", 2, "a table of options");
    stance_read_only_unwrap(lua, 2);
    refuse_unknown_options(lua);
    SheetOptions *options = &request->options;
    options->has_header = read_switch(lua, "header", true);
    if (lua_getfield(lua, 2, "key") != LUA_TNIL) {
        if (!is_plain_text(lua, -1) || !lua_rawlen(lua, -1) || lua_rawlen(lua, -1) > LONGEST_KEY) {
            luaL_error(lua, "read_data: `key` must be a column's heading");
        }
        options->key = lua_tostring(lua, -1);
    }
    if (options->key && !options->has_header) {
        luaL_error(lua, "read_data: `key` names a heading, so it cannot go with header = false");
    }
    if ((options->key || !options->has_header) && format_of(request->path) != FORMAT_SHEET) {
        luaL_error(lua, "read_data: `key` and `header` are for .csv and .tsv files, not '%s'",
                   request->path);
    }
    return read_switch(lua, "copy", false);
}

static int refuse_unreadable(lua_State *lua, const DataRequest *request) {
    return luaL_error(lua, "read_data cannot read '%s': %s", lua_tostring(lua, 1), request->why);
}

static int read_data(lua_State *lua) {
    DataFiles *files = lua_touserdata(lua, lua_upvalueindex(1));
    if (!is_plain_text(lua, 1)) return stance_arguments_fail(lua, "read_data", 1, "a file's path");
    lua_settop(lua, 2);
    DataRequest request;
    request.options = (SheetOptions){.has_header = true};
    Text why = stance_text_over(request.why, sizeof request.why);
    if (!files->reader.tidy_path(lua_tostring(lua, 1), request.path, &why)) {
        return refuse_unreadable(lua, &request);
    }
    bool wants_copy = read_options(lua, &request);
    DataRead *read = push_shared(lua, files, &request);
    read->user = stance_dependencies_add(lua, files->dependencies, read->file);
    read->by_load |= files->is_loading;
    if (!read->is_good) {
        if (!request.line) return refuse_unreadable(lua, &request);
        lua_pushfstring(lua, "%s:%I: %s", request.path, (LUAI_UACINT)request.line, request.why);
        return lua_error(lua);
    }
    if (wants_copy && stance_read_only_is(lua, -1)) stance_read_only_push_copy(lua, -1);
    return 1;
}

/* ---- Generations ---------------------------------------------------------------------------- */

/* Both keys are in the registry already, so this needs no memory. */
static void swap_generations(lua_State *lua, DataFiles *files) {
    DataReads reads = files->current;
    files->current = files->previous;
    files->previous = reads;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &PREVIOUS);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &PREVIOUS);
}

void stance_data_files_begin(lua_State *lua, DataFiles *files) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &PREVIOUS);
    files->previous.count = 0;
    swap_generations(lua, files);
    files->is_loading = true;
}

void stance_data_files_end(lua_State *lua, DataFiles *files, bool keep) {
    if (files->is_loading && !keep) swap_generations(lua, files);
    files->is_loading = false;
    free_parse(files);
    lua_pushboolean(lua, false);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &PREVIOUS);
}

/* Skips the reads of a script that was edited, which may no longer want the file, or not with those
 * options. A deleted file is an error only once it is requested, or a level could never be
 * deleted. */
void stance_data_files_recheck(lua_State *lua, DataFiles *files, const Sources *playing,
                               Problems *problems) {
    const Core *core = problems->core;
    for (size_t i = 0; i < files->previous.count; i++) {
        DataRead old = files->previous.items[i];
        const char *user = core_text(core, old.user);
        DataRequest request;
        if (!old.is_good || old.by_load || !old.user ||
            !stance_source_same(stance_sources_find(playing, user),
                                stance_sources_find(problems->sources, user)) ||
            !read_name(files, core_text(core, old.name), &request)) {
            continue;
        }
        DataRead *read = push_shared(lua, files, &request);
        read->user = old.user;
        if (read->is_good) {
            lua_pop(lua, 1);
        } else if (request.line) {
            stance_problems_add(problems, (Place){old.file, request.line}, "%s", request.why);
        }
    }
}

void stance_data_files_open(lua_State *lua, DataFiles *files) {
    lua_pushlightuserdata(lua, files);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &FILES);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &CURRENT);
    stance_data_files_end(lua, files, true);
    lua_pushlightuserdata(lua, files);
    lua_pushcclosure(lua, read_data, 1);
    stance_sandbox_define_fallback(lua, "read_data");
    runtime_of(lua)->push_data_file = push_by_name;
}

void stance_data_files_free(DataFiles *files, Memory *memory) {
    free_parse(files);
    LIST_FREE(memory, files->current);
    LIST_FREE(memory, files->previous);
}

/* From a name to its value. A name comes from a save, so it may be any bytes. */
#include <lauxlib.h>

#include "names/list_items.h"
#include "runtime/read_only.h"

typedef enum Fit { FITS_NONE, FITS_ONE, FITS_SEVERAL } Fit;

/* Runs a library that only callbacks require, and so has not run yet. A failure is ignored. */
static void run_library(LoadGraph *graph, Term root, bool *ran_files) {
    lua_State *lua = graph->lua;
    int top = lua_gettop(lua);
    const char *text = stance_name_push_text(lua, root);
    const char *end = root.kind == TERM_DECLARED ? strrchr(text, ' ') : text + strlen(text);
    const char *path = lua_pushlstring(lua, text, end ? (size_t)(end - text) : 0);
    stance_name_push_term(lua, TERM_RESULT, path, strlen(path));
    if (path_is_library(path) && lua_rawget(lua, graph_part(graph, GRAPH_ROOTS)) == LUA_TNIL &&
        lua_getfield(lua, graph_part(graph, GRAPH_DECLARATIONS), path) != LUA_TNIL) {
        Heap *heap = &runtime_of(lua)->heap;
        size_t limit = heap->memory->limit;
        lua_getglobal(lua, "require");
        lua_pushlstring(lua, path, strlen(path) - strlen(".lua"));
        *ran_files = true;
        /* A reload lifts the memory limit for its own work, but a script must still obey it. */
        if (heap->lifted_limit) heap->memory->limit = heap->memory->used + heap->lifted_limit;
        (void)stance_runtime_run(lua, 1, 0);
        heap->memory->limit = limit;
    }
    lua_settop(lua, top);
}

/* Pushes one value. */
static Fit push_root(LoadGraph *graph, Term root, bool *ran_files) {
    lua_State *lua = graph->lua;
    if (root.kind == TERM_DATA_FILE) {
        *ran_files = true;
        if (!stance_read_only_push_file(lua, stance_name_push_text(lua, root))) return FITS_NONE;
        lua_remove(lua, -2);
        return FITS_ONE;
    }
    if (root.kind == TERM_DECLARED || root.kind == TERM_RESULT) run_library(graph, root, ran_files);
    if (root.kind != TERM_REGISTERED || *root.end >= TERM_FIELD)
        stance_graph_assign_first_paths(graph);
    lua_pushlstring(lua, root.start, (size_t)(root.end - root.start));
    int type = lua_rawget(lua, graph_part(graph, GRAPH_ROOTS));
    return type == LUA_TNIL ? FITS_NONE : lua_toboolean(lua, -1) ? FITS_ONE : FITS_SEVERAL;
}

/* Pushes the value that `step` leads to from the value at `from`, or returns false. Leaves
 * temporaries beneath it. */
static bool push_after_step(LoadGraph *graph, int from, Term step, bool *ran_files) {
    lua_State *lua = graph->lua;
    if (step.kind == TERM_METATABLE) {
        return graph_push(graph, GRAPH_METATABLES, stance_graph_find(graph, from)) != LUA_TNIL;
    }
    if (lua_isfunction(lua, from) != (step.kind == TERM_UPVALUE)) return false;
    if (!stance_graph_push_original(graph, from)) return false;
    if (step.kind == TERM_ITEM) {
        lua_Integer index = stance_list_items_find(graph, from, step);
        if (!index) return false;
        lua_pushinteger(lua, index);
    } else if (step.kind != TERM_NAMED_KEY) {
        stance_name_push_key(lua, step);
    } else if (!stance_graph_follow_name(graph, stance_name_push_text(lua, step), ran_files)) {
        return false;
    }
    return lua_rawget(lua, from + 1) >= LUA_TTABLE;
}

bool stance_graph_follow_name(LoadGraph *graph, const char *name, bool *ran_files) {
    lua_State *lua = graph->lua;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    int value = lua_gettop(lua) + 1;
    for (Term term = stance_name_term(name); term.kind; term = stance_name_term(term.end)) {
        Fit fit = push_root(graph, term, ran_files);
        for (term = stance_name_term(term.end); term.kind > TERM_OR;
             term = stance_name_term(term.end)) {
            if (fit != FITS_ONE || term.kind == TERM_OWN_INDEX) continue;
            if (!push_after_step(graph, value, term, ran_files)) fit = FITS_NONE;
            lua_copy(lua, -1, value);
            lua_settop(lua, value);
        }
        if (fit == FITS_ONE && lua_type(lua, value) >= LUA_TTABLE) return true;
        lua_pop(lua, 1);
        if (fit == FITS_SEVERAL) return false;
    }
    return false;
}

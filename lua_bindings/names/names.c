#include "names/names.h"

#include <lauxlib.h>

#include "names/load_graph.h"
#include "runtime/read_only.h"

static const char NAMES = 'n'; /* in the registry: a list of these parts */

typedef enum NamesPart {
    PLAYING = 1,  /* a graph */
    LOADING,      /* another, or false */
    PAST,         /* weak: from a value of an earlier load to its graph, or to its name */
    DECLARATIONS, /* by a source's hash, so that only edited files are scanned */
    LOOK,         /* a counter, incremented by stance_names_look_afresh */
    PART_COUNT = LOOK
} NamesPart;

static int push_part(lua_State *lua, NamesPart part) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &NAMES);
    int type = lua_rawgeti(lua, -1, part);
    lua_remove(lua, -2);
    return type;
}

/* Pops the value. Never raises. */
static void set_part(lua_State *lua, NamesPart part) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &NAMES);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, part);
    lua_pop(lua, 1);
}

static LoadGraph open_newest(lua_State *lua) {
    if (push_part(lua, LOADING) != LUA_TTABLE) {
        lua_pop(lua, 1);
        push_part(lua, PLAYING);
    }
    return stance_graph_open(lua);
}

/* Pops the graph and everything above it, keeping the top value if `has_result`. */
static bool close_graph(const LoadGraph *graph, bool has_result) {
    if (has_result) lua_copy(graph->lua, -1, graph->table);
    lua_settop(graph->lua, graph->table - !has_result);
    return has_result;
}

static uint32_t current_look(lua_State *lua) {
    push_part(lua, LOOK);
    uint32_t look = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return look;
}

void stance_names_look_afresh(lua_State *lua) {
    lua_pushinteger(lua, current_look(lua) % UINT32_MAX + 1);
    set_part(lua, LOOK);
}

/* ---- Loading -------------------------------------------------------------------------------- */

void stance_names_begin(lua_State *lua, const Sources *sources) {
    stance_graph_push_new(lua);
    LoadGraph graph = stance_graph_open(lua);
    push_part(lua, DECLARATIONS);
    lua_createtable(lua, 0, (int)sources->count);
    int kept = lua_gettop(lua);
    for (size_t i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        if (!source_is_code(source)) continue;
        if (lua_rawgeti(lua, kept - 1, (lua_Integer)source->hash) == LUA_TNIL) {
            stance_declarations_push(lua, source);
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, kept, (lua_Integer)source->hash);
        lua_setfield(lua, graph_part(&graph, GRAPH_DECLARATIONS), source->path);
        lua_settop(lua, kept);
    }
    set_part(lua, DECLARATIONS);
    lua_settop(lua, graph.table);
    set_part(lua, LOADING);
}

void stance_names_end(lua_State *lua, bool keep) {
    if (keep) {
        push_part(lua, LOADING);
        set_part(lua, PLAYING);
    }
    lua_pushboolean(lua, false);
    set_part(lua, LOADING);
}

void stance_names_add_result(lua_State *lua, const char *path) {
    LoadGraph graph = open_newest(lua);
    bool is_late = graph.state->is_recorded;
    /* Assign the existing nodes' paths first, so that they do not depend on when this library
     * ran. */
    if (is_late) stance_graph_assign_paths(&graph);
    stance_name_push_term(lua, TERM_RESULT, path, strlen(path));
    lua_pushvalue(lua, graph.table - 1);
    lua_rawset(lua, graph_part(&graph, GRAPH_ROOTS));
    if (is_late) stance_graph_record(&graph, path);
    close_graph(&graph, false);
}

/* Old code still runs after a reload, in the exits of removed states and in machines whose file was
 * deleted. It may put its functions and classes into lasting data. */
static void remember_code(lua_State *lua) {
    push_part(lua, PLAYING);
    LoadGraph graph = stance_graph_open(lua);
    push_part(lua, PAST);
    for (uint32_t node = 1; node <= graph.state->count; node++) {
        if (!(graph_node(&graph, node)->flags & NODE_CODE)) continue;
        graph_push(&graph, GRAPH_VALUES, node);
        if (lua_iscfunction(lua, -1)) { /* which would keep the graph alive for ever */
            lua_pop(lua, 1);
            continue;
        }
        lua_pushvalue(lua, graph.table);
        lua_rawset(lua, -3);
    }
    close_graph(&graph, false);
}

void stance_names_record(lua_State *lua) {
    remember_code(lua);
    push_part(lua, LOADING);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, GRAPH_LIBRARY_GLOBALS);
    LoadGraph graph = stance_graph_open(lua);
    stance_graph_record(&graph, NULL);
    close_graph(&graph, false);
}

void stance_names_each_function(lua_State *lua, void (*visit)(void *context), void *context) {
    LoadGraph graph = open_newest(lua);
    for (uint32_t node = 1; node <= graph.state->count; node++) {
        if (!(graph_node(&graph, node)->flags & NODE_FUNCTION)) continue;
        graph_push(&graph, GRAPH_VALUES, node);
        visit(context);
        lua_settop(lua, graph_part(&graph, GRAPH_PARTS));
    }
    close_graph(&graph, false);
}

/* ---- From a value to its name --------------------------------------------------------------- */

/* Pushes the graph that has the value at `index`, or a placeholder's name, and returns its type.
 * Otherwise it pushes nothing. */
static int push_home(lua_State *lua, int index) {
    int top = lua_gettop(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &NAMES);
    lua_rawgeti(lua, top + 1, PLAYING);
    lua_rawgeti(lua, top + 2, GRAPH_NUMBERS);
    lua_pushvalue(lua, index);
    int type = LUA_TTABLE;
    if (lua_rawget(lua, top + 3) == LUA_TNIL && !stance_read_only_is(lua, index)) {
        lua_rawgeti(lua, top + 1, PAST);
        lua_pushvalue(lua, index);
        type = lua_rawget(lua, -2);
        lua_copy(lua, -1, top + 2);
    }
    lua_copy(lua, top + 2, top + 1);
    lua_settop(lua, top + (type != LUA_TNIL));
    return type;
}

/* The idiom `self.__index = self` in a constructor makes a class only when it is first used. */
static bool is_own_index(lua_State *lua, int table) {
    if (!lua_istable(lua, table)) return false;
    lua_pushliteral(lua, "__index");
    lua_rawget(lua, table);
    bool is_own = lua_rawequal(lua, -1, table);
    lua_pop(lua, 1);
    return is_own;
}

static bool became_class(const LoadGraph *graph, uint32_t node, int index) {
    return node && !(graph_node(graph, node)->flags & NODE_METATABLE) &&
           is_own_index(graph->lua, index);
}

static NameKind kind_of(LoadGraph *graph, int index, bool as_metatable) {
    uint32_t node = stance_graph_find(graph, index);
    if (!node) return stance_read_only_is(graph->lua, index) ? NAMING_DATA : NAMING_NONE;
    unsigned flags = graph_node(graph, node)->flags;
    uint32_t look = current_look(graph->lua);
    if ((flags & NODE_CODE) == NODE_FUNCTION) {
        return stance_graph_has_changed(graph, node, look) ? NAMING_CHANGED : NAMING_CODE;
    }
    if ((flags & NODE_CODE) || as_metatable || became_class(graph, node, index)) return NAMING_CODE;
    bool is_entry = (flags & NODE_ENTRY) && !stance_graph_has_changed(graph, node, look);
    return is_entry ? NAMING_ENTRY : NAMING_NONE;
}

NameKind stance_names_push(lua_State *lua, int index, bool as_metatable) {
    index = lua_absindex(lua, index);
    int type = push_home(lua, index);
    if (type == LUA_TNIL) return NAMING_NONE;
    if (type == LUA_TSTRING) return NAMING_CODE;
    LoadGraph graph = stance_graph_open(lua);
    uint32_t node = stance_graph_find(&graph, index);
    NameKind naming = kind_of(&graph, index, as_metatable);
    if (naming == NAMING_CHANGED) {
        stance_graph_push_changed_upvalue(&graph, node, current_look(lua));
    } else if (!naming || !stance_graph_push_name(&graph, index)) {
        naming = NAMING_NONE;
    } else if (became_class(&graph, node, index)) {
        lua_pushfstring(lua, "%s%c", lua_tostring(lua, -1), TERM_OWN_INDEX);
    }
    close_graph(&graph, naming);
    return naming;
}

static bool push_registered_name(lua_State *lua, int index) {
    anchor_push(lua, ANCHOR_REGISTERED_NAMES);
    lua_pushvalue(lua, index);
    bool is_registered = lua_rawget(lua, -2) == LUA_TSTRING;
    lua_copy(lua, -1, -2);
    lua_pop(lua, 2 - is_registered);
    return is_registered;
}

bool stance_names_push_weak_mode(lua_State *lua, int index) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    lua_pushliteral(lua, "__mode");
    bool is_weak = lua_rawget(lua, index) == LUA_TSTRING &&
                   stance_raw_count_keys(lua, index) == 1 && !push_registered_name(lua, index);
    if (is_weak) {
        stance_name_push_term(lua, TERM_WEAK_MODE, lua_tostring(lua, -1), lua_rawlen(lua, -1));
        lua_replace(lua, top + 1);
    }
    lua_settop(lua, top + is_weak);
    return is_weak;
}

int stance_names_push_filter(lua_State *lua) {
    push_part(lua, PLAYING);
    lua_rawgeti(lua, -1, GRAPH_NUMBERS);
    lua_remove(lua, -2);
    push_part(lua, PAST);
    return lua_gettop(lua) - 1;
}

bool stance_names_pass_filter(lua_State *lua, int filter, int index) {
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -1);
    bool is_known = lua_rawget(lua, filter) != LUA_TNIL;
    lua_copy(lua, -2, -1);
    is_known = is_known || lua_rawget(lua, filter + 1) != LUA_TNIL;
    lua_pop(lua, 2);
    return is_known || stance_read_only_is(lua, index);
}

bool stance_names_is_from_loading(lua_State *lua, int index) {
    if (push_home(lua, lua_absindex(lua, index)) == LUA_TNIL) return false;
    lua_pop(lua, 1);
    return true;
}

/* The name by which `pairs` orders a key. A changed entry has no defined position, so it keeps the
 * one it had. While files load, only registered values have names. */
static bool push_name_for_order(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int type = push_home(lua, index);
    if (type == LUA_TSTRING) return true;
    if (type == LUA_TNIL) return runtime_of(lua)->loading && push_registered_name(lua, index);
    LoadGraph graph = stance_graph_open(lua);
    uint32_t node = stance_graph_find(&graph, index);
    bool is_named = node && (graph_node(&graph, node)->flags & (NODE_CODE | NODE_ENTRY));
    return close_graph(&graph, is_named && stance_graph_push_name(&graph, index));
}

/* ---- From a name to its value --------------------------------------------------------------- */

static void put(lua_State *lua, int table, int key, int value) {
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, table);
}

static void make_own_index(lua_State *lua, int table) {
    lua_pushliteral(lua, "__index");
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, table) == LUA_TNIL) put(lua, table, lua_gettop(lua) - 1, table);
    lua_pop(lua, 2);
}

static int type_for(NameUse use) {
    return use == NAME_OF_FUNCTION ? LUA_TFUNCTION : LUA_TTABLE;
}

bool stance_names_find(lua_State *lua, int index, NameUse use, bool *ran_files) {
    index = lua_absindex(lua, index);
    LoadGraph graph = open_newest(lua);
    size_t length;
    const char *name = lua_tolstring(lua, index, &length);
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, graph_part(&graph, GRAPH_FOUND)) == LUA_TNIL) {
        if (!stance_graph_follow_name(&graph, name, ran_files)) return close_graph(&graph, false);
        put(lua, graph_part(&graph, GRAPH_FOUND), index, lua_gettop(lua));
    }
    bool is_registered = *name == TERM_REGISTERED && *stance_name_term(name).end <= TERM_OR;
    bool fits = lua_type(lua, -1) == type_for(use) || (is_registered && use != NAME_OF_METATABLE);
    if (fits && lua_istable(lua, -1) && name[length - 1] == TERM_OWN_INDEX &&
        !stance_read_only_is(lua, -1)) {
        make_own_index(lua, lua_gettop(lua));
    }
    return close_graph(&graph, fits);
}

void stance_names_keep_orphan(lua_State *lua, int index, int name) {
    int top = lua_gettop(lua);
    push_part(lua, PAST);
    if (!stance_read_only_is(lua, index) && !lua_iscfunction(lua, index) &&
        push_home(lua, index) != LUA_TNIL) {
        put(lua, top + 1, index, top + 2);
    } else if (lua_iscfunction(lua, index)) {
        put(lua, top + 1, index, name);
    }
    LoadGraph graph = open_newest(lua);
    put(lua, graph_part(&graph, GRAPH_ORPHANS), name, index);
    lua_settop(lua, top);
}

bool stance_names_find_orphan(lua_State *lua, int index, NameUse use) {
    index = lua_absindex(lua, index);
    LoadGraph graph = open_newest(lua);
    lua_pushvalue(lua, index);
    return close_graph(&graph, lua_rawget(lua, graph_part(&graph, GRAPH_ORPHANS)) == type_for(use));
}

void stance_names_add_placeholder(lua_State *lua, int index, int name) {
    push_part(lua, PAST);
    put(lua, lua_gettop(lua), index, name);
    lua_pop(lua, 1);
}

void stance_names_plan_undo(lua_State *lua, int index, int overwrites) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    if (push_home(lua, index) == LUA_TTABLE) {
        LoadGraph graph = stance_graph_open(lua);
        uint32_t node = stance_graph_find(&graph, index);
        unsigned code = node ? graph_node(&graph, node)->flags & NODE_CODE : NODE_CODE;
        if (code == NODE_FUNCTION || !code) {
            stance_graph_plan_undo(&graph, node, current_look(lua), overwrites);
        }
    }
    lua_settop(lua, top);
}

void stance_names_open(lua_State *lua) {
    lua_createtable(lua, PART_COUNT, 0);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &NAMES);
    stance_graph_push_new(lua);
    set_part(lua, PLAYING);
    stance_names_end(lua, false);
    stance_raw_push_weak(lua);
    set_part(lua, PAST);
    lua_newtable(lua);
    set_part(lua, DECLARATIONS);
    stance_names_look_afresh(lua);
    runtime_of(lua)->push_name = push_name_for_order;
}

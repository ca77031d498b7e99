/* From a value to its name. */
#include <lauxlib.h>

#include "names/list_items.h"
#include "runtime/read_only.h"

enum { MAX_PATHS = 4, LONGEST_NAME = 1 << 14 };

/* Adds the paths of `name`, each with `step` after it. Returns how many there are now. */
static int add_paths(luaL_Buffer *out, int count, const char *name, const char *step) {
    static const char SEPARATOR[] = {TERM_OR, 0};
    for (; *name && count < MAX_PATHS; count++) {
        size_t length = strcspn(name, SEPARATOR);
        if (count) luaL_addchar(out, TERM_OR);
        luaL_addlstring(out, name, length);
        luaL_addstring(out, step);
        name += length + (name[length] != '\0');
    }
    return count;
}

/* Pushes the term that leads to a node from its parent, which is at `parent`. */
static bool push_step(LoadGraph *graph, uint32_t node, int parent) {
    lua_State *lua = graph->lua;
    int type = graph_push(graph, GRAPH_STEPS, node);
    if (type == LUA_TSTRING) return true;
    if (type == LUA_TNUMBER)
        return stance_list_items_push_term(graph, parent, lua_tointeger(lua, -1));
    /* The escapes double with each level of keys nested in a key's name, so limit the length. */
    if (!stance_graph_push_name(graph, lua_gettop(lua)) || lua_rawlen(lua, -1) > LONGEST_NAME) {
        return false;
    }
    stance_name_push_term(lua, TERM_NAMED_KEY, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    return true;
}

/* Leaves temporaries on the stack, beneath the name. */
static bool push_name_of_node(LoadGraph *graph, uint32_t node) {
    lua_State *lua = graph->lua;
    stance_graph_assign_first_paths(graph);
    if (!graph_node(graph, node)->rank) stance_graph_assign_paths(graph);
    bool has_root = graph_push(graph, GRAPH_ROOT_TERMS, node) != LUA_TNIL;
    const char *roots = has_root ? lua_tostring(lua, -1) : "";
    uint32_t parent = graph_node(graph, node)->parent;
    if (!parent) return has_root;

    graph_push(graph, GRAPH_VALUES, parent);
    int holder = lua_gettop(lua);
    if (has_root) {
        graph_push(graph, GRAPH_ROOT_TERMS, parent);
    } else if (!stance_graph_push_name(graph, holder)) {
        return false;
    }
    if (!push_step(graph, node, holder)) return false;
    const char *step = lua_tostring(lua, -1);
    luaL_Buffer name;
    luaL_buffinit(lua, &name);
    add_paths(&name, add_paths(&name, 0, roots, ""), lua_tostring(lua, holder + 1), step);
    luaL_pushresult(&name);
    return true;
}

static void push_name_of_part(LoadGraph *graph, int part) {
    lua_State *lua = graph->lua;
    int path = lua_gettop(lua) + 1;
    int holder = path + 1;
    stance_read_only_push_path(lua, part);
    stance_read_only_push_root(lua, part);
    lua_rawgeti(lua, path, 1);
    stance_name_push_term(lua, TERM_DATA_FILE, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    lua_remove(lua, -2);
    for (lua_Integer at = 2; lua_rawgeti(lua, path, at) != LUA_TNIL; at++) {
        int key = lua_gettop(lua);
        if (!lua_isinteger(lua, key) ||
            !stance_list_items_push_term(graph, holder, lua_tointeger(lua, key))) {
            stance_name_push_step(lua, key);
        }
        stance_read_only_push_contents(lua, holder);
        lua_pushvalue(lua, key);
        lua_rawget(lua, -2);
        lua_replace(lua, holder);
        lua_pop(lua, 1);
        lua_remove(lua, key);
        lua_concat(lua, 2);
    }
    lua_pop(lua, 1);
}

bool stance_graph_push_name(LoadGraph *graph, int index) {
    lua_State *lua = graph->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, graph_part(graph, GRAPH_NAMES)) != LUA_TNIL) return true;
    uint32_t node = stance_graph_find(graph, index);
    if (!node && stance_read_only_is(lua, index)) {
        push_name_of_part(graph, index);
    } else if (!node || !push_name_of_node(graph, node)) {
        lua_settop(lua, top);
        return false;
    }
    lua_copy(lua, -1, top + 1);
    lua_pushvalue(lua, index);
    lua_insert(lua, -2);
    lua_rawset(lua, graph_part(graph, GRAPH_NAMES));
    lua_settop(lua, top + 1);
    return true;
}

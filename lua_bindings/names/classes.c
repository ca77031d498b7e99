/* Distinguishes a class from a table that only refers to one, which stays data. */
#include "names/load_graph.h"

/* Whether the holder is the class of the metatable on top, and not a record that mentions one. */
static bool owns_metatable(const LoadGraph *graph, int holder, int key, const GraphNode *held) {
    lua_State *lua = graph->lua;
    if (held->holders == 1 && !(held->flags & (NODE_ROOT | NODE_UPVALUE))) return true;
    if (lua_type(lua, key) == LUA_TSTRING && strncmp(lua_tostring(lua, key), "__", 2) == 0) {
        return true;
    }
    lua_pushliteral(lua, "__index");
    lua_rawget(lua, -2);
    return lua_rawequal(lua, -1, holder);
}

/* NODE_CLASS, NODE_ENTRY or 0. */
static unsigned kind_of_holder(const LoadGraph *graph, uint32_t node) {
    lua_State *lua = graph->lua;
    int table = lua_gettop(lua) + 1;
    unsigned kind = 0;
    graph_push(graph, GRAPH_VALUES, node);
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
        const GraphNode *held = graph_node(graph, stance_graph_find(graph, -1));
        if (!(held->flags & NODE_METATABLE)) continue;
        kind |= owns_metatable(graph, table, table + 1, held) ? NODE_CLASS : NODE_ENTRY;
    }
    lua_pop(lua, 1);
    return kind;
}

/* Marks an entry, and everything inside it, as entries. The work list is linked through `via`. */
static void mark_entries(const LoadGraph *graph, uint32_t first) {
    lua_State *lua = graph->lua;
    graph_node(graph, first)->flags |= NODE_ENTRY;
    graph_node(graph, first)->via = 0;
    for (uint32_t next = first; next; lua_pop(lua, 1)) {
        graph_push(graph, GRAPH_VALUES, next);
        next = graph_node(graph, next)->via;
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            uint32_t number = stance_graph_find(graph, -1);
            GraphNode *held = graph_node(graph, number);
            if (!number || (held->flags & (NODE_ENTRY | NODE_CODE | NODE_CHART_ITEM))) continue;
            held->flags |= NODE_ENTRY;
            held->via = next;
            next = number;
        }
    }
}

void stance_graph_find_classes(const LoadGraph *graph, uint32_t first) {
    lua_State *lua = graph->lua;
    uint32_t count = graph->state->count;
    for (uint32_t number = first; number <= count; number++) {
        GraphNode *node = graph_node(graph, number);
        if (node->flags & (NODE_CODE | NODE_CHART_ITEM)) continue;
        node->flags |= (uint16_t)kind_of_holder(graph, number);
    }
    anchor_push(lua, ANCHOR_REGISTERED_NAMES);
    for (uint32_t number = first; number <= count; number++) {
        unsigned flags = graph_node(graph, number)->flags;
        if ((flags & NODE_ENTRY) && !(flags & NODE_CODE)) mark_entries(graph, number);
        if (!(flags & (NODE_METATABLE | NODE_CLASS)) || (flags & NODE_REGISTERED)) continue;
        graph_push(graph, GRAPH_VALUES, number);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
    lua_pop(lua, 1);
}

#include "names/load_graph.h"

#include <lauxlib.h>

#include "heapsort.h"
#include "runtime/read_only.h"

void stance_graph_push_new(lua_State *lua) {
    lua_createtable(lua, GRAPH_PARTS, 0);
    for (int part = 1; part <= GRAPH_PARTS; part++) {
        if (part == GRAPH_STATE) {
            *(GraphState *)lua_newuserdatauv(lua, sizeof(GraphState), 1) = (GraphState){0};
        } else {
            lua_newtable(lua);
        }
        lua_rawseti(lua, -2, part);
    }
}

LoadGraph stance_graph_open(lua_State *lua) {
    luaL_checkstack(lua, GRAPH_PARTS + 2 * LUA_MINSTACK, NULL);
    LoadGraph graph = {.lua = lua, .table = lua_gettop(lua)};
    for (int part = 1; part <= GRAPH_PARTS; part++) lua_rawgeti(lua, graph.table, part);
    graph.state = lua_touserdata(lua, graph_part(&graph, GRAPH_STATE));
    return graph;
}

uint32_t stance_graph_find(const LoadGraph *graph, int index) {
    lua_State *lua = graph->lua;
    if (lua_type(lua, index) < LUA_TTABLE) return 0;
    lua_pushvalue(lua, index);
    lua_rawget(lua, graph_part(graph, GRAPH_NUMBERS));
    uint32_t node = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return node;
}

bool stance_graph_push_original(const LoadGraph *graph, int index) {
    if (stance_read_only_push_contents(graph->lua, index)) return true;
    if (graph_push(graph, GRAPH_ORIGINALS, stance_graph_find(graph, index))) return true;
    lua_pop(graph->lua, 1);
    return false;
}

const char *stance_graph_push_upvalue(lua_State *lua, int function, int number) {
    const char *name = lua_getupvalue(lua, function, number);
    return name && (strcmp(name, "_ENV") == 0 || strcmp(name, SAFEPOINT_NAME) == 0) ? "" : name;
}

bool stance_graph_push_declarations(const LoadGraph *graph, int function, lua_Debug *info) {
    lua_State *lua = graph->lua;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", info);
    if (info->source[0] != '@') return false;
    if (lua_getfield(lua, graph_part(graph, GRAPH_DECLARATIONS), info->source + 1)) return true;
    lua_pop(lua, 1);
    return false;
}

static bool text_precedes(const void *context, const void *left, const void *right) {
    (void)context;
    return strcmp(*(const char *const *)left, *(const char *const *)right) < 0;
}

void stance_graph_push_sorted_keys(lua_State *lua, int table) {
    size_t count = stance_raw_count_keys(lua, table);
    lua_createtable(lua, (int)count, 0);
    const char **keys = lua_newuserdatauv(lua, count * sizeof *keys, 0);
    size_t at = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        keys[at++] = lua_tostring(lua, -2);
    }
    stance_heapsort((void *)keys, count, sizeof *keys, text_precedes, NULL);
    for (at = 0; at < count; at++) {
        lua_pushstring(lua, keys[at]);
        lua_rawseti(lua, -3, (lua_Integer)at + 1);
    }
    lua_pop(lua, 1);
}

lua_Integer stance_graph_count_items(lua_State *lua, int table) {
    lua_Integer count = 0;
    for (; lua_rawgeti(lua, table, count + 1) != LUA_TNIL; count++) lua_pop(lua, 1);
    lua_pop(lua, 1);
    return count;
}

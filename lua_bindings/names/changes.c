/* Compares values with their originals. A change within a table counts as a change of every table
 * that contains it, up to the nearest function, class or registered table, which always keeps its
 * name. */
#include "names/load_graph.h"
#include "names/overwrite.h"
#include "runtime/scalars.h"

/* A search through the tables within a node. Those reached are in the list on the stack. */
typedef struct ChangeSearch {
    LoadGraph *graph;
    int queue;
    lua_Integer count;
} ChangeSearch;

static bool table_differs(const LoadGraph *graph, uint32_t node, int table, int original) {
    lua_State *lua = graph->lua;
    unsigned flags = graph_node(graph, node)->flags;
    if ((flags & NODE_ENTRY) && (flags & NODE_PARTIAL)) return true; /* not fully recorded */
    graph_push(graph, GRAPH_METATABLES, node);
    if (!lua_getmetatable(lua, table)) lua_pushnil(lua);
    if (!lua_rawequal(lua, -1, -2)) return true;
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, original); lua_pop(lua, 2), count++) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, table);
        if (!stance_scalars_are_identical(lua, -1, -2)) return true;
    }
    return count != stance_raw_count_keys(lua, table);
}

/* The name of an upvalue that has been reassigned since loading, or NULL. */
static const char *assigned_upvalue(lua_State *lua, int function, int original) {
    const char *name;
    for (int i = 1; (name = stance_graph_push_upvalue(lua, function, i)) != NULL; i++) {
        lua_getfield(lua, original, name);
        if (*name && !stance_scalars_are_identical(lua, -1, -2)) return name;
        lua_pop(lua, 2);
    }
    return NULL;
}

static bool differs(const LoadGraph *graph, uint32_t node) {
    lua_State *lua = graph->lua;
    int value = lua_gettop(lua) + 1;
    bool is_table = graph_push(graph, GRAPH_VALUES, node) == LUA_TTABLE;
    bool found = graph_push(graph, GRAPH_ORIGINALS, node) != LUA_TNIL &&
                 (is_table ? table_differs(graph, node, value, value + 1)
                           : assigned_upvalue(lua, value, value + 1) != NULL);
    lua_settop(lua, value - 1);
    return found;
}

/* The node of the value at `index` if it is a table that is compared by content, or 0. */
static uint32_t inner_table(const LoadGraph *graph, int index) {
    uint32_t node = stance_graph_find(graph, index);
    return graph_node(graph, node)->flags & (NODE_CODE | NODE_CHART_ITEM) ? 0 : node;
}

/* The same for an upvalue, whose name and value are on top. Only a table that is private to the
 * closure counts, not one in a file's top-level local. */
static uint32_t private_table(const LoadGraph *graph, uint32_t closure) {
    lua_State *lua = graph->lua;
    uint32_t node = inner_table(graph, -1);
    const GraphNode *table = graph_node(graph, node);
    if (!node || table->holders || (table->flags & NODE_ROOT)) return 0;
    int top = lua_gettop(lua);
    lua_Debug info;
    graph_push(graph, GRAPH_VALUES, closure);
    bool is_of_file = stance_graph_push_declarations(graph, top + 1, &info) &&
                      stance_declarations_local(lua, top + 2, lua_tostring(lua, top - 1));
    lua_settop(lua, top);
    return is_of_file ? 0 : node;
}

static void visit_later(ChangeSearch *search, uint32_t node, uint32_t via) {
    LoadGraph *graph = search->graph;
    GraphNode *record = graph_node(graph, node);
    if (!node || record->visit == graph->state->visits) return;
    lua_pushinteger(graph->lua, node);
    lua_rawseti(graph->lua, search->queue, ++search->count);
    record->visit = graph->state->visits;
    record->via = via;
}

static void visit_children(ChangeSearch *search, uint32_t node) {
    LoadGraph *graph = search->graph;
    lua_State *lua = graph->lua;
    bool is_function = graph_node(graph, node)->flags & NODE_FUNCTION;
    if (graph_push(graph, GRAPH_ORIGINALS, node) != LUA_TNIL) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            visit_later(search, inner_table(graph, -2), node);
            visit_later(search, is_function ? private_table(graph, node) : inner_table(graph, -1),
                        node);
        }
    }
    lua_pop(lua, 1);
}

static ChangeSearch begin_search(LoadGraph *graph, uint32_t node) {
    lua_createtable(graph->lua, 4, 0);
    ChangeSearch search = {.graph = graph, .queue = lua_gettop(graph->lua)};
    graph->state->visits++;
    visit_later(&search, node, 0);
    return search;
}

static uint32_t queued(const ChangeSearch *search, lua_Integer at) {
    lua_rawgeti(search->graph->lua, search->queue, at);
    uint32_t node = (uint32_t)lua_tointeger(search->graph->lua, -1);
    lua_pop(search->graph->lua, 1);
    return node;
}

static void settle(const LoadGraph *graph, uint32_t node, uint32_t look, bool has_changed) {
    graph_node(graph, node)->checked = look;
    graph_node(graph, node)->has_changed = has_changed;
}

bool stance_graph_has_changed(LoadGraph *graph, uint32_t node, uint32_t look) {
    if (graph_node(graph, node)->checked == look) return graph_node(graph, node)->has_changed;
    ChangeSearch search = begin_search(graph, node);
    uint32_t changed = 0;
    for (lua_Integer at = 1; !changed && at <= search.count; at++) {
        uint32_t next = queued(&search, at);
        const GraphNode *record = graph_node(graph, next);
        if (record->checked == look ? record->has_changed : differs(graph, next)) {
            changed = next;
        } else if (record->checked != look) {
            visit_children(&search, next);
        }
    }
    for (lua_Integer at = 1; !changed && at <= search.count; at++) {
        settle(graph, queued(&search, at), look, false);
    }
    for (uint32_t holder = changed; holder; holder = graph_node(graph, holder)->via) {
        settle(graph, holder, look, true);
    }
    lua_pop(graph->lua, 1);
    return changed;
}

void stance_graph_push_changed_upvalue(LoadGraph *graph, uint32_t node, uint32_t look) {
    lua_State *lua = graph->lua;
    int function = lua_gettop(lua) + 1;
    graph_push(graph, GRAPH_VALUES, node);
    graph_push(graph, GRAPH_ORIGINALS, node);
    const char *name = assigned_upvalue(lua, function, function + 1);
    for (lua_pushnil(lua); !name && lua_next(lua, function + 1); lua_pop(lua, 1)) {
        uint32_t table = private_table(graph, node);
        if (table && stance_graph_has_changed(graph, table, look)) name = lua_tostring(lua, -2);
    }
    lua_settop(lua, function - 1);
    lua_pushstring(lua, name ? name : "?");
}

/* Nodes planned for undoing are marked as unchanged, so that nothing is planned twice. */
void stance_graph_plan_undo(LoadGraph *graph, uint32_t node, uint32_t look, int overwrites) {
    lua_State *lua = graph->lua;
    ChangeSearch search = begin_search(graph, node);
    for (lua_Integer at = 1; at <= search.count; at++) {
        uint32_t next = queued(&search, at);
        const GraphNode *record = graph_node(graph, next);
        if (record->checked == look && !record->has_changed) continue;
        if (differs(graph, next)) {
            graph_push(graph, GRAPH_VALUES, next);
            graph_push(graph, GRAPH_ORIGINALS, next);
            graph_push(graph, GRAPH_METATABLES, next);
            stance_overwrite_plan(lua, overwrites, search.queue + 1);
            lua_pop(lua, 1);
        }
        settle(graph, next, look, false);
        visit_children(&search, next);
    }
    lua_pop(lua, 1);
}

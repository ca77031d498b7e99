/* Fills the graph when loading ends. */
#include <lauxlib.h>

#include "names/load_graph.h"
#include "runtime/read_only.h"

/* Plain data with more values than this, such as a level, is left out unless it is registered. It
 * contains nothing that needs a name, and copying it would double its memory use. */
enum { LARGEST_PLAIN_RECORDED = 256, DEEPEST_PLAIN = 12, NOT_PLAIN = -1 };

typedef struct GraphFiller {
    LoadGraph *graph;
    lua_State *lua;
    int weights; /* on the stack: a cache of the results of weigh() */
    bool is_in_registered;
} GraphFiller;

static bool is_metamethod(lua_State *lua, int key) {
    static const char EVENTS[] =
        " add band bnot bor bxor call close concat div eq idiv index le len "
        "lt metatable mod mode mul name newindex pairs pow shl shr sub "
        "tostring unm ";
    size_t length = 0;
    const char *text = lua_type(lua, key) == LUA_TSTRING ? lua_tolstring(lua, key, &length) : "";
    if (length < 4 || text[0] != '_' || text[1] != '_' || strlen(text) != length) return false;
    for (const char *at = EVENTS; (at = strstr(at + 1, text + 2)) != NULL;) {
        if (at[-1] == ' ' && at[length - 2] == ' ') return true;
    }
    return false;
}

/* How many values a table holds in all, up to just past the limit, or NOT_PLAIN. */
static lua_Integer weigh(const GraphFiller *filler, int table, int depth) {
    lua_State *lua = filler->lua;
    if (stance_read_only_is(lua, table)) return 0;
    if (depth == DEEPEST_PLAIN) return NOT_PLAIN;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    const void *address = lua_topointer(lua, table);
    bool is_known = lua_rawgetp(lua, filler->weights, address) != LUA_TNIL;
    lua_Integer weight = is_known                       ? lua_tointeger(lua, -1)
                         : lua_getmetatable(lua, table) ? NOT_PLAIN
                                                        : 0;
    bool is_flat = true;
    lua_settop(lua, top);
    for (lua_pushnil(lua); !is_known && weight >= 0 && lua_next(lua, table); lua_pop(lua, 1)) {
        lua_Integer inner = 0;
        if (lua_type(lua, -1) > LUA_TTABLE || lua_type(lua, -2) >= LUA_TTABLE ||
            is_metamethod(lua, -2)) {
            inner = NOT_PLAIN;
        } else if (lua_istable(lua, -1)) {
            is_flat = false;
            inner = weigh(filler, top + 2, depth + 1);
        }
        weight = inner < 0 ? inner : weight > LARGEST_PLAIN_RECORDED ? weight : weight + inner + 1;
    }
    lua_settop(lua, top);
    if (!is_known && (!is_flat || weight > DEEPEST_PLAIN)) {
        lua_pushinteger(lua, weight);
        lua_rawsetp(lua, filler->weights, address);
    }
    return weight;
}

static void make_room_for_node(LoadGraph *graph) {
    GraphState *state = graph->state;
    if (state->count + 1 < state->capacity) return;
    uint32_t capacity = state->capacity ? 2 * state->capacity : 512;
    GraphNode *nodes = lua_newuserdatauv(graph->lua, capacity * sizeof *nodes, 0);
    memset(nodes, 0, capacity * sizeof *nodes);
    if (state->nodes) memcpy(nodes, state->nodes, state->capacity * sizeof *nodes);
    lua_setiuservalue(graph->lua, graph_part(graph, GRAPH_STATE), 1);
    state->nodes = nodes;
    state->capacity = capacity;
}

static void set_number(LoadGraph *graph, int index, uint32_t node) {
    lua_pushvalue(graph->lua, index);
    lua_pushinteger(graph->lua, node);
    lua_rawset(graph->lua, graph_part(graph, GRAPH_NUMBERS));
}

/* The node of the value at `index`, which is added if need be, or 0. `holder` may be 0. */
static uint32_t reach(const GraphFiller *filler, int index, uint32_t holder, unsigned flags) {
    lua_State *lua = filler->lua;
    LoadGraph *graph = filler->graph;
    int type = lua_type(lua, index);
    if (type < LUA_TTABLE || type > LUA_TUSERDATA) return 0;
    lua_pushvalue(lua, index);
    bool is_new = lua_rawget(lua, graph_part(graph, GRAPH_NUMBERS)) == LUA_TNIL;
    uint32_t node = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (is_new && type == LUA_TTABLE && !(flags & NODE_REGISTERED)) {
        if (stance_read_only_is(lua, index)) return 0;
        if (!filler->is_in_registered && !(flags & (NODE_METATABLE | NODE_CHART_BODY)) &&
            weigh(filler, index, 0) > LARGEST_PLAIN_RECORDED) {
            if (holder) graph_node(graph, holder)->flags |= NODE_PARTIAL;
            return 0;
        }
    }
    if (is_new || (!node && (flags & NODE_REGISTERED))) {
        make_room_for_node(graph);
        node = graph->state->count + 1;
        lua_pushvalue(lua, index);
        lua_rawseti(lua, graph_part(graph, GRAPH_VALUES), node);
        set_number(graph, index, node);
        graph->state->count = node;
        flags |= type == LUA_TFUNCTION      ? NODE_FUNCTION
                 : type == LUA_TUSERDATA    ? NODE_CHART_ITEM
                 : filler->is_in_registered ? NODE_ENTRY
                                            : 0;
    }
    if (!is_new || type != LUA_TTABLE) flags &= ~(unsigned)NODE_CHART_BODY;
    if (node) graph_node(graph, node)->flags |= (uint16_t)flags;
    return node;
}

/* ---- Originals ------------------------------------------------------------------------------ */

static void record_table(const GraphFiller *filler, uint32_t node, int table) {
    lua_State *lua = filler->lua;
    LoadGraph *graph = filler->graph;
    if (graph_node(graph, node)->flags & NODE_CHART_BODY) {
        lua_pushvalue(lua, table);
    } else {
        size_t count = stance_raw_count_keys(lua, table);
        size_t listed = lua_rawlen(lua, table) <= count ? lua_rawlen(lua, table) : 0;
        lua_createtable(lua, (int)listed, (int)(count - listed));
        stance_raw_copy_fields(lua, table);
    }
    int key = table + 2;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (is_metamethod(lua, key)) graph_node(graph, node)->flags |= NODE_METATABLE;
        reach(filler, key, node, 0);
        uint32_t held = reach(filler, key + 1, node, 0);
        if (held && held != node && graph_node(graph, held)->holders < 2) {
            graph_node(graph, held)->holders++;
        }
    }
    lua_rawseti(lua, graph_part(graph, GRAPH_ORIGINALS), node);
    if (stance_read_only_is(lua, table) || !lua_getmetatable(lua, table)) return;
    reach(filler, table + 1, node, NODE_METATABLE);
    lua_rawseti(lua, graph_part(graph, GRAPH_METATABLES), node);
}

static void record_upvalues(const GraphFiller *filler, uint32_t node, int function) {
    lua_State *lua = filler->lua;
    lua_pushnil(lua);
    const char *name;
    for (int i = 1; (name = stance_graph_push_upvalue(lua, function, i)) != NULL; i++) {
        if (!*name) {
            lua_pop(lua, 1);
            continue;
        }
        if (lua_isnil(lua, function + 1)) {
            lua_newtable(lua);
            lua_replace(lua, function + 1);
        }
        reach(filler, function + 2, 0, NODE_UPVALUE);
        lua_setfield(lua, function + 1, name);
    }
    lua_rawseti(lua, graph_part(filler->graph, GRAPH_ORIGINALS), node);
}

static void record_user_values(const GraphFiller *filler, uint32_t node, int item) {
    lua_State *lua = filler->lua;
    lua_createtable(lua, 2, 0);
    for (int i = 1; lua_getiuservalue(lua, item, i) != LUA_TNONE; i++) {
        reach(filler, item + 2, 0, NODE_CHART_BODY);
        lua_rawseti(lua, item + 1, i);
    }
    lua_pop(lua, 1);
    lua_rawseti(lua, graph_part(filler->graph, GRAPH_ORIGINALS), node);
}

/* Records the nodes after `done`: only the tables if `tables` is set, else only the others. Returns
 * the last node. */
static uint32_t record_after(const GraphFiller *filler, uint32_t done, bool tables) {
    lua_State *lua = filler->lua;
    int value = lua_gettop(lua) + 1;
    for (; done < filler->graph->state->count; lua_settop(lua, value - 1)) {
        int type = graph_push(filler->graph, GRAPH_VALUES, ++done);
        if (tables != (type == LUA_TTABLE)) continue;
        if (type == LUA_TTABLE) record_table(filler, done, value);
        if (type == LUA_TFUNCTION) record_upvalues(filler, done, value);
        if (type == LUA_TUSERDATA) record_user_values(filler, done, value);
    }
    return done;
}

/* ---- Roots ---------------------------------------------------------------------------------- */

/* The root's text is on top, and is popped. */
static void add_root(const GraphFiller *filler, TermKind kind, int value) {
    lua_State *lua = filler->lua;
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    stance_name_push_term(lua, kind, text, length);
    lua_pushvalue(lua, value);
    lua_rawset(lua, graph_part(filler->graph, GRAPH_ROOTS));
    lua_pop(lua, 1);
}

static void add_registered(const GraphFiller *filler) {
    lua_State *lua = filler->lua;
    anchor_push(lua, ANCHOR_REGISTERED);
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, key - 1); lua_pop(lua, 1)) {
        lua_pushvalue(lua, key);
        add_root(filler, TERM_REGISTERED, key + 1);
        reach(filler, key + 1, 0, NODE_REGISTERED);
    }
    lua_pop(lua, 1);
}

/* Global tables, such as `math` and `storage`, are the host's. Only their functions get names. */
static void add_globals(const GraphFiller *filler, const char *library) {
    lua_State *lua = filler->lua;
    int key = lua_gettop(lua) + 1;
    set_number(filler->graph, key - 1, 0);
    for (lua_pushnil(lua); lua_next(lua, key - 1); lua_settop(lua, key)) {
        if (lua_type(lua, key) != LUA_TSTRING) continue;
        const char *name = lua_tostring(lua, key);
        if (lua_isfunction(lua, key + 1)) {
            lua_pushfstring(lua, "%s%s%s", library ? library : "", library ? "." : "", name);
            add_root(filler, TERM_GLOBAL, key + 1);
        } else if (!library && lua_istable(lua, key + 1)) {
            add_globals(filler, name);
        }
    }
    lua_pop(lua, !library);
}

static void add_library_globals(const GraphFiller *filler, const char *late_path) {
    lua_State *lua = filler->lua;
    LoadGraph *graph = filler->graph;
    int globals = graph_part(graph, GRAPH_LIBRARY_GLOBALS);
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, globals); lua_settop(lua, key)) {
        if (lua_type(lua, key) != LUA_TSTRING || lua_type(lua, key + 1) < LUA_TTABLE) continue;
        if (late_path && stance_graph_find(graph, key + 1)) continue;
        /* Include the library's path, so that restoring a save knows which library to run. */
        lua_pushfstring(lua, "%s%s%s", late_path ? late_path : "", late_path ? " " : "",
                        lua_tostring(lua, key));
        add_root(filler, late_path ? TERM_DECLARED : TERM_LIBRARY_GLOBAL, key + 1);
    }
}

void stance_graph_record(LoadGraph *graph, const char *late_path) {
    lua_State *lua = graph->lua;
    lua_newtable(lua);
    GraphFiller filler = {.graph = graph, .lua = lua, .weights = lua_gettop(lua)};
    uint32_t before = graph->state->count;
    uint32_t tables_done = before;
    make_room_for_node(graph);
    if (!late_path) {
        anchor_push(lua, ANCHOR_GLOBALS);
        add_globals(&filler, NULL);
        set_number(graph, graph_part(graph, GRAPH_LIBRARY_GLOBALS), 0);
        stance_values_push_world(lua);
        set_number(graph, lua_gettop(lua), 0);
        filler.is_in_registered = true;
        add_registered(&filler);
        tables_done = record_after(&filler, before, true);
        filler.is_in_registered = false;
    }
    add_library_globals(&filler, late_path);
    lua_settop(lua, filler.weights);
    for (lua_pushnil(lua); lua_next(lua, graph_part(graph, GRAPH_ROOTS)); lua_pop(lua, 1)) {
        reach(&filler, filler.weights + 2, 0, NODE_ROOT);
    }
    for (uint32_t done = before; done < graph->state->count;) {
        done = record_after(&filler, done, false);
        tables_done = record_after(&filler, tables_done, true);
    }
    stance_graph_find_classes(graph, before + 1);
    lua_pop(lua, 1);
    graph->state->is_recorded = true;
}

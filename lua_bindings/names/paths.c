/* Gives each node a root or a parent. A path should outlast edits, so the steps that are least
 * likely to change are tried first. Every choice is made in a fixed order. */
#include <lauxlib.h>

#include "names/load_graph.h"

enum { DEEPEST_PATH = 64, MAX_ROOTS_EACH = 2 };

/* From the most stable across edits to the least. A callback's position in its chart changes with
 * most edits. */
typedef enum Tier {
    TIER_FIELDS,
    TIER_ITEMS,
    TIER_ALIASES, /* locals that only give another name to something */
    TIER_UPVALUES,
    TIER_CHARTS,
    TIER_NAMED_KEYS,
    TIER_COUNT
} Tier;

typedef struct PathSearch {
    LoadGraph *graph;
    lua_State *lua;
    uint32_t first;  /* the nodes before it were done by an earlier search */
    uint32_t *queue; /* the nodes that have a path, in order of rank */
    uint32_t count, done[TIER_COUNT];
    int aliases; /* on the stack: the set of their terms */
    bool has_aliases;
} PathSearch;

/* ---- Roots ---------------------------------------------------------------------------------- */

/* Notes that the file declares the value at `index` under `name`. */
static void claim(const PathSearch *search, const char *path, const char *name, int index,
                  LocalKind kind) {
    lua_State *lua = search->lua;
    int roots = graph_part(search->graph, GRAPH_ROOTS);
    int top = lua_gettop(lua);
    const char *text = lua_pushfstring(lua, "%s %s", path, name);
    stance_name_push_term(lua, TERM_DECLARED, text, strlen(text));
    lua_pushvalue(lua, top + 2);
    bool is_free = lua_rawget(lua, roots) == LUA_TNIL;
    uint32_t owner = stance_graph_find(search->graph, -1);
    if (is_free || (owner >= search->first && !lua_rawequal(lua, -1, index))) {
        lua_pushvalue(lua, top + 2);
        lua_pushboolean(lua, false);
        if (is_free) lua_copy(lua, index, -1);
        lua_rawset(lua, roots);
    }
    if (kind == LOCAL_ALIAS) {
        lua_pushvalue(lua, top + 2);
        lua_pushboolean(lua, true);
        lua_rawset(lua, search->aliases);
    }
    lua_settop(lua, top);
}

static void claim_declared(const PathSearch *search, uint32_t node) {
    lua_State *lua = search->lua;
    int function = lua_gettop(lua) + 1;
    int declarations = function + 1;
    lua_Debug info;
    graph_push(search->graph, GRAPH_VALUES, node);
    if (stance_graph_push_declarations(search->graph, function, &info)) {
        const char *name = stance_declarations_function(lua, declarations, info.linedefined);
        if (name) claim(search, info.source + 1, name, function, LOCAL_OWN);
        bool has_upvalues = graph_push(search->graph, GRAPH_ORIGINALS, node) != LUA_TNIL;
        for (lua_pushnil(lua); has_upvalues && lua_next(lua, declarations + 1); lua_pop(lua, 1)) {
            if (!stance_graph_find(search->graph, -1)) continue;
            name = lua_tostring(lua, -2);
            LocalKind kind = stance_declarations_local(lua, declarations, name);
            if (kind) claim(search, info.source + 1, name, lua_gettop(lua), kind);
        }
    }
    lua_settop(lua, function - 1);
}

static void enqueue(PathSearch *search, uint32_t node) {
    search->queue[search->count++] = node;
    graph_node(search->graph, node)->rank = search->first + search->count;
}

static size_t count_paths(const char *name) {
    size_t count = 1;
    for (; (name = strchr(name, TERM_OR)) != NULL; name++) count++;
    return count;
}

/* The root's term is on top, and is popped. */
static void give_root(const PathSearch *search, uint32_t node) {
    lua_State *lua = search->lua;
    if (graph_push(search->graph, GRAPH_ROOT_TERMS, node) == LUA_TNIL) {
        lua_pop(lua, 1);
    } else {
        const char *earlier = lua_tostring(lua, -1);
        bool is_alike =
            (*earlier == TERM_REGISTERED) == (*lua_tostring(lua, -2) == TERM_REGISTERED);
        if (is_alike && count_paths(earlier) < MAX_ROOTS_EACH) {
            lua_pushfstring(lua, "%s%c%s", earlier, TERM_OR, lua_tostring(lua, -2));
            lua_replace(lua, -2);
        }
        lua_replace(lua, -2);
    }
    lua_rawseti(lua, graph_part(search->graph, GRAPH_ROOT_TERMS), node);
}

/* Pushes the sorted terms of the roots, and returns how many there are. */
static lua_Integer push_root_terms(const PathSearch *search, int set) {
    stance_graph_push_sorted_keys(search->lua, set);
    return (lua_Integer)lua_rawlen(search->lua, -1);
}

/* The node of the root whose term is item `at` of the list on top, or 0. It pushes the term. */
static uint32_t push_root_term(const PathSearch *search, lua_Integer at) {
    lua_State *lua = search->lua;
    lua_rawgeti(lua, -1, at);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, graph_part(search->graph, GRAPH_ROOTS));
    uint32_t node = stance_graph_find(search->graph, -1);
    lua_pop(lua, 1);
    return node >= search->first ? node : 0;
}

/* ---- Steps ---------------------------------------------------------------------------------- */

static bool has_root(const LoadGraph *graph, uint32_t node) {
    bool found = graph_push(graph, GRAPH_ROOT_TERMS, node) != LUA_TNIL;
    lua_pop(graph->lua, 1);
    return found;
}

/* A node with a root also gets a path of one step from another rooted node, in case its own root is
 * renamed. */
static bool wants_parent(const PathSearch *search, uint32_t parent, uint32_t child, Tier tier) {
    const LoadGraph *graph = search->graph;
    const GraphNode *node = graph_node(graph, child);
    if (child < search->first || child == parent || node->parent) return false;
    if (!has_root(graph, child)) return graph_node(graph, parent)->depth < DEEPEST_PATH;
    return tier == TIER_FIELDS && !(node->flags & NODE_REGISTERED) && has_root(graph, parent);
}

/* The step is on top, and is popped. */
static void adopt(PathSearch *search, uint32_t parent, uint32_t child) {
    GraphNode *node = graph_node(search->graph, child);
    lua_rawseti(search->lua, graph_part(search->graph, GRAPH_STEPS), child);
    node->parent = parent;
    if (has_root(search->graph, child)) return;
    node->depth = (uint8_t)(graph_node(search->graph, parent)->depth + 1);
    enqueue(search, child);
}

static void adopt_items(PathSearch *search, uint32_t parent, int original) {
    lua_State *lua = search->lua;
    for (lua_Integer at = 1; lua_rawgeti(lua, original, at) != LUA_TNIL; at++) {
        uint32_t child = stance_graph_find(search->graph, -1);
        lua_pop(lua, 1);
        if (!wants_parent(search, parent, child, TIER_ITEMS)) continue;
        lua_pushinteger(lua, at);
        adopt(search, parent, child);
    }
}

/* Pushes the text that orders the key at `key` among those of its tier, or returns false. */
static bool push_step(const PathSearch *search, int key, Tier tier, lua_Integer items) {
    lua_State *lua = search->lua;
    if (tier == TIER_UPVALUES) {
        stance_name_push_term(lua, TERM_UPVALUE, lua_tostring(lua, key), lua_rawlen(lua, key));
        return true;
    }
    if (tier == TIER_NAMED_KEYS) {
        uint32_t rank = graph_node(search->graph, stance_graph_find(search->graph, key))->rank;
        if (rank) lua_pushfstring(lua, "%I", (LUAI_UACINT)rank);
        return rank;
    }
    lua_Integer index = lua_isinteger(lua, key) ? lua_tointeger(lua, key) : 0;
    return (index < 1 || index > items) && stance_name_push_step(lua, key);
}

static void adopt_by_keys(PathSearch *search, uint32_t parent, int original, Tier tier) {
    lua_State *lua = search->lua;
    lua_Integer items = tier == TIER_FIELDS ? stance_graph_count_items(lua, original) : 0;
    lua_pushnil(lua);
    int keys = lua_gettop(lua); /* by step */
    for (lua_pushnil(lua); lua_next(lua, original); lua_settop(lua, keys + 1)) {
        if (!wants_parent(search, parent, stance_graph_find(search->graph, -1), tier)) continue;
        if (!push_step(search, keys + 1, tier, items)) continue;
        if (lua_isnil(lua, keys)) {
            lua_newtable(lua);
            lua_replace(lua, keys);
        }
        lua_pushvalue(lua, keys + 1);
        lua_rawset(lua, keys);
    }
    if (lua_isnil(lua, keys)) return;
    stance_graph_push_sorted_keys(lua, keys);
    for (lua_Integer at = 1; lua_rawgeti(lua, keys + 1, at); at++, lua_settop(lua, keys + 1)) {
        lua_pushvalue(lua, -1);
        lua_rawget(lua, keys);
        if (tier == TIER_NAMED_KEYS) lua_copy(lua, -1, -2);
        lua_rawget(lua, original);
        uint32_t child = stance_graph_find(search->graph, -1);
        lua_pop(lua, 1);
        if (wants_parent(search, parent, child, tier)) adopt(search, parent, child);
    }
}

static void adopt_children(PathSearch *search, uint32_t parent, Tier tier) {
    lua_State *lua = search->lua;
    unsigned flags = graph_node(search->graph, parent)->flags;
    bool has_tier = flags & NODE_FUNCTION     ? tier == TIER_UPVALUES
                    : flags & NODE_CHART_ITEM ? tier == TIER_CHARTS
                                              : tier <= TIER_ITEMS || tier == TIER_NAMED_KEYS;
    int original = lua_gettop(lua) + 1;
    if (has_tier && graph_push(search->graph, GRAPH_ORIGINALS, parent) != LUA_TNIL) {
        if (tier == TIER_ITEMS) {
            adopt_items(search, parent, original);
        } else {
            adopt_by_keys(search, parent, original, tier);
        }
    }
    if (tier == TIER_FIELDS && graph_push(search->graph, GRAPH_METATABLES, parent) != LUA_TNIL) {
        uint32_t child = stance_graph_find(search->graph, -1);
        stance_name_push_term(lua, TERM_METATABLE, "", 0);
        if (wants_parent(search, parent, child, tier)) adopt(search, parent, child);
    }
    lua_settop(lua, original - 1);
}

/* ---- The search ----------------------------------------------------------------------------- */

static void root_aliases(PathSearch *search) {
    lua_Integer count = push_root_terms(search, search->aliases);
    for (lua_Integer at = 1; at <= count; at++) {
        uint32_t node = push_root_term(search, at);
        if (!node || graph_node(search->graph, node)->rank) {
            lua_pop(search->lua, 1);
            continue;
        }
        give_root(search, node);
        enqueue(search, node);
    }
    lua_pop(search->lua, 1);
    search->has_aliases = true;
}

/* Follows every step up to tier `last`, always trying the most stable tier first. */
static void spread(PathSearch *search, Tier last) {
    for (Tier tier = TIER_FIELDS; tier <= last;) {
        if (tier == TIER_ALIASES ? search->has_aliases : search->done[tier] == search->count) {
            tier++;
            continue;
        }
        if (tier == TIER_ALIASES) {
            root_aliases(search);
        } else {
            adopt_children(search, search->queue[search->done[tier]++], tier);
        }
        tier = TIER_FIELDS;
    }
}

/* The sorted terms are on top. An entry is named by its path, even if a local holds it too. */
static void give_own_roots(const PathSearch *search, lua_Integer count, bool to_entries) {
    lua_State *lua = search->lua;
    for (lua_Integer at = 1; at <= count; at++) {
        uint32_t number = push_root_term(search, at);
        const GraphNode *node = graph_node(search->graph, number);
        bool is_entry = (node->flags & NODE_ENTRY) && !(node->flags & NODE_CODE);
        lua_pushvalue(lua, -1);
        bool is_alias = lua_rawget(lua, search->aliases) != LUA_TNIL;
        lua_pop(lua, 1);
        if (number && !is_alias && is_entry == to_entries && !node->rank) {
            give_root(search, number);
        } else {
            lua_pop(lua, 1);
        }
    }
}

static void enqueue_roots(PathSearch *search, lua_Integer count, bool only_registered) {
    for (lua_Integer at = 1; at <= count; at++) {
        uint32_t number = push_root_term(search, at);
        const GraphNode *node = graph_node(search->graph, number);
        lua_pop(search->lua, 1);
        if (!number || node->rank || !has_root(search->graph, number)) continue;
        if (!only_registered || (node->flags & NODE_REGISTERED)) enqueue(search, number);
    }
}

static void search_up_to(LoadGraph *graph, Tier last) {
    lua_State *lua = graph->lua;
    GraphState *state = graph->state;
    state->has_first_paths = false;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    PathSearch search = {.graph = graph, .lua = lua, .first = state->with_paths + 1};
    search.queue = lua_newuserdatauv(lua, (state->count - state->with_paths) * sizeof(uint32_t), 0);
    lua_newtable(lua);
    search.aliases = lua_gettop(lua);
    for (uint32_t number = search.first; number <= state->count; number++) {
        GraphNode *node = graph_node(graph, number);
        node->parent = node->rank = node->depth = 0; /* there may have been an earlier search */
        lua_pushnil(lua);
        lua_rawseti(lua, graph_part(graph, GRAPH_ROOT_TERMS), number);
        if (node->flags & NODE_FUNCTION) claim_declared(&search, number);
    }
    lua_Integer count = push_root_terms(&search, graph_part(graph, GRAPH_ROOTS));
    give_own_roots(&search, count, false);
    enqueue_roots(&search, count, true);
    spread(&search, TIER_ITEMS);
    give_own_roots(&search, count, true);
    enqueue_roots(&search, count, false);
    spread(&search, last);
    lua_settop(lua, top);
}

void stance_graph_assign_paths(LoadGraph *graph) {
    if (graph->state->with_paths == graph->state->count) return;
    search_up_to(graph, TIER_NAMED_KEYS);
    graph->state->with_paths = graph->state->count;
}

/* The full search starts with the same steps, so it will not change these paths. */
void stance_graph_assign_first_paths(LoadGraph *graph) {
    if (graph->state->has_first_paths || graph->state->with_paths == graph->state->count) return;
    search_up_to(graph, TIER_UPVALUES);
    graph->state->has_first_paths = true;
}

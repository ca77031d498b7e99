#include "names/list_items.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>

#include "hash.h"
#include "runtime/read_only.h"
#include "runtime/scalars.h"

enum { KEY_CONTENT, KEY_ID, KEY_NAME, KEYS_EACH, KEY_DIGITS = 16, AMBIGUOUS = -1 };

/* Cached for each list that has been queried. Its user value maps each key to an index. */
typedef struct ItemKeys {
    lua_Integer count;
    uint64_t keys[][KEYS_EACH]; /* 0 for none */
} ItemKeys;

/* ---- Content -------------------------------------------------------------------------------- */

/* LDtk calls an id `iid`, and Aseprite calls a frame's name `filename`. */
static int push_label(lua_State *lua, int which) {
    int type = lua_getfield(lua, -1, which == KEY_ID ? "id" : "name");
    if (type != LUA_TNIL) return type;
    lua_pop(lua, 1);
    return lua_getfield(lua, -1, which == KEY_ID ? "iid" : "filename");
}

/* A hash of the `id` or the `name` of the value at `index`, or 0. A state's name counts as its
 * id. */
static uint64_t hash_label(const LoadGraph *graph, int index, int which) {
    lua_State *lua = graph->lua;
    if (lua_isfunction(lua, index) || !stance_graph_push_original(graph, index)) return 0;
    int type =
        lua_istable(lua, index) ? push_label(lua, which) : lua_rawgeti(lua, -1, which == KEY_ID);
    bool has_one = type == LUA_TSTRING || type == LUA_TNUMBER;
    uint64_t hash = has_one ? hash_number(stance_scalars_hash(lua, -1), (uint64_t)which) : 0;
    lua_pop(lua, 2);
    return hash;
}

/* A value that belongs elsewhere is hashed by its path, so that editing it does not change this
 * hash. */
static uint64_t hash_place(const LoadGraph *graph, uint32_t node) {
    lua_State *lua = graph->lua;
    int top = lua_gettop(lua);
    uint64_t hash = HASH_START;
    for (; node; node = graph_node(graph, node)->parent, lua_settop(lua, top)) {
        if (graph_push(graph, GRAPH_ROOT_TERMS, node) != LUA_TNIL) {
            Term root = stance_name_term(lua_tostring(lua, -1));
            hash = hash_bytes(hash, root.start, (size_t)(root.end - root.start));
            break;
        }
        if (!graph_node(graph, node)->parent) break;
        bool is_term = graph_push(graph, GRAPH_STEPS, node) == LUA_TSTRING;
        graph_push(graph, GRAPH_VALUES, node);
        hash = hash_number(hash, is_term ? stance_scalars_hash(lua, top + 2)
                                         : hash_label(graph, top + 3, KEY_ID) +
                                               hash_label(graph, top + 3, KEY_NAME));
    }
    lua_settop(lua, top);
    return hash;
}

static uint64_t hash_code(const LoadGraph *graph, int function) {
    lua_Debug info;
    if (!stance_graph_push_declarations(graph, function, &info)) return 0;
    uint64_t hash = stance_declarations_hash(graph->lua, lua_gettop(graph->lua), info.linedefined);
    lua_pop(graph->lua, 1);
    return hash;
}

static uint64_t hash_value(LoadGraph *graph, int index, uint32_t holder);

/* The sum is the same in any order. Paths are of limited depth, and so is this recursion. */
static uint64_t hash_content(LoadGraph *graph, uint32_t node) {
    lua_State *lua = graph->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    GraphNode *record = graph_node(graph, node);
    if (record->visit == graph->state->visits) return record->hash;
    int value = lua_gettop(lua) + 1;
    uint64_t sum =
        graph_push(graph, GRAPH_VALUES, node) == LUA_TFUNCTION ? hash_code(graph, value) : 0;
    bool has_fields = graph_push(graph, GRAPH_ORIGINALS, node) != LUA_TNIL;
    for (lua_pushnil(lua); has_fields && lua_next(lua, value + 1); lua_pop(lua, 1)) {
        uint64_t key = hash_value(graph, value + 2, 0);
        sum += hash_number(hash_number(key, 0), hash_value(graph, value + 3, node));
    }
    lua_settop(lua, value - 1);
    record->visit = graph->state->visits;
    record->hash = hash_number(HASH_START, sum);
    return record->hash;
}

static uint64_t hash_value(LoadGraph *graph, int index, uint32_t holder) {
    lua_State *lua = graph->lua;
    uint32_t node = stance_graph_find(graph, index);
    if (!node) {
        return stance_read_only_is(lua, index) ? stance_read_only_hash(lua, index)
                                               : stance_scalars_hash(lua, index);
    }
    const GraphNode *record = graph_node(graph, node);
    if (!record->rank) stance_graph_assign_paths(graph);
    bool is_inside = holder && record->parent == holder && record->depth;
    return is_inside ? hash_content(graph, node) : hash_place(graph, node);
}

/* ---- Keys ----------------------------------------------------------------------------------- */

static lua_Integer look_up(lua_State *lua, int map, uint64_t key) {
    lua_rawgeti(lua, map, (lua_Integer)key);
    lua_Integer found = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return found;
}

static void put(lua_State *lua, int map, uint64_t key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_rawseti(lua, map, (lua_Integer)key);
}

/* The item is on top. Under the plain content hash, the map also counts the items with that
 * content, as a negative number. */
static void add_keys(LoadGraph *graph, int map, lua_Integer index, uint64_t *keys) {
    lua_State *lua = graph->lua;
    int item = lua_gettop(lua);
    uint32_t node = stance_graph_find(graph, item);
    uint64_t content = node ? hash_content(graph, node) : stance_read_only_hash(lua, item);
    lua_Integer equals = -look_up(lua, map, content);
    put(lua, map, content, -equals - 1);
    keys[KEY_CONTENT] = hash_number(content, (uint64_t)equals + 1);
    keys[KEY_ID] = hash_label(graph, item, KEY_ID);
    keys[KEY_NAME] = hash_label(graph, item, KEY_NAME);
    for (int i = 0; i < KEYS_EACH; i++) {
        if (keys[i]) put(lua, map, keys[i], look_up(lua, map, keys[i]) ? AMBIGUOUS : index);
    }
}

static void push_new_keys(LoadGraph *graph, int list) {
    lua_State *lua = graph->lua;
    int items = lua_gettop(lua) + 1;
    if (!stance_graph_push_original(graph, list)) lua_newtable(lua);
    lua_Integer count = stance_graph_count_items(lua, items);
    size_t size = sizeof(ItemKeys) + (size_t)count * sizeof(uint64_t[KEYS_EACH]);
    ItemKeys *keys = memset(lua_newuserdatauv(lua, size, 1), 0, size);
    keys->count = count;
    lua_createtable(lua, 0, count < INT_MAX / KEYS_EACH ? (int)count * KEYS_EACH : 0);
    graph->state->visits++;
    for (lua_Integer at = 1; at <= count; at++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, items, at);
        if (!stance_graph_find(graph, -1) && !stance_read_only_is(lua, -1)) continue;
        add_keys(graph, items + 2, at, keys->keys[at - 1]);
    }
    lua_setiuservalue(lua, items + 1, 1);
    lua_remove(lua, items);
}

/* Pushes the map. */
static const ItemKeys *push_keys(LoadGraph *graph, int list) {
    lua_State *lua = graph->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushvalue(lua, list);
    if (lua_rawget(lua, graph_part(graph, GRAPH_LISTS)) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new_keys(graph, list);
        lua_pushvalue(lua, list);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, graph_part(graph, GRAPH_LISTS));
    }
    const ItemKeys *keys = lua_touserdata(lua, -1);
    lua_getiuservalue(lua, -1, 1);
    lua_remove(lua, -2);
    return keys;
}

bool stance_list_items_push_term(LoadGraph *graph, int list, lua_Integer index) {
    lua_State *lua = graph->lua;
    const ItemKeys *keys = push_keys(graph, list);
    bool is_item = index >= 1 && index <= keys->count;
    char buffer[ITEM_INDEX_DIGITS + KEYS_EACH * KEY_DIGITS + 1];
    Text text = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&text, "%0*" PRIu32, ITEM_INDEX_DIGITS, (uint32_t)index);
    for (int i = 0; is_item && i < KEYS_EACH; i++) {
        uint64_t key = keys->keys[index - 1][i];
        if (look_up(lua, lua_gettop(lua), key) == index) stance_text_add(&text, "%016" PRIx64, key);
    }
    lua_pop(lua, 1);
    if (is_item) stance_name_push_term(lua, TERM_ITEM, buffer, text.length);
    return is_item;
}

lua_Integer stance_list_items_find(LoadGraph *graph, int list, Term term) {
    lua_State *lua = graph->lua;
    lua_Integer index = 0;
    push_keys(graph, list);
    size_t length = (size_t)(term.end - term.start);
    for (size_t at = 1 + ITEM_INDEX_DIGITS; index <= 0 && at + KEY_DIGITS <= length;
         at += KEY_DIGITS) {
        char digits[KEY_DIGITS + 1] = "";
        memcpy(digits, term.start + at, KEY_DIGITS);
        index = look_up(lua, lua_gettop(lua), strtoull(digits, NULL, 16));
    }
    lua_pop(lua, 1);
    return index > 0 ? index : 0;
}

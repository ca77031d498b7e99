#include "reload/relink.h"

#include <lauxlib.h>

#include "names/name_syntax.h"
#include "names/names.h"
#include "names/overwrite.h"
#include "reload/sharing.h"
#include "vocabulary/schema.h"

static const char PLAN = 'p'; /* in the registry */

enum { MAX_WARNINGS = 10, LONGEST_PATH = 12, LARGEST_LEAF = 16 };

/* The plan is a list of these records. A payload's holder is its number. */
enum { EDIT_KIND = 1, EDIT_HOLDER, EDIT_KEY, EDIT_VALUE, EDIT_SIZE = EDIT_VALUE };
typedef enum EditKind { SET_VALUE, SET_METATABLE, SET_PAYLOAD, SET_KEY } EditKind;

/* The queue is a list of these: the tables under one root, and how each was reached. */
enum { NODE_TABLE = 1, NODE_PARENT, NODE_KEY, NODE_SIZE = NODE_KEY };
enum { AT_ROOT = -1 };

typedef struct Walk {
    lua_State *lua;
    Problems *problems;
    int filter, counterparts, metatables, seen, warned, queue, plan, world; /* on the stack */
    lua_Integer queue_end, plan_end;
    lua_Integer node;     /* the offset of the current table, or AT_ROOT */
    const char *root;     /* how a path starts; NULL to warn of nothing */
    const Entity *entity; /* whose `self` the root is */
    int warnings;
} Walk;

/* ---- Warnings ------------------------------------------------------------------------------- */

static void add_key(Text *path, lua_State *lua, int key) {
    const char *name = stance_schema_text(lua, key);
    if (name) {
        stance_text_add(path, ".%.60s", name);
    } else {
        stance_text_add(path, "[%s]", stance_schema_describe(lua, key).text);
    }
}

static void add_path(Text *path, const Walk *walk, lua_Integer node, int room) {
    lua_State *lua = walk->lua;
    if (node == AT_ROOT || room == 0) {
        stance_text_add(path, node == AT_ROOT ? "%s" : "%s..", walk->root);
        return;
    }
    lua_rawgeti(lua, walk->queue, node + NODE_PARENT);
    lua_Integer parent = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    add_path(path, walk, parent, room - 1);
    lua_rawgeti(lua, walk->queue, node + NODE_KEY);
    add_key(path, lua, -1);
    lua_pop(lua, 1);
}

/* Whether to warn: a thousand entities with the same problem get one warning. `token` identifies
 * the problem. */
static bool is_news(Walk *walk, int token) {
    lua_State *lua = walk->lua;
    if (!walk->root || walk->warnings == MAX_WARNINGS) return false;
    lua_pushvalue(lua, token);
    bool is_new = lua_rawget(lua, walk->warned) == LUA_TNIL;
    lua_pop(lua, 1);
    if (!is_new) return false;
    lua_pushvalue(lua, token);
    lua_pushboolean(lua, true);
    lua_rawset(lua, walk->warned);
    walk->warnings++;
    return true;
}

static Place place_of_function(const Walk *walk, int value) {
    lua_Debug info;
    if (!lua_isfunction(walk->lua, value)) return (Place){0};
    lua_pushvalue(walk->lua, value);
    lua_getinfo(walk->lua, ">S", &info);
    const Source *source = stance_sources_find(walk->problems->sources, info.source + 1);
    return source ? (Place){source->file, (uint32_t)info.linedefined} : (Place){0};
}

static void add_flaw(Text *text, lua_State *lua, int value, bool is_metatable) {
    NameKind naming = stance_names_push(lua, value, is_metatable);
    if (naming == NAMING_NONE) {
        stance_text_add(text, " with no name, so it may keep old code and cannot be saved; make it "
                              "at the top of a file, or name it with register(name, value)");
        return;
    }
    if (naming == NAMING_CHANGED) {
        stance_text_add(text,
                        " whose variable '%.60s' has changed in play, so it keeps its old code and "
                        "cannot be saved; what should last belongs in self or world",
                        lua_tostring(lua, -1));
    } else {
        stance_text_add(text, " that the scripts no longer have as '");
        stance_name_describe(text, lua_tostring(lua, -1));
        stance_text_add(text, "', so it stays as it was");
    }
    lua_pop(lua, 1);
}

/* `key` is 0 to warn about the current table itself. */
static void warn(Walk *walk, EditKind kind, int key, int value) {
    lua_State *lua = walk->lua;
    const char *what = kind == SET_METATABLE     ? "has a metatable"
                       : lua_istable(lua, value) ? "is a table"
                                                 : "is a function";
    if (!is_news(walk, key && lua_type(lua, key) == LUA_TSTRING ? key : value)) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    add_path(&text, walk, walk->node, LONGEST_PATH);
    if (key) add_key(&text, lua, key);
    if (walk->entity) {
        stance_text_add(&text, " of %s#%llu",
                        core_text(walk->problems->core, walk->entity->chart->name),
                        (unsigned long long)walk->entity->number);
    }
    stance_text_add(&text, " %s", what);
    add_flaw(&text, lua, value, kind == SET_METATABLE);
    stance_problems_warn(walk->problems, place_of_function(walk, value), "%s", buffer);
}

/* ---- Planning ------------------------------------------------------------------------------- */

/* LOST is for a value whose name no longer resolves. */
typedef enum Standing { UNNAMED, LOST, NAMED } Standing;

/* Pushes the counterpart of a value in the new scripts, or else its Standing as an integer. */
static void push_counterpart(lua_State *lua, int value, NameUse use) {
    int name = lua_gettop(lua) + 1;
    bool is_metatable = use == NAME_OF_METATABLE;
    bool ran_files = false;
    NameKind naming = stance_names_push(lua, value, is_metatable);
    if (naming == NAMING_NONE || naming == NAMING_CHANGED) {
        lua_pushinteger(lua, UNNAMED);
    } else if (!stance_names_find(lua, name, use, &ran_files)) {
        stance_names_keep_orphan(lua, value, name);
        lua_pushinteger(lua, LOST);
    }
    lua_copy(lua, -1, name);
    lua_settop(lua, name);
}

/* The same, cached for each value. */
static void push_known_counterpart(const Walk *walk, int value, NameUse use) {
    lua_State *lua = walk->lua;
    int known = use == NAME_OF_METATABLE ? walk->metatables : walk->counterparts;
    lua_pushvalue(lua, value);
    if (lua_rawget(lua, known) != LUA_TNIL) return;
    lua_pop(lua, 1);
    if (use == NAME_OF_METATABLE && stance_names_push_weak_mode(lua, value)) {
        lua_copy(lua, value, -1);
    } else {
        push_counterpart(lua, value, use);
    }
    lua_pushvalue(lua, value);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, known);
}

/* For a NAMED value, plans the edit that brings it up to date. */
static Standing plan_edit(Walk *walk, EditKind kind, int holder, int key, int value) {
    lua_State *lua = walk->lua;
    NameUse use = kind == SET_METATABLE     ? NAME_OF_METATABLE
                  : lua_istable(lua, value) ? NAME_OF_TABLE
                                            : NAME_OF_FUNCTION;
    if (use != NAME_OF_METATABLE && !stance_names_pass_filter(lua, walk->filter, value)) {
        return UNNAMED;
    }
    push_known_counterpart(walk, value, use);
    Standing standing = lua_isinteger(lua, -1) ? (Standing)lua_tointeger(lua, -1) : NAMED;
    if (standing == UNNAMED && use == NAME_OF_TABLE) stance_sharing_note_loaded(lua, value);
    if (standing != NAMED || lua_rawequal(lua, value, -1)) {
        lua_pop(lua, 1);
        return standing;
    }
    lua_rawseti(lua, walk->plan, walk->plan_end + EDIT_VALUE);
    lua_pushvalue(lua, key ? key : holder);
    lua_rawseti(lua, walk->plan, walk->plan_end + EDIT_KEY);
    lua_pushvalue(lua, holder);
    lua_rawseti(lua, walk->plan, walk->plan_end + EDIT_HOLDER);
    lua_pushinteger(lua, kind);
    lua_rawseti(lua, walk->plan, walk->plan_end + EDIT_KIND);
    walk->plan_end += EDIT_SIZE;
    return NAMED;
}

/* Whether a table is yet to be walked. A living entity's `self` and `world` are skipped, since they
 * are walked as roots. */
static bool first_sight(Walk *walk, int table) {
    lua_State *lua = walk->lua;
    const void *address = lua_topointer(lua, table);
    bool seen = lua_rawgetp(lua, walk->seen, address) != LUA_TNIL;
    lua_pop(lua, 1);
    if (seen || lua_rawequal(lua, table, walk->world) || stance_entity_tables_entity(lua, table)) {
        return false;
    }
    lua_pushboolean(lua, true);
    lua_rawsetp(lua, walk->seen, address);
    return true;
}

/* Most tables hold only a few numbers and strings, and are cheaper to scan again than to mark as
 * seen. */
static bool is_small_leaf(lua_State *lua, int table) {
    int top = lua_gettop(lua);
    bool is_leaf = !lua_getmetatable(lua, table);
    lua_pushnil(lua);
    for (int count = 0; is_leaf && lua_next(lua, table); lua_pop(lua, 1)) {
        is_leaf = count++ < LARGEST_LEAF && lua_type(lua, -1) <= LUA_TSTRING &&
                  lua_type(lua, -2) <= LUA_TSTRING;
    }
    lua_settop(lua, top);
    return is_leaf;
}

static void walk_later(Walk *walk, int key, int table) {
    lua_State *lua = walk->lua;
    if (is_small_leaf(lua, table) || !first_sight(walk, table)) return;
    lua_pushvalue(lua, table);
    lua_rawseti(lua, walk->queue, walk->queue_end + NODE_TABLE);
    lua_pushinteger(lua, walk->node);
    lua_rawseti(lua, walk->queue, walk->queue_end + NODE_PARENT);
    lua_pushvalue(lua, key);
    lua_rawseti(lua, walk->queue, walk->queue_end + NODE_KEY);
    walk->queue_end += NODE_SIZE;
}

/* Returns whether the value is a plain table, to walk. */
static bool visit_value(Walk *walk, EditKind kind, int holder, int key, int value) {
    int type = lua_type(walk->lua, value);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION) return false;
    Standing standing = plan_edit(walk, kind, holder, key, value);
    if (standing == UNNAMED && type == LUA_TTABLE) return true;
    if (standing != NAMED) warn(walk, kind, key, value);
    return false;
}

static void visit_table(Walk *walk, int table) {
    lua_State *lua = walk->lua;
    int key = lua_gettop(lua) + 1;
    if (lua_getmetatable(lua, table)) {
        if (plan_edit(walk, SET_METATABLE, table, 0, key) != NAMED) {
            warn(walk, SET_METATABLE, 0, key);
        }
        lua_pop(lua, 1);
    }
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (visit_value(walk, SET_VALUE, table, key, key + 1)) walk_later(walk, key, key + 1);
        if (visit_value(walk, SET_KEY, table, key, key)) walk_later(walk, key, key);
    }
}

/* Pops the root. */
static void walk_root(Walk *walk) {
    lua_State *lua = walk->lua;
    int table = lua_gettop(lua);
    visit_table(walk, table);
    for (walk->node = 0; walk->node < walk->queue_end; walk->node += NODE_SIZE) {
        lua_pop(lua, 1);
        lua_rawgeti(lua, walk->queue, walk->node + NODE_TABLE);
        visit_table(walk, table);
    }
    lua_pop(lua, 1);
    walk->node = AT_ROOT;
    walk->queue_end = 0;
}

static void walk_payload(Walk *walk, Payload payload) {
    lua_State *lua = walk->lua;
    const PayloadCell *cell = payload_cell(&walk->problems->core->payloads, payload);
    if (cell->references == 0 || cell->kind < PAYLOAD_OBJECT) return;
    int number = lua_gettop(lua) + 1;
    lua_pushinteger(lua, payload);
    stance_values_push_payload(lua, payload);
    if (visit_value(walk, SET_PAYLOAD, number, 0, number + 1) && first_sight(walk, number + 1)) {
        walk_root(walk);
    }
    lua_settop(lua, number - 1);
}

/* Defaults are copied into each `self`, and warned of there. */
static void walk_defaults(Walk *walk, Chart *const *charts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (charts[i]->data) walk_payload(walk, charts[i]->data);
    }
}

static int push_new_table(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

static Walk begin_walk(lua_State *lua, Problems *problems) {
    Walk walk = {.lua = lua, .problems = problems, .node = AT_ROOT};
    stance_names_look_afresh(lua);
    walk.filter = stance_names_push_filter(lua);
    walk.counterparts = push_new_table(lua);
    walk.metatables = push_new_table(lua);
    stance_values_push_world(lua);
    walk.world = lua_gettop(lua);
    walk.seen = push_new_table(lua);
    walk.warned = push_new_table(lua);
    walk.queue = push_new_table(lua);
    walk.plan = push_new_table(lua);
    return walk;
}

void stance_relink_plan(lua_State *lua, Chart *const *fresh, size_t fresh_count,
                        Problems *problems) {
    const Core *core = problems->core;
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 3 * LUA_MINSTACK, NULL);
    Walk walk = begin_walk(lua, problems);
    walk_defaults(&walk, core->machines.items, core->machines.count);
    walk_defaults(&walk, fresh, fresh_count);
    walk.root = "world";
    lua_pushvalue(lua, walk.world);
    walk_root(&walk);
    walk.root = "self";
    for (size_t i = 0; i < core->play.roster.count; i++) {
        walk.entity = core->play.roster.items[i];
        if (!walk.entity) continue;
        stance_entity_tables_push(lua, walk.entity);
        walk_root(&walk);
    }
    walk.root = "payload";
    walk.entity = NULL;
    for (size_t i = 1; i <= core->payloads.cells.count; i++) walk_payload(&walk, (Payload)i);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &PLAN);
    lua_settop(lua, top);
}

/* ---- Carrying out --------------------------------------------------------------------------- */

/* The holder, the key and the new value are on top. */
static void apply(lua_State *lua, EditKind kind) {
    int holder = lua_gettop(lua) - 2;
    if (kind == SET_VALUE) {
        lua_rawset(lua, holder);
    } else if (kind == SET_PAYLOAD) {
        stance_values_set_payload(lua, (Payload)lua_tointeger(lua, holder));
    } else if (kind == SET_METATABLE) {
        stance_overwrite_metatable(lua, holder);
    } else {
        lua_pushvalue(lua, holder + 1);
        lua_rawget(lua, holder);
        lua_rawset(lua, holder);
        lua_pushnil(lua);
        lua_rawset(lua, holder);
    }
}

static void apply_all(lua_State *lua, int plan, bool keys) {
    for (lua_Integer offset = 0;; offset += EDIT_SIZE) {
        lua_settop(lua, plan);
        if (lua_rawgeti(lua, plan, offset + EDIT_KIND) == LUA_TNIL) return;
        EditKind kind = (EditKind)lua_tointeger(lua, -1);
        for (int part = EDIT_HOLDER; part <= EDIT_SIZE; part++)
            lua_rawgeti(lua, plan, offset + part);
        if ((kind == SET_KEY) == keys) apply(lua, kind);
    }
}

static void apply_keys(lua_State *lua, void *context) {
    (void)context;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &PLAN);
    apply_all(lua, lua_gettop(lua), true);
}

void stance_relink_end(Runtime *runtime, bool carry_out) {
    lua_State *lua = runtime->lua;
    int top = lua_gettop(lua);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &PLAN) == LUA_TTABLE) {
        if (carry_out) {
            apply_all(lua, top + 1, false);
            (void)stance_runtime_protect(runtime, apply_keys, NULL);
        }
        lua_pushnil(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &PLAN);
    }
    lua_settop(lua, top);
}

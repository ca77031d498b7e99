#include "reload/defaults.h"

#include <lauxlib.h>

#include "names/name_syntax.h"
#include "reload/own_fields.h"
#include "reload/sharing.h"
#include "runtime/scalars.h"

/* A weak cache in the registry, so that changes are computed once for all entities. Maps a table of
 * new defaults to the old table and the changes between them. */
static const char KNOWN = 'k';
enum { KNOWN_OLD = 1, KNOWN_CHANGES };

/* Changes are a list of these records. A table that merges key by key has changes of its own. */
enum { CHANGED_KEY = 1, CHANGED_FROM, CHANGED_TO, CHANGED_INSIDE, CHANGED_SIZE = CHANGED_INSIDE };

/* Past these limits, a table is treated as a single value. */
enum { DEEPEST = 64, MAX_TABLES = 10000 };

static bool is_map(lua_State *lua, int index) {
    if (!stance_values_is_plain(lua, index)) return false;
    lua_Unsigned length = lua_rawlen(lua, index);
    return length == 0 || length != stance_raw_count_keys(lua, index);
}

/* ---- Equality ------------------------------------------------------------------------------- */

/* How values other than plain tables are compared. Changing a default from `30.0` to `30` is an
 * edit, but the same change to a field at run time does not count. */
typedef bool (*IsSame)(lua_State *lua, int a, int b);

/* The table at `pairs` lists the pairs of tables to compare, and maps the first of each to the set
 * of its partners. It is made when the first is needed, so flat tables cost no memory. */
static void compare_later(lua_State *lua, int pairs, int a, int b) {
    if (lua_isnil(lua, pairs)) {
        lua_newtable(lua);
        lua_replace(lua, pairs);
    }
    if (lua_rawgetp(lua, pairs, lua_topointer(lua, a)) == LUA_TNIL) {
        lua_newtable(lua);
        lua_copy(lua, -1, -2);
        lua_rawsetp(lua, pairs, lua_topointer(lua, a));
    }
    if (lua_rawgetp(lua, -1, lua_topointer(lua, b)) == LUA_TNIL) {
        lua_Integer count = (lua_Integer)lua_rawlen(lua, pairs);
        lua_pushboolean(lua, true);
        lua_rawsetp(lua, -3, lua_topointer(lua, b));
        lua_pushvalue(lua, a);
        lua_rawseti(lua, pairs, count + 1);
        lua_pushvalue(lua, b);
        lua_rawseti(lua, pairs, count + 2);
    }
    lua_pop(lua, 2);
}

/* Leaves temporaries on the stack. */
static bool tables_agree(lua_State *lua, int pairs, int a, int b, IsSame is_same) {
    int key = lua_gettop(lua) + 1;
    lua_Unsigned count = 0;
    for (lua_pushnil(lua); lua_next(lua, a); lua_settop(lua, key), count++) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, b);
        if (is_same(lua, key + 1, key + 2)) continue;
        if (!stance_values_is_plain(lua, key + 1) || !stance_values_is_plain(lua, key + 2))
            return false;
        compare_later(lua, pairs, key + 1, key + 2);
    }
    return count == stance_raw_count_keys(lua, b);
}

static bool is_equal(lua_State *lua, int a, int b, IsSame is_same) {
    if (is_same(lua, a, b)) return true;
    if (!stance_values_is_plain(lua, a) || !stance_values_is_plain(lua, b)) return false;
    lua_pushnil(lua);
    int pairs = lua_gettop(lua);
    bool equal = tables_agree(lua, pairs, a, b, is_same);
    for (lua_Integer i = 1; equal && lua_istable(lua, pairs); i += 2) {
        lua_settop(lua, pairs);
        if (lua_rawgeti(lua, pairs, i) == LUA_TNIL) break;
        lua_rawgeti(lua, pairs, i + 1);
        equal = tables_agree(lua, pairs, pairs + 1, pairs + 2, is_same);
    }
    lua_settop(lua, pairs - 1);
    return equal;
}

/* ---- What changed --------------------------------------------------------------------------- */

typedef struct Descent {
    const void *open[DEEPEST]; /* the new tables on the way down */
    int depth;
    int tables;
} Descent;

static bool is_open(const Descent *descent, const void *table) {
    for (int i = 0; i < descent->depth; i++) {
        if (descent->open[i] == table) return true;
    }
    return false;
}

static void push_changes(lua_State *lua, Descent *descent, int old, int fresh);

/* Pushes what a record holds under CHANGED_INSIDE, and returns whether there is a change. */
static bool push_inside(lua_State *lua, Descent *descent, int old, int fresh) {
    bool is_new = lua_isnil(lua, old);
    bool is_cycle = lua_istable(lua, fresh) && is_open(descent, lua_topointer(lua, fresh));
    if (is_cycle || descent->depth == DEEPEST || descent->tables == MAX_TABLES ||
        !is_map(lua, fresh) || !(is_new || is_map(lua, old))) {
        lua_pushboolean(lua, false);
        return is_cycle ? !lua_istable(lua, old)
                        : !is_equal(lua, old, fresh, stance_scalars_are_identical);
    }
    push_changes(lua, descent, old, fresh);
    bool has_changes = lua_rawgeti(lua, -1, CHANGED_KEY) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_new || has_changes;
}

/* `old` may be nil. */
static void push_changes(lua_State *lua, Descent *descent, int old, int fresh) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    descent->open[descent->depth++] = lua_topointer(lua, fresh);
    descent->tables++;
    lua_newtable(lua);
    int changes = lua_gettop(lua);
    int key = changes + 1;
    lua_Integer end = 0;
    for (lua_pushnil(lua); lua_next(lua, fresh); lua_settop(lua, key)) {
        if (stance_values_is_plain(lua, key)) continue; /* such keys differ between copies */
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, lua_isnil(lua, old) ? old : key);
        if (!lua_isnil(lua, old)) lua_rawget(lua, old);
        lua_pushvalue(lua, key + 1);
        if (!push_inside(lua, descent, key + 3, key + 4)) continue;
        for (int part = CHANGED_SIZE; part > 0; part--) lua_rawseti(lua, changes, end + part);
        end += CHANGED_SIZE;
    }
    descent->depth--;
}

static void push_known_changes(lua_State *lua, int old, int fresh) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &KNOWN);
    int known = lua_gettop(lua);
    lua_pushvalue(lua, fresh);
    if (lua_rawget(lua, known) == LUA_TTABLE) {
        lua_rawgeti(lua, known + 1, KNOWN_OLD);
        lua_rawgeti(lua, known + 1, KNOWN_CHANGES);
        if (lua_rawequal(lua, -2, old)) return;
    }
    if (!lua_isnil(lua, old)) { /* or each version would keep the one before it alive */
        lua_pushvalue(lua, old);
        lua_pushnil(lua);
        lua_rawset(lua, known);
    }
    push_changes(lua, &(Descent){0}, old, fresh);
    lua_pushvalue(lua, fresh);
    lua_createtable(lua, KNOWN_CHANGES, 0);
    lua_pushvalue(lua, old);
    lua_rawseti(lua, -2, KNOWN_OLD);
    lua_pushvalue(lua, -3);
    lua_rawseti(lua, -2, KNOWN_CHANGES);
    lua_rawset(lua, known);
}

/* ---- Merging -------------------------------------------------------------------------------- */

typedef struct Merge {
    Entity *entity;
    const Chart *old;
    int own, seen; /* on the stack: the entity's own fields, and nil or those seen to differ now */
} Merge;

/* Pushes the path of a key in the table whose path is at `parent`, or nil if it can have none. */
static void push_path(lua_State *lua, int parent, int key) {
    lua_pushvalue(lua, parent);
    if (!lua_isnil(lua, parent) && stance_name_push_step(lua, key)) {
        lua_concat(lua, 2);
    } else {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
}

static void note_difference(lua_State *lua, const Merge *job, int path) {
    if (lua_isnil(lua, path)) return;
    if (lua_isnil(lua, job->seen)) {
        lua_newtable(lua);
        lua_replace(lua, job->seen);
    }
    lua_pushvalue(lua, path);
    lua_pushboolean(lua, true);
    lua_rawset(lua, job->seen);
}

static void apply_changes(lua_State *lua, const Merge *job, int changes, int table,
                          int table_path) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int base = lua_gettop(lua);
    int theirs = base + CHANGED_SIZE + 1;
    int path = theirs + 1;
    for (lua_Integer at = 0; lua_rawgeti(lua, changes, at + CHANGED_KEY) != LUA_TNIL;
         at += CHANGED_SIZE, lua_settop(lua, base)) {
        for (int part = CHANGED_FROM; part <= CHANGED_SIZE; part++)
            lua_rawgeti(lua, changes, at + part);
        lua_pushvalue(lua, base + CHANGED_KEY);
        lua_rawget(lua, table);
        push_path(lua, table_path, base + CHANGED_KEY);
        lua_pushvalue(lua, path);
        if (lua_rawget(lua, job->own) != LUA_TNIL) continue;
        if (stance_values_is_plain(lua, theirs) && stance_sharing_is_shared(lua, theirs)) continue;
        if (lua_istable(lua, base + CHANGED_INSIDE) && is_map(lua, theirs)) {
            apply_changes(lua, job, base + CHANGED_INSIDE, theirs, path);
        } else if (is_equal(lua, theirs, base + CHANGED_FROM, stance_scalars_are_equal)) {
            lua_pushvalue(lua, base + CHANGED_KEY);
            stance_values_push_copy(lua, base + CHANGED_TO);
            lua_rawset(lua, table);
        } else {
            note_difference(lua, job, path);
        }
    }
    lua_settop(lua, base);
}

static void merge(lua_State *lua, void *context) {
    Merge *job = context;
    int old = lua_gettop(lua) + 1;
    stance_values_push_payload(lua, job->old->data);
    stance_values_push_payload(lua, job->entity->chart->data);
    if (!lua_istable(lua, old)) {
        lua_pushnil(lua);
        lua_replace(lua, old);
    }
    push_known_changes(lua, old, old + 1);
    int changes = lua_gettop(lua);
    job->own = changes + 1;
    job->seen = changes + 2;
    stance_own_fields_push(lua, job->entity->own_fields);
    lua_pushnil(lua);
    stance_entity_tables_push(lua, job->entity);
    lua_pushliteral(lua, "");
    apply_changes(lua, job, changes, job->seen + 1, job->seen + 2);
    lua_settop(lua, job->seen);
    if (lua_istable(lua, job->seen)) {
        job->entity->own_fields = stance_own_fields_add(lua, job->entity->own_fields);
    }
}

static bool merge_data(void *context, const Entity *entity, const Chart *old) {
    if (!entity->chart->data || entity->chart->data == old->data) return true;
    Runtime *runtime = context;
    Merge job = {.entity = play_entity_at(&runtime->core->play, entity->index), .old = old};
    bool merged = stance_runtime_protect(runtime, merge, &job);
    stance_heap_restore_limit(runtime);
    return merged;
}

void stance_defaults_migrate(Runtime *runtime, Migration *migration) {
    stance_migration_run(migration);
    stance_sharing_forget(runtime->lua);
}

void stance_defaults_open(lua_State *lua) {
    stance_sharing_open(lua);
    stance_own_fields_open(lua);
    stance_raw_push_weak(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &KNOWN);
    runtime_of(lua)->core->scripts.merge_data = merge_data;
}

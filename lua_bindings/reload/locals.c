#include "reload/locals.h"

#include "diagnostics/locate.h"
#include "hash.h"
#include "heapsort.h"
#include "names/load_graph.h"
#include "names/names.h"
#include "runtime/read_only.h"
#include "sandbox/sandbox.h"

enum { MAX_WORK = 200000, MAX_WARNINGS = 20 };

/* In the registry: the notes of the scripts now playing, and of those that are loading. */
static const char PLAYING = 'p';
static const char LOADING = 'l';

/* The notes are a list of such records. A local is an upvalue of a function. With a digest, the
 * value is a table inside the local; without, it is what the local held. */
enum { NOTE_FUNCTION = 1, NOTE_UPVALUE, NOTE_VALUE, NOTE_DIGEST, NOTE_SIZE = NOTE_DIGEST };

typedef struct LocalsWalk {
    lua_State *lua;
    int notes, seen, pending; /* on the stack. `pending` holds pairs: a table and its owner. */
    lua_Integer note_count, pending_count;
    size_t work;
} LocalsWalk;

static uint64_t identity_of(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER) {
        return (uint64_t)(uintptr_t)lua_topointer(lua, index) + (uint64_t)lua_toboolean(lua, index);
    }
    if (lua_isinteger(lua, index))
        return hash_number(HASH_START, (uint64_t)lua_tointeger(lua, index));
    double number = lua_tonumber(lua, index);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* The digest of the key and value on top. A table's digest is the sum of these, so order does not
 * matter. A constructor's `self.__index = self` is ignored, as a reload loses nothing by it. */
static uint64_t digest_pair(lua_State *lua, int table) {
    if (lua_rawequal(lua, -1, table)) return 0;
    return hash_number(hash_number(HASH_START, identity_of(lua, -2)), identity_of(lua, -1));
}

/* ---- Noting --------------------------------------------------------------------------------- */

/* `owner` is the offset of the note of the local that holds the table. */
static void visit_later(LocalsWalk *walk, int index, lua_Integer owner) {
    lua_State *lua = walk->lua;
    if (!lua_istable(lua, index) || stance_read_only_is(lua, index)) return;
    bool is_new = lua_rawgetp(lua, walk->seen, lua_topointer(lua, index)) == LUA_TNIL;
    lua_pop(lua, 1);
    if (!is_new) return;
    const void *address = lua_topointer(lua, index);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, walk->pending, ++walk->pending_count);
    lua_pushinteger(lua, owner);
    lua_rawseti(lua, walk->pending, ++walk->pending_count);
    lua_pushboolean(lua, true);
    lua_rawsetp(lua, walk->seen, address);
}

/* Pops a record's values, and returns its offset. */
static lua_Integer add_note(LocalsWalk *walk) {
    lua_Integer offset = NOTE_SIZE * walk->note_count++;
    for (int part = NOTE_SIZE; part > 0; part--) lua_rawseti(walk->lua, walk->notes, offset + part);
    return offset;
}

static void visit_table(LocalsWalk *walk, int table, lua_Integer owner) {
    lua_State *lua = walk->lua;
    uint64_t digest = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (++walk->work > MAX_WORK) return;
        digest += digest_pair(lua, table);
        visit_later(walk, -1, owner);
    }
    lua_rawgeti(lua, walk->notes, owner + NOTE_FUNCTION);
    lua_rawgeti(lua, walk->notes, owner + NOTE_UPVALUE);
    lua_pushvalue(lua, table);
    lua_pushinteger(lua, (lua_Integer)digest);
    add_note(walk);
}

static lua_Debug describe_function(lua_State *lua, int index) {
    lua_Debug info;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &info);
    return info;
}

static void visit_function(void *context) {
    LocalsWalk *walk = context;
    lua_State *lua = walk->lua;
    int function = lua_gettop(lua);
    const char *source = describe_function(lua, function).source;
    if (source[0] != '@' || path_is_library(source + 1)) return;
    for (int upvalue = 1;; upvalue++) {
        lua_settop(lua, function);
        const char *name = stance_graph_push_upvalue(lua, function, upvalue);
        if (!name) return;
        if (strcmp(name, SAFEPOINT_NAME) == 0) continue;
        const void *id = lua_upvalueid(lua, function, upvalue);
        if (!*name || lua_rawgetp(lua, walk->seen, id) != LUA_TNIL) continue;
        lua_pushboolean(lua, true);
        lua_rawsetp(lua, walk->seen, id);
        lua_pushvalue(lua, function);
        lua_pushinteger(lua, upvalue);
        lua_pushvalue(lua, function + 1);
        lua_pushboolean(lua, false);
        visit_later(walk, function + 1, add_note(walk));
    }
}

/* `local storage = storage` is only an alias for a global, which a reload does not reset. */
static void pass_over_globals(LocalsWalk *walk) {
    lua_State *lua = walk->lua;
    stance_sandbox_push_globals(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_istable(lua, -1)) continue;
        lua_pushboolean(lua, true);
        lua_rawsetp(lua, walk->seen, lua_topointer(lua, -2));
    }
    lua_pop(lua, 1);
}

void stance_locals_watch(lua_State *lua) {
    int top = lua_gettop(lua);
    LocalsWalk walk = {.lua = lua, .notes = top + 1, .seen = top + 2, .pending = top + 3};
    for (int table = walk.notes; table <= walk.pending; table++) lua_newtable(lua);
    pass_over_globals(&walk);
    stance_names_each_function(lua, visit_function, &walk);
    while (walk.pending_count > 0 && walk.work <= MAX_WORK) {
        lua_rawgeti(lua, walk.pending, walk.pending_count--);
        lua_rawgeti(lua, walk.pending, walk.pending_count--);
        visit_table(&walk, walk.pending + 2, lua_tointeger(lua, walk.pending + 1));
        lua_settop(lua, walk.pending);
    }
    lua_settop(lua, walk.notes);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &LOADING);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &PLAYING) == LUA_TNIL) {
        lua_newtable(lua); /* so that keeping the notes takes no memory */
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &PLAYING);
    }
    lua_pop(lua, 1);
}

void stance_locals_end(lua_State *lua, bool keep) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &LOADING) == LUA_TNIL || !keep) {
        lua_pop(lua, 1);
    } else {
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &PLAYING);
    }
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &LOADING);
}

/* ---- Checking ------------------------------------------------------------------------------- */

/* The record is on the stack, above `base`. */
static bool has_changed(lua_State *lua, int base) {
    int value = base + NOTE_VALUE;
    if (!lua_isinteger(lua, base + NOTE_DIGEST)) {
        lua_getupvalue(lua, base + NOTE_FUNCTION, (int)lua_tointeger(lua, base + NOTE_UPVALUE));
        return !lua_rawequal(lua, value, -1) && identity_of(lua, value) != identity_of(lua, -1);
    }
    uint64_t digest = 0;
    for (lua_pushnil(lua); lua_next(lua, value); lua_pop(lua, 1)) digest += digest_pair(lua, value);
    return (lua_Integer)digest != lua_tointeger(lua, base + NOTE_DIGEST);
}

static ChangedLocal describe(lua_State *lua, int base, const Sources *sources) {
    int function = base + NOTE_FUNCTION;
    ChangedLocal local = {
        .name = lua_getupvalue(lua, function, (int)lua_tointeger(lua, base + NOTE_UPVALUE)),
        .is_inside = lua_isinteger(lua, base + NOTE_DIGEST)};
    lua_Debug info = describe_function(lua, function);
    const Source *source = stance_sources_find(sources, info.source + 1);
    if (!source) return local;
    local.place =
        (Place){source->file, stance_locate_local(source, (uint32_t)info.linedefined, local.name)};
    return local;
}

static int compare(const Core *core, const ChangedLocal *one, const ChangedLocal *other) {
    int order = strcmp(core_text(core, one->place.file), core_text(core, other->place.file));
    if (order) return order;
    if (one->place.line != other->place.line) return one->place.line < other->place.line ? -1 : 1;
    return strcmp(one->name, other->name);
}

static bool local_precedes(const void *core, const void *left, const void *right) {
    return compare(core, left, right) < 0;
}

size_t stance_locals_changed(lua_State *lua, const Sources *sources, ChangedLocal *found,
                             size_t room) {
    const Core *core = runtime_of(lua)->core;
    bool has_notes = lua_rawgetp(lua, LUA_REGISTRYINDEX, &PLAYING) == LUA_TTABLE;
    int notes = lua_gettop(lua);
    size_t count = 0;
    const void *last = NULL; /* the many tables of one local mostly lie together */
    for (lua_Integer offset = 0; has_notes && count < room; offset += NOTE_SIZE) {
        lua_settop(lua, notes);
        for (int part = 1; part <= NOTE_SIZE; part++) lua_rawgeti(lua, notes, offset + part);
        if (lua_isnil(lua, notes + NOTE_FUNCTION)) break;
        const void *id = lua_upvalueid(lua, notes + NOTE_FUNCTION,
                                       (int)lua_tointeger(lua, notes + NOTE_UPVALUE));
        if (id == last || !has_changed(lua, notes)) continue;
        last = id;
        found[count] = describe(lua, notes, sources);
        size_t first = 0;
        while (compare(core, &found[first], &found[count]) != 0) first++;
        count += first == count && found[count].place.file;
    }
    lua_settop(lua, notes - 1);
    stance_heapsort(found, count, sizeof *found, local_precedes, core);
    return count;
}

void stance_locals_warn(lua_State *lua, const Sources *sources, Problems *problems) {
    ChangedLocal found[MAX_WARNINGS];
    size_t count = stance_locals_changed(lua, sources, found, MAX_WARNINGS);
    for (size_t i = 0; i < count; i++) {
        stance_problems_warn(problems, found[i].place,
                             "callbacks changed %s '%s', and the reload has set it back; what "
                             "should last belongs in self or world",
                             found[i].is_inside ? "a table in the local" : "the local",
                             found[i].name);
    }
}

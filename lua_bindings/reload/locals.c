#include "reload/locals.h"

#include "diagnostics/locate.h"
#include "sandbox/sandbox.h"

enum { MAX_WORK = 200000, MAX_WARNINGS = 20 };

/* The notes are a list of such records. A local is an upvalue of a function. With a digest, the
 * value is a table inside the local; without, it is what the local held. */
enum { NOTE_FUNCTION = 1, NOTE_UPVALUE, NOTE_VALUE, NOTE_DIGEST, NOTE_SIZE = NOTE_DIGEST };

typedef struct LocalsWalk {
    lua_State *lua;
    int notes, seen, pending; /* on the stack. `pending` holds pairs: a value and its owner. */
    lua_Integer note_count, pending_count;
    size_t work;
} LocalsWalk;

/* How much a value has been visited. An owner is the offset of a local's note, or NO_OWNER. */
enum { SEEN_UNOWNED = 1, SEEN_FULLY, NO_OWNER = -1 };

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 29;
}

static uint64_t identity_of(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TNUMBER) {
        return (uint64_t)(uintptr_t)lua_topointer(lua, index) + (uint64_t)lua_toboolean(lua, index);
    }
    if (lua_isinteger(lua, index)) return mix((uint64_t)lua_tointeger(lua, index) + 2);
    double number = lua_tonumber(lua, index);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Of the key and value on top. A table's digest is the sum, so its order makes no difference. */
static uint64_t digest_pair(lua_State *lua) {
    return mix(mix(identity_of(lua, -2) + 1) + identity_of(lua, -1));
}

/* ---- Noting --------------------------------------------------------------------------------- */

static void visit_later(LocalsWalk *walk, int index, lua_Integer owner) {
    lua_State *lua = walk->lua;
    int type = lua_type(lua, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION) return;
    lua_Integer wanted = type == LUA_TTABLE && owner == NO_OWNER ? SEEN_UNOWNED : SEEN_FULLY;
    lua_rawgetp(lua, walk->seen, lua_topointer(lua, index));
    bool is_new = lua_tointeger(lua, -1) < wanted;
    lua_pop(lua, 1);
    if (!is_new) return;
    const void *address = lua_topointer(lua, index);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, walk->pending, ++walk->pending_count);
    lua_pushinteger(lua, owner);
    lua_rawseti(lua, walk->pending, ++walk->pending_count);
    lua_pushinteger(lua, wanted);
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
        digest += digest_pair(lua);
        visit_later(walk, -1, owner);
    }
    if (lua_getmetatable(lua, table)) visit_later(walk, -1, NO_OWNER);
    if (owner == NO_OWNER) return;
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

static void visit_function(LocalsWalk *walk, int function) {
    lua_State *lua = walk->lua;
    const char *source = describe_function(lua, function).source;
    if (source[0] != '@' || path_is_library(source + 1)) return;
    for (int upvalue = 1;; upvalue++, walk->work++) {
        lua_settop(lua, function);
        const char *name = lua_getupvalue(lua, function, upvalue);
        if (!name) return;
        if (strcmp(name, STEP_COUNTER_NAME) == 0) continue;
        const void *id = lua_upvalueid(lua, function, upvalue);
        if (strcmp(name, "_ENV") == 0 || lua_rawgetp(lua, walk->seen, id) != LUA_TNIL) continue;
        lua_pushinteger(lua, SEEN_FULLY);
        lua_rawsetp(lua, walk->seen, id);
        lua_pushvalue(lua, function);
        lua_pushinteger(lua, upvalue);
        lua_pushvalue(lua, function + 1);
        lua_pushboolean(lua, false);
        visit_later(walk, function + 1, add_note(walk));
    }
}

static void visit_slot(LocalsWalk *walk, Slot slot) {
    if (slot == NO_SLOT) return;
    stance_values_push_slot(walk->lua, slot);
    visit_later(walk, -1, NO_OWNER);
    lua_pop(walk->lua, 1);
}

static void visit_chart(LocalsWalk *walk, const Chart *chart) {
    for (size_t i = 0; i < chart->states.count; i++) {
        const Callbacks *calls = &chart->states.items[i].calls;
        const Slot slots[] = {calls->enter,  calls->exit, calls->execute,   calls->suspend,
                              calls->resume, calls->draw, calls->draw_after};
        for (size_t j = 0; j < sizeof slots / sizeof *slots; j++) visit_slot(walk, slots[j]);
    }
    for (size_t i = 0; i < chart->rules.count; i++) {
        const Rule *rule = &chart->rules.items[i];
        visit_slot(walk, rule->guard);
        visit_slot(walk, rule->action);
        visit_slot(walk, rule->condition);
        visit_slot(walk, rule->seconds.ask);
    }
    for (size_t i = 0; i < chart->beats.count; i++) {
        visit_slot(walk, chart->beats.items[i].call);
        visit_slot(walk, chart->beats.items[i].amount.ask);
    }
}

/* `local storage = storage` is only another name for a global, which a reload leaves alone. */
static void pass_over_globals(LocalsWalk *walk) {
    lua_State *lua = walk->lua;
    stance_sandbox_push_globals(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_istable(lua, -1)) continue;
        lua_pushinteger(lua, SEEN_FULLY);
        lua_rawsetp(lua, walk->seen, lua_topointer(lua, -2));
    }
    lua_pop(lua, 1);
}

void stance_locals_note(lua_State *lua, int notes, int root_count, Chart *const *charts,
                        size_t chart_count) {
    LocalsWalk walk = {.lua = lua, .notes = notes, .seen = lua_gettop(lua) + 1};
    walk.pending = walk.seen + 1;
    lua_newtable(lua);
    lua_newtable(lua);
    pass_over_globals(&walk);
    for (int root = 1; root <= root_count; root++) visit_later(&walk, notes + root, NO_OWNER);
    for (size_t i = 0; i < chart_count; i++) visit_chart(&walk, charts[i]);
    int value = walk.pending + 1;
    while (walk.pending_count > 0 && walk.work <= MAX_WORK) {
        lua_rawgeti(lua, walk.pending, walk.pending_count--);
        lua_Integer owner = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        int type = lua_rawgeti(lua, walk.pending, walk.pending_count--);
        if (type == LUA_TTABLE) {
            visit_table(&walk, value, owner);
        } else {
            visit_function(&walk, value);
        }
        lua_settop(lua, walk.pending);
    }
    lua_settop(lua, walk.seen - 1);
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
    for (lua_pushnil(lua); lua_next(lua, value); lua_pop(lua, 1)) digest += digest_pair(lua);
    return (lua_Integer)digest != lua_tointeger(lua, base + NOTE_DIGEST);
}

static void warn(lua_State *lua, int base, const Sources *sources, Problems *problems) {
    int function = base + NOTE_FUNCTION;
    const char *name = lua_getupvalue(lua, function, (int)lua_tointeger(lua, base + NOTE_UPVALUE));
    lua_Debug info = describe_function(lua, function);
    const Source *source = stance_sources_find(sources, info.source + 1);
    if (!source) return;
    Place place = {source->file, stance_locate_local(source, (uint32_t)info.linedefined, name)};
    stance_problems_warn(
        problems, place,
        "callbacks changed %s '%s', and the reload has set it back; what should "
        "last belongs in self or world",
        lua_isinteger(lua, base + NOTE_DIGEST) ? "a table in the local" : "the local", name);
}

void stance_locals_check(lua_State *lua, int notes, const Sources *sources, Problems *problems) {
    int base = lua_gettop(lua);
    int warnings = 0;
    for (lua_Integer offset = 0; warnings < MAX_WARNINGS; offset += NOTE_SIZE) {
        lua_settop(lua, base);
        for (int part = 1; part <= NOTE_SIZE; part++) lua_rawgeti(lua, notes, offset + part);
        if (lua_isnil(lua, base + NOTE_FUNCTION)) break;
        if (!has_changed(lua, base)) continue;
        warn(lua, base, sources, problems);
        warnings++;
    }
    lua_settop(lua, base);
}

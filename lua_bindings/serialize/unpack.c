/* Makes every table first, at its final size, and then fills them in order. */
#include <lauxlib.h>

#include "loading/modules.h"
#include "runtime/raw.h"
#include "runtime/runtime.h"
#include "serialize/pack.h"

enum { STACK_NEEDED = 24, LEAST_TABLE_SIZE = 4 };
#define MAX_ENTITY_NUMBERS ((UINT64_C(1) << 42) - 1)

static const char STAND_INS = 's'; /* in the registry */

typedef struct KeyShape {
    const uint8_t *keys; /* their string numbers, still packed */
    uint32_t count;
} KeyShape;

typedef struct TableEntry {
    uint32_t list_count, pair_count, metatable, machine;
    KeyShape shape;
    uint64_t entity;
} TableEntry;

typedef struct Unpacker {
    lua_State *lua;
    const Unpacking *unpacking;
    Reader *in;                               /* at the lists that follow the contents */
    Reader contents;                          /* the roots, then what is in each table */
    int tables, roots;                        /* on the stack: the results */
    int strings, registered, the_world, gone; /* on the stack too */
    uint32_t string_count, shape_count, table_count;
    KeyShape *shapes; /* from 0, which has no keys */
} Unpacker;

static uint32_t read_number(Reader *in, uint32_t count) {
    uint64_t number = read_uint(in);
    if (number - 1 < count) return (uint32_t)number;
    stance_reader_fail(in, "its data refers to something that is not there");
    return 0;
}

static int push_list(lua_State *lua, size_t count) {
    lua_createtable(lua, (int)count, 0);
    return lua_gettop(lua);
}

static void read_strings(Unpacker *unpacker) {
    unpacker->string_count = stance_read_count(unpacker->in, 1);
    unpacker->strings = push_list(unpacker->lua, unpacker->string_count);
    for (uint32_t number = 1; number <= unpacker->string_count; number++) {
        size_t length;
        const char *text = stance_read_text(unpacker->in, &length);
        lua_pushlstring(unpacker->lua, text, length);
        lua_rawseti(unpacker->lua, unpacker->strings, number);
    }
}

static void read_shapes(Unpacker *unpacker) {
    Reader *in = unpacker->in;
    unpacker->shape_count = stance_read_count(in, 2);
    size_t size = ((size_t)unpacker->shape_count + 1) * sizeof(KeyShape);
    unpacker->shapes = lua_newuserdatauv(unpacker->lua, size, 0);
    unpacker->shapes[0] = (KeyShape){in->at, 0};
    for (uint32_t number = 1; number <= unpacker->shape_count; number++) {
        uint32_t count = stance_read_count(in, 1);
        unpacker->shapes[number] = (KeyShape){in->at, count};
        for (uint32_t i = 0; i < count; i++) read_number(in, unpacker->string_count);
    }
}

static inline TableEntry read_entry(const Unpacker *unpacker, Reader *in, uint32_t number) {
    static const char fault[] = "a table's entry is out of range";
    const Unpacking *unpacking = unpacker->unpacking;
    TableEntry entry = {.list_count = (uint32_t)read_up_to(in, INT32_MAX, fault)};
    entry.shape = unpacker->shapes[read_up_to(in, unpacker->shape_count, fault)];
    entry.pair_count = (uint32_t)read_up_to(in, INT32_MAX - entry.shape.count, fault);
    uint32_t names = unpacking->plain ? 0 : unpacker->string_count;
    entry.metatable = (uint32_t)read_up_to(in, names, fault);
    if (number <= unpacking->leading) return entry;
    entry.entity = read_up_to(in, unpacking->plain ? 0 : MAX_ENTITY_NUMBERS, fault);
    if (entry.entity) entry.machine = (uint32_t)read_up_to(in, names, fault);
    return entry;
}

/* The table on top was the `self` of an entity that has ended. */
static void note_gone(const Unpacker *unpacker, const TableEntry *entry) {
    lua_State *lua = unpacker->lua;
    Identity identity = {.number = entry->entity};
    if (entry->machine) {
        Core *core = runtime_of(lua)->core;
        size_t length;
        lua_rawgeti(lua, unpacker->strings, entry->machine);
        const char *name = lua_tolstring(lua, -1, &length);
        identity.machine = stance_symbols_intern(&core->symbols, core->memory, name, length);
        reader_check_memory(unpacker->in, identity.machine);
        lua_pop(lua, 1);
    }
    stance_entity_tables_note_gone(lua, unpacker->gone, -1, identity);
}

static void make_tables(Unpacker *unpacker) {
    lua_State *lua = unpacker->lua;
    uint64_t values = 0;
    for (uint32_t number = 1; number <= unpacker->table_count; number++) {
        TableEntry entry = read_entry(unpacker, unpacker->in, number);
        uint32_t keyed = entry.shape.count + entry.pair_count;
        values += (uint64_t)entry.list_count + keyed;
        bool fits = values <= reader_left(&unpacker->contents);
        if (!reader_check(unpacker->in, fits, "its tables count more than they hold")) return;
        lua_createtable(lua, (int)entry.list_count, (int)keyed);
        if (entry.entity) note_gone(unpacker, &entry);
        lua_rawseti(lua, unpacker->tables, number);
    }
}

/* ---- Registered values ---------------------------------------------------------------------- */

static int call_missing(lua_State *lua) {
    const char *name = lua_tostring(lua, lua_upvalueindex(1));
    return luaL_error(lua, "the save names the function '%s', which no script registers", name);
}

void stance_unpack_push_stand_ins(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &STAND_INS);
}

static void need_stand_ins(lua_State *lua) {
    stance_unpack_push_stand_ins(lua);
    if (!lua_isnil(lua, -1)) return;
    stance_raw_push_weak(lua);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &STAND_INS);
}

static void put(lua_State *lua, int table, int key, int value) {
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, table);
}

/* Pops a name for the stand-in beneath it. It is saved under that name again, and a reload that
 * registers the name replaces it. */
static void name_stand_in(lua_State *lua, int missing) {
    int name = lua_gettop(lua);
    int stand_in = name - 1;
    need_stand_ins(lua);
    put(lua, lua_gettop(lua), stand_in, name);
    stance_modules_push_past_names(lua);
    put(lua, lua_gettop(lua), stand_in, name);
    put(lua, missing, name, stand_in);
    lua_settop(lua, name);
    lua_rawseti(lua, missing, (lua_Integer)lua_rawlen(lua, missing) + 1);
}

/* Pushes what the table at `index` has under a string, or returns false. */
static bool push_found(Unpacker *unpacker, int index, uint32_t name, bool as_metatable) {
    lua_rawgeti(unpacker->lua, unpacker->strings, name);
    int type = lua_rawget(unpacker->lua, index);
    if (as_metatable ? type == LUA_TTABLE : type != LUA_TNIL) return true;
    lua_pop(unpacker->lua, 1);
    return false;
}

static void push_named(Unpacker *unpacker, uint32_t name, Tag tag, bool as_metatable) {
    lua_State *lua = unpacker->lua;
    if (!name) {
        lua_newtable(lua); /* the reader has failed */
        return;
    }
    if (push_found(unpacker, unpacker->registered, name, as_metatable)) return;
    if (push_found(unpacker, unpacker->unpacking->missing, name, as_metatable)) return;
    if (tag == TAG_NAMED_TABLE) {
        lua_newtable(lua);
    } else {
        lua_rawgeti(lua, unpacker->strings, name);
        lua_pushcclosure(lua, call_missing, 1);
    }
    lua_rawgeti(lua, unpacker->strings, name);
    name_stand_in(lua, unpacker->unpacking->missing);
}

/* ---- Contents ------------------------------------------------------------------------------- */

/* Returns its number. */
static uint32_t push_table(Unpacker *unpacker) {
    uint32_t number = read_number(&unpacker->contents, unpacker->table_count);
    if (number == 1 && unpacker->unpacking->leading) {
        lua_pushvalue(unpacker->lua, unpacker->the_world);
    } else {
        lua_rawgeti(unpacker->lua, unpacker->tables, number);
    }
    return number;
}

/* Pushes one value even if the reader fails. */
static inline void push_tagged(Unpacker *unpacker, uint64_t tag) {
    lua_State *lua = unpacker->lua;
    Reader *in = &unpacker->contents;
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE: lua_pushboolean(lua, tag == TAG_TRUE); return;
    case TAG_INTEGER: lua_pushinteger(lua, read_int(in)); return;
    case TAG_FLOAT: lua_pushnumber(lua, read_float(in)); return;
    case TAG_STRING:
        lua_rawgeti(lua, unpacker->strings, read_number(in, unpacker->string_count));
        return;
    case TAG_TABLE: push_table(unpacker); return;
    case TAG_NAMED_FUNCTION:
    case TAG_NAMED_TABLE:
        if (unpacker->unpacking->plain) break;
        push_named(unpacker, read_number(in, unpacker->string_count), (Tag)tag, false);
        return;
    default: break;
    }
    stance_reader_fail(in, "a value is of an unknown kind");
    lua_pushnil(lua);
}

static bool is_gone(const Unpacker *unpacker) {
    lua_pushvalue(unpacker->lua, -1);
    bool found = lua_rawget(unpacker->lua, unpacker->gone) != LUA_TNIL;
    lua_pop(unpacker->lua, 1);
    return found;
}

/* Pushes one value, and returns whether it may be a key. */
static bool push_key(Unpacker *unpacker) {
    uint64_t tag = read_uint(&unpacker->contents);
    if (tag == TAG_TABLE) {
        uint32_t number = push_table(unpacker);
        return (number > 1 && number <= unpacker->unpacking->leading) || is_gone(unpacker);
    }
    push_tagged(unpacker, tag);
    return tag < TAG_STRING && lua_rawequal(unpacker->lua, -1, -1); /* NaN is not */
}

static void fill_table(Unpacker *unpacker, const TableEntry *entry) {
    lua_State *lua = unpacker->lua;
    Reader *in = &unpacker->contents;
    int table = lua_gettop(lua);
    for (uint32_t i = 1; i <= entry->list_count; i++) {
        push_tagged(unpacker, read_uint(in));
        lua_rawseti(lua, table, i);
    }
    Reader keys = {.at = entry->shape.keys, .end = unpacker->in->end};
    for (uint32_t i = 0; i < entry->shape.count; i++) {
        lua_rawgeti(lua, unpacker->strings, (lua_Integer)read_uint(&keys));
        push_tagged(unpacker, read_uint(in));
        lua_rawset(lua, table);
    }
    for (uint32_t i = 0; i < entry->pair_count; i++) {
        if (!reader_check(in, push_key(unpacker), "a table has a key that none can have")) return;
        push_tagged(unpacker, read_uint(in));
        lua_rawset(lua, table);
    }
    if (entry->metatable) {
        push_named(unpacker, entry->metatable, TAG_NAMED_TABLE, true);
        stance_raw_set_metatable(lua, table);
    }
}

static void read_contents(Unpacker *unpacker, Reader entries) {
    lua_State *lua = unpacker->lua;
    Reader *in = &unpacker->contents;
    size_t root_count = unpacker->unpacking->root_count - unpacker->unpacking->leading;
    for (size_t root = 1; root <= root_count; root++) {
        uint64_t tag = read_uint(in);
        if (tag == TAG_NIL) continue;
        push_tagged(unpacker, tag);
        lua_rawseti(lua, unpacker->roots, (lua_Integer)root);
    }
    int top = lua_gettop(lua);
    for (uint32_t number = 1; number <= unpacker->table_count && !in->fault; number++) {
        TableEntry entry = read_entry(unpacker, &entries, number);
        lua_rawgeti(lua, unpacker->tables, number);
        fill_table(unpacker, &entry);
        lua_settop(lua, top);
    }
    reader_check(in, !reader_left(in), "its data holds more than it counts");
}

static void read_all(Unpacker *unpacker) {
    lua_State *lua = unpacker->lua;
    Reader *in = unpacker->in;
    uint64_t size = read_word(in);
    if (!reader_check(in, size <= reader_left(in), "it ends too soon")) return;
    unpacker->contents = (Reader){.at = in->at, .end = in->at + size};
    in->at += size;

    read_strings(unpacker);
    read_shapes(unpacker);
    unpacker->table_count = stance_read_count(in, LEAST_TABLE_SIZE);
    bool has_all = unpacker->table_count >= unpacker->unpacking->leading;
    if (!reader_check(in, has_all, "an entity has no data")) return;
    push_list(lua, unpacker->table_count);
    lua_replace(lua, unpacker->tables);

    Reader entries = *in;
    make_tables(unpacker);
    if (in->fault) return;
    read_contents(unpacker, entries);
    if (unpacker->contents.fault) stance_reader_fail(in, unpacker->contents.fault);
}

bool stance_unpack(lua_State *lua, Reader *in, const Unpacking *unpacking) {
    luaL_checkstack(lua, STACK_NEEDED, NULL);
    int top = lua_gettop(lua);
    Unpacker unpacker = {.lua = lua, .unpacking = unpacking, .in = in, .tables = top + 1};
    lua_pushnil(lua);
    unpacker.roots = push_list(lua, unpacking->root_count - unpacking->leading);
    anchor_push(lua, ANCHOR_GONE);
    unpacker.gone = lua_gettop(lua);
    anchor_push(lua, ANCHOR_REGISTERED);
    unpacker.registered = lua_gettop(lua);
    stance_values_push_world(lua);
    unpacker.the_world = lua_gettop(lua);

    read_all(&unpacker);
    lua_settop(lua, in->fault ? top : top + UNPACKED_COUNT);
    return !in->fault;
}

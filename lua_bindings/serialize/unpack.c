/* Makes every table first, at its final size, and then fills them in order. */
#include <lauxlib.h>

#include "names/name_syntax.h"
#include "names/overwrite.h"
#include "serialize/pack.h"

enum { STACK_NEEDED = 40, LEAST_TABLE_SIZE = 4 };
#define MAX_ENTITY_NUMBERS ((UINT64_C(1) << 42) - 1)

static const char ENDS_TOO_SOON[] = "it ends too soon";
static const char MISPLACED[] = "a note on a table is out of place";

typedef struct KeyShape {
    const uint8_t *keys; /* their string numbers, still packed */
    uint32_t count;
} KeyShape;

typedef struct TableEntry {
    uint32_t list_count, pair_count, metatable, machine;
    KeyShape shape;
    uint64_t entity;
} TableEntry;

/* An entry of a catalogue or a part of a data file. Its content is used only if its name is gone.
 */
typedef struct NamedTable {
    uint32_t number, name, array_size;
    TableEntry entry;
    const char *contents;
    size_t size;
    struct NamedTable *next_to_fill;
} NamedTable;

typedef struct Unpacker {
    lua_State *lua;
    const Unpacking *unpacking;
    Reader *in;                   /* at the lists that follow the contents */
    Reader contents;              /* the roots, then what is in each table */
    int tables, roots;            /* on the stack: the results */
    int strings, the_world, gone; /* on the stack too */
    uint32_t string_count, shape_count, table_count;
    KeyShape *shapes;  /* from 0, which has no keys */
    NamedTable *named; /* in order of number, and then one with the number 0 */
    NamedTable *to_fill;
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
    uint32_t names = unpacking->names ? unpacker->string_count : 0;
    entry.metatable = (uint32_t)read_up_to(in, names, fault);
    if (number <= unpacking->leading) return entry;
    entry.entity = read_up_to(in, unpacking->names ? MAX_ENTITY_NUMBERS : 0, fault);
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

static inline void push_blank(lua_State *lua, const TableEntry *entry, uint32_t array_size) {
    uint64_t keyed = (uint64_t)entry->shape.count + entry->pair_count;
    if (array_size < entry->list_count) keyed += entry->list_count;
    lua_createtable(lua, (int)array_size, (int)keyed);
}

static void read_named_tables(Unpacker *unpacker) {
    Reader *in = unpacker->in;
    uint32_t count = in->version > 1 ? stance_read_count(in, 3) : 0;
    uint32_t names = unpacker->unpacking->names ? unpacker->string_count : 0;
    unpacker->named = lua_newuserdatauv(unpacker->lua, ((size_t)count + 1) * sizeof(NamedTable), 0);
    for (uint32_t i = 0; i < count; i++) {
        NamedTable *named = &unpacker->named[i];
        *named = (NamedTable){.number = read_number(in, INT32_MAX)};
        named->name = read_number(in, names);
        named->size = read_up_to(in, reader_left(&unpacker->contents), ENDS_TOO_SOON);
        reader_check(in, named->number > unpacker->unpacking->leading, MISPLACED);
    }
    unpacker->named[count] = (NamedTable){0};
}

/* The saved array sizes of the tables that need one, in order of table number. */
typedef struct ArraySizes {
    Reader in;
    uint32_t left;
    uint64_t number; /* of the next table to have one, or 0 */
} ArraySizes;

static void next_array_size(ArraySizes *sizes) {
    sizes->number = sizes->left ? read_uint(&sizes->in) : 0;
}

static ArraySizes read_array_sizes(Reader *in) {
    ArraySizes sizes = {.left = in->version > 1 ? stance_read_count(in, 2) : 0};
    sizes.in = *in;
    for (uint32_t i = 0; i < sizes.left; i++) {
        read_number(in, INT32_MAX);
        read_up_to(in, INT32_MAX, "a list is too long");
    }
    next_array_size(&sizes);
    return sizes;
}

/* A named table is created only if it turns out to be needed. Until then its index in `named` is
 * the placeholder. */
static void make_tables(Unpacker *unpacker, ArraySizes sizes) {
    lua_State *lua = unpacker->lua;
    NamedTable *named = unpacker->named;
    uint64_t values = 0;
    for (uint32_t number = 1; number <= unpacker->table_count; number++) {
        TableEntry entry = read_entry(unpacker, unpacker->in, number);
        values += (uint64_t)entry.list_count + entry.shape.count + entry.pair_count;
        bool fits = values <= reader_left(&unpacker->contents);
        if (!reader_check(unpacker->in, fits, "its tables count more than they hold")) return;
        uint32_t array_size = entry.list_count;
        if (number == sizes.number) {
            array_size = (uint32_t)read_uint(&sizes.in);
            sizes.left--;
            next_array_size(&sizes);
        }
        if (number == named->number) {
            named->entry = entry;
            named->array_size = array_size;
            lua_pushinteger(lua, named++ - unpacker->named);
        } else {
            push_blank(lua, &entry, array_size);
            if (entry.entity) note_gone(unpacker, &entry);
        }
        lua_rawseti(lua, unpacker->tables, number);
    }
    reader_check(unpacker->in, !named->number && !sizes.left, MISPLACED);
}

/* ---- Contents ------------------------------------------------------------------------------- */

/* Version 1 has only registered values, under their bare names. */
static void push_name(const Unpacker *unpacker, uint32_t number) {
    lua_State *lua = unpacker->lua;
    lua_rawgeti(lua, unpacker->strings, number);
    if (unpacker->in->version > 1) return;
    stance_name_push_term(lua, TERM_REGISTERED, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    lua_remove(lua, -2);
}

static void push_named(const Unpacker *unpacker, uint32_t name, NameUse use) {
    if (!name) {
        lua_pushnil(unpacker->lua); /* the reader has failed */
        return;
    }
    push_name(unpacker, name);
    stance_name_lookup_resolve(unpacker->lua, unpacker->unpacking->names, use);
}

/* Replaces a named table's place in `named`, on top, with its value. */
static void resolve_named_table(Unpacker *unpacker) {
    lua_State *lua = unpacker->lua;
    NamedTable *named = &unpacker->named[lua_tointeger(lua, -1)];
    lua_pop(lua, 1);
    push_name(unpacker, named->name);
    if (!stance_name_lookup_resolve_entry(lua, unpacker->unpacking->names)) {
        push_blank(lua, &named->entry, named->array_size);
        named->next_to_fill = unpacker->to_fill;
        unpacker->to_fill = named;
    }
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, unpacker->tables, named->number);
}

static void push_table(Unpacker *unpacker) {
    uint32_t number = read_number(&unpacker->contents, unpacker->table_count);
    if (number == 1 && unpacker->unpacking->leading) {
        lua_pushvalue(unpacker->lua, unpacker->the_world);
    } else if (lua_rawgeti(unpacker->lua, unpacker->tables, number) == LUA_TNUMBER) {
        resolve_named_table(unpacker);
    }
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
        if (!unpacker->unpacking->names) break;
        push_named(unpacker, read_number(in, unpacker->string_count),
                   tag == TAG_NAMED_TABLE ? NAME_OF_TABLE : NAME_OF_FUNCTION);
        return;
    default: break;
    }
    stance_reader_fail(in, "a value is of an unknown kind");
    lua_pushnil(lua);
}

/* Pushes one value, and returns whether it may be a key. */
static bool push_key(Unpacker *unpacker) {
    uint64_t tag = read_uint(&unpacker->contents);
    push_tagged(unpacker, tag);
    bool is_allowed = tag < TAG_STRING || (tag > TAG_STRING && unpacker->unpacking->names);
    return is_allowed && lua_rawequal(unpacker->lua, -1, -1); /* NaN is not */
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
        push_named(unpacker, entry->metatable, NAME_OF_METATABLE);
        stance_overwrite_metatable(lua, table);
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
    NamedTable *named = unpacker->named;
    for (uint32_t number = 1; number <= unpacker->table_count && !in->fault; number++) {
        TableEntry entry = read_entry(unpacker, &entries, number);
        if (number == named->number) {
            named->contents = stance_read_bytes(in, named->size);
            named++;
            continue;
        }
        lua_rawgeti(lua, unpacker->tables, number);
        fill_table(unpacker, &entry);
        lua_settop(lua, top);
    }
    while (reader_check(in, !reader_left(in), "its data holds more than it counts") &&
           unpacker->to_fill) {
        named = unpacker->to_fill;
        unpacker->to_fill = named->next_to_fill;
        *in = reader_over(named->contents, named->size);
        lua_rawgeti(lua, unpacker->tables, named->number);
        fill_table(unpacker, &named->entry);
        lua_settop(lua, top);
    }
}

static void read_all(Unpacker *unpacker) {
    lua_State *lua = unpacker->lua;
    Reader *in = unpacker->in;
    uint64_t size = read_word(in);
    if (!reader_check(in, size <= reader_left(in), ENDS_TOO_SOON)) return;
    unpacker->contents = (Reader){.at = in->at, .end = in->at + size};
    in->at += size;

    read_strings(unpacker);
    read_shapes(unpacker);
    read_named_tables(unpacker);
    ArraySizes sizes = read_array_sizes(in);
    unpacker->table_count = stance_read_count(in, LEAST_TABLE_SIZE);
    bool has_all = unpacker->table_count >= unpacker->unpacking->leading;
    if (!reader_check(in, has_all, "an entity has no data")) return;
    push_list(lua, unpacker->table_count);
    lua_replace(lua, unpacker->tables);

    Reader entries = *in;
    make_tables(unpacker, sizes);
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
    stance_values_push_world(lua);
    unpacker.the_world = lua_gettop(lua);

    read_all(&unpacker);
    lua_settop(lua, in->fault ? top : top + UNPACKED_COUNT);
    return !in->fault;
}

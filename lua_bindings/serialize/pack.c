/* Writes the roots, then each table in the order in which it was first mentioned. */
#include <lauxlib.h>

#include "names/names.h"
#include "runtime/read_only.h"
#include "serialize/packer.h"

enum { STACK_NEEDED = 32 };

Packer *stance_packer_create(Memory *memory) {
    Packer *packer = stance_memory_new(memory, 1, sizeof *packer);
    if (!packer) return NULL;
    packer->memory = memory;
    packer->string_part = packer->shape_part = packer->table_part = (Buffer){.memory = memory};
    packer->entry_part = packer->length_part = packer->table_part;
    return packer;
}

void stance_packer_destroy(Packer *packer) {
    if (!packer) return;
    Memory *memory = packer->memory;
    stance_index_map_free(&packer->string_ids, memory);
    stance_index_map_free(&packer->table_ids, memory);
    stance_index_map_free(&packer->name_ids, memory);
    stance_index_map_free(&packer->metatable_ids, memory);
    stance_index_map_free(&packer->content_hashes, memory);
    stance_symbols_free(&packer->strings, memory);
    stance_symbols_free(&packer->key_order_ids, memory);
    stance_symbols_free(&packer->shapes, memory);
    LIST_FREE(memory, packer->string_numbers);
    LIST_FREE(memory, packer->tables);
    LIST_FREE(memory, packer->table_order);
    LIST_FREE(memory, packer->key_orders);
    LIST_FREE(memory, packer->ranks);
    LIST_FREE(memory, packer->sorted_keys);
    LIST_FREE(memory, packer->list);
    LIST_FREE(memory, packer->fields);
    LIST_FREE(memory, packer->key_addresses);
    LIST_FREE(memory, packer->keys);
    LIST_FREE(memory, packer->pairs);
    stance_buffer_free(&packer->string_part);
    stance_buffer_free(&packer->shape_part);
    stance_buffer_free(&packer->entry_part);
    stance_buffer_free(&packer->length_part);
    stance_buffer_free(&packer->table_part);
    stance_memory_free(memory, packer, 1, sizeof *packer);
}

static bool has_failed(const Packer *packer) {
    return packer->refused || packer->out->no_memory;
}

static PackItem integer_item(size_t integer) {
    return (PackItem){.tag = TAG_INTEGER, .as.integer = (int64_t)integer};
}

static uint32_t table_number(Packer *packer, uint32_t id, uint32_t holder, const PackItem *key) {
    FoundTable *table = packer_table(packer, id);
    if (!table->number &&
        packer_got_memory(packer, LIST_APPEND(packer->memory, packer->table_order, id))) {
        table->number = (uint32_t)packer->table_order.count;
        table->holder = holder;
        table->key = *key;
    }
    return table->number;
}

/* `holder` and `key` locate the item, for error messages. For an item that is itself a key, `key`
 * is nil. */
static inline void write_item(Packer *packer, const PackItem *item, uint32_t holder, PackItem key) {
    Buffer *out = packer->out;
    write_uint(out, item->tag);
    switch (item->tag) {
    case TAG_INTEGER: write_int(out, item->as.integer); break;
    case TAG_FLOAT: write_float(out, item->as.number); break;
    case TAG_STRING:
    case TAG_NAMED_FUNCTION:
    case TAG_NAMED_TABLE: write_uint(out, stance_packer_string_number(packer, item->as.id)); break;
    case TAG_TABLE: write_uint(out, table_number(packer, item->as.id, holder, &key)); break;
    case TAG_REFUSED: stance_packer_refuse(packer, holder, &key, item->as.refusal); break;
    default: break;
    }
}

/* Returns the number of their shape. */
static uint32_t write_fields(Packer *packer, uint32_t id) {
    const KeyOrder *order = packer->fields.count ? stance_packer_key_order(packer) : NULL;
    if (!order) return 0;
    const uint32_t *ranks = packer->ranks.items + order->first_rank;
    for (size_t i = 0; i < packer->fields.count; i++) {
        PackItem key = {.tag = TAG_STRING, .as.id = packer->keys.items[ranks[i]]};
        write_item(packer, &packer->fields.items[ranks[i]], id, key);
    }
    return order->shape;
}

static void write_pairs(Packer *packer, uint32_t id) {
    for (size_t i = 0; i < packer->pairs.count; i++) {
        const Pair *pair = &packer->pairs.items[i];
        write_item(packer, &pair->key, id, (PackItem){.tag = TAG_NIL});
        write_item(packer, &pair->value, id, pair->key);
    }
}

/* The number of the string that names the metatable of the table on top, or 0. A part of a data
 * file is replaced on the stack by its contents. */
static uint32_t metatable_name(Packer *packer, uint32_t id) {
    lua_State *lua = packer->lua;
    if (!lua_getmetatable(lua, -1)) return 0;
    bool is_part = stance_read_only_is(lua, -2);
    uint32_t name = is_part ? 0 : stance_packer_metatable_name(packer);
    lua_pop(lua, 1);
    if (is_part) {
        stance_read_only_unwrap(lua, -1);
    } else if (!name && !packer_table(packer, id)->name) {
        stance_packer_refuse(packer, id, NULL, (Refusal){.kind = REFUSED_METATABLE});
    }
    return name && !has_failed(packer) ? stance_packer_string_number(packer, name) : 0;
}

static void blank_if_refused(PackItem *item) {
    if (item->tag == TAG_REFUSED) *item = (PackItem){.tag = TAG_FALSE};
}

/* An entry's content is only a fallback for when its name is gone, so a value in it that cannot be
 * saved is blanked rather than failing the save. */
static void blank_refused_items(Packer *packer) {
    for (size_t i = 0; i < packer->list.count; i++) blank_if_refused(&packer->list.items[i]);
    for (size_t i = 0; i < packer->fields.count; i++) blank_if_refused(&packer->fields.items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < packer->pairs.count; i++) {
        Pair pair = packer->pairs.items[i];
        blank_if_refused(&pair.value);
        if (pair.key.tag != TAG_REFUSED) packer->pairs.items[kept++] = pair;
    }
    packer->pairs.count = kept;
}

static bool has_powers_of_two_up_to(lua_State *lua, lua_Unsigned last) {
    bool has_all = true;
    for (lua_Unsigned key = 1; has_all && key <= last; key *= 2) {
        has_all = lua_rawgeti(lua, -1, (lua_Integer)key) != LUA_TNIL;
        lua_pop(lua, 1);
    }
    return has_all;
}

/* For a list with gaps, `#` depends on the size of the table's array part, and an array of size `#`
 * reproduces it. But Lua can also reach a large `#` by probing keys 1, 2, 4, ... with no array at
 * all. */
static void write_array_size(Packer *packer, uint32_t id) {
    enum { SLOT_SIZE = 16, SMALL_ARRAY = 64 };
    lua_Unsigned length = lua_rawlen(packer->lua, -1);
    if (length == packer->list.count || length > INT32_MAX) return;
    bool is_sparse = length > SMALL_ARRAY + 2 * (packer->list.count + packer->pairs.count);
    if (is_sparse && has_powers_of_two_up_to(packer->lua, length)) length = 0;
    if (length > packer->memory->used / SLOT_SIZE) return;
    write_uint(&packer->length_part, packer_table(packer, id)->number);
    write_uint(&packer->length_part, length);
    packer->lengths_written++;
}

static void write_entry_name(Packer *packer, const FoundTable *table, size_t content_size) {
    write_uint(&packer->entry_part, table->number);
    write_uint(&packer->entry_part, stance_packer_string_number(packer, table->name));
    write_uint(&packer->entry_part, content_size);
    packer->entries_written++;
}

static void write_table(Packer *packer, uint32_t id) {
    lua_rawgeti(packer->lua, packer->anchors, id);
    uint32_t metatable = metatable_name(packer, id);
    stance_packer_gather(packer);
    if (packer->pairs.count) write_array_size(packer, id);
    lua_pop(packer->lua, 1);
    if (has_failed(packer)) return;
    if (packer_table(packer, id)->name) blank_refused_items(packer);

    size_t start = packer->out->size;
    for (size_t i = 0; i < packer->list.count; i++) {
        write_item(packer, &packer->list.items[i], id, integer_item(i + 1));
    }
    uint32_t shape = write_fields(packer, id);
    write_pairs(packer, id);

    Buffer *part = &packer->table_part;
    write_uint(part, packer->list.count);
    write_uint(part, shape);
    write_uint(part, packer->pairs.count);
    write_uint(part, metatable);
    if (id <= packer->roots->leading) return;
    const FoundTable *table = packer_table(packer, id);
    if (table->name) write_entry_name(packer, table, packer->out->size - start);
    write_uint(part, table->entity);
    if (!table->entity) return;
    write_uint(part, table->machine ? stance_packer_string_number(packer, table->machine) : 0);
}

static void write_roots(Packer *packer) {
    const Roots *roots = packer->roots;
    for (size_t root = 0; root < roots->count && !has_failed(packer); root++) {
        PackItem key = integer_item(root);
        roots->push(roots->context, packer->lua, root);
        if (root < roots->leading) {
            uint32_t id = stance_packer_add_table(packer);
            if (id) table_number(packer, id, 0, &key);
        } else {
            PackItem item = stance_packer_item(packer);
            if (!has_failed(packer)) write_item(packer, &item, 0, key);
        }
        lua_pop(packer->lua, 1);
    }
}

static void write_contents(Packer *packer) {
    Buffer *out = packer->out;
    write_word(out, 0);
    size_t start = out->size;
    write_roots(packer);
    for (size_t i = 0; i < packer->table_order.count && !has_failed(packer); i++) {
        write_table(packer, packer->table_order.items[i]);
    }
    if (!has_failed(packer))
        set_word_at((uint8_t *)out->bytes + start - WORD_SIZE, out->size - start);
}

static void write_counted(Buffer *out, size_t count, const Buffer *part) {
    write_uint(out, count);
    stance_write_part(out, part);
}

bool stance_packer_fits_version_1(const Packer *packer) {
    return packer->roots->plain && !packer->lengths_written;
}

bool stance_pack(lua_State *lua, Packer *packer, const Roots *roots, Buffer *out, Text *why) {
    luaL_checkstack(lua, STACK_NEEDED, NULL);
    int top = lua_gettop(lua);
    packer->lua = lua;
    packer->roots = roots;
    packer->out = out;
    packer->why = why;
    lua_createtable(lua, (int)roots->leading, 0);
    packer->anchors = lua_gettop(lua);
    packer->filter = stance_names_push_filter(lua);
    stance_names_look_afresh(lua);
    Memory *memory = packer->memory;
    packer_got_memory(packer, stance_index_map_reserve(&packer->table_ids, memory, roots->count) &&
                                  LIST_RESERVE(memory, packer->tables, roots->count));

    write_contents(packer);
    write_counted(out, packer->strings_written, &packer->string_part);
    write_counted(out, packer->shapes.entries.count, &packer->shape_part);
    if (!stance_packer_fits_version_1(packer)) {
        write_counted(out, packer->entries_written, &packer->entry_part);
        write_counted(out, packer->lengths_written, &packer->length_part);
    }
    write_counted(out, packer->table_order.count, &packer->table_part);
    lua_settop(lua, top);
    return !packer->refused;
}

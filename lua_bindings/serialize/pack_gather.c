/* Takes values and the contents of tables off Lua's stack, and finds their one order. */
#include "heapsort.h"
#include "runtime/runtime.h"
#include "serialize/packer.h"

uint32_t stance_packer_intern(Packer *packer, const char *text, size_t length) {
    uint32_t id = stance_symbols_intern(&packer->strings, packer->memory, text, length);
    bool added = id && LIST_RESERVE(packer->memory, packer->string_numbers, id);
    return packer_got_memory(packer, added) ? id : 0;
}

static uint32_t string_id(Packer *packer, int index) {
    uintptr_t address = (uintptr_t)lua_topointer(packer->lua, index);
    uint32_t id = stance_index_map_get(&packer->string_ids, address);
    if (id) return id;
    size_t length;
    const char *text = lua_tolstring(packer->lua, index, &length);
    id = stance_packer_intern(packer, text, length);
    packer_got_memory(packer,
                      id && stance_index_map_put(&packer->string_ids, packer->memory, address, id));
    return id;
}

uint32_t stance_packer_add_table(Packer *packer) {
    lua_State *lua = packer->lua;
    uint32_t id = (uint32_t)packer->tables.count + 1;
    uintptr_t address = (uintptr_t)lua_topointer(lua, -1);
    bool added = LIST_APPEND(packer->memory, packer->tables, ((FoundTable){0})) &&
                 stance_index_map_put(&packer->table_ids, packer->memory, address, id);
    if (!packer_got_memory(packer, added)) return 0;
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, packer->anchors, id);
    return id;
}

static void note_identity(Packer *packer, uint32_t id, Identity identity) {
    FoundTable *table = packer_table(packer, id);
    table->entity = identity.number;
    if (!identity.machine) return;
    const Symbols *symbols = &runtime_of(packer->lua)->core->symbols;
    const SymbolEntry *name = &symbols->entries.items[identity.machine - 1];
    table->machine = stance_packer_intern(packer, name->text, name->length);
}

static PackItem table_item(Packer *packer) {
    uintptr_t address = (uintptr_t)lua_topointer(packer->lua, -1);
    uint32_t id = stance_index_map_get(&packer->table_ids, address);
    if (id) return (PackItem){.tag = TAG_TABLE, .as.id = id};
    bool has_content;
    uint32_t name = stance_packer_table_name(packer, &has_content);
    if (!has_content) return (PackItem){.tag = TAG_NAMED_TABLE, .as.id = name};
    Identity identity = stance_entity_tables_identity(packer->lua, -1);
    if (identity.number && packer->roots->plain) return packer_refused(REFUSED_ENTITY);
    id = stance_packer_add_table(packer);
    if (id) packer_table(packer, id)->name = name;
    if (id && identity.number) note_identity(packer, id, identity);
    return (PackItem){.tag = TAG_TABLE, .as.id = id};
}

static inline PackItem item_on_top(Packer *packer) {
    lua_State *lua = packer->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNUMBER:
        if (lua_isinteger(lua, -1)) {
            return (PackItem){.tag = TAG_INTEGER, .as.integer = lua_tointeger(lua, -1)};
        }
        return (PackItem){.tag = TAG_FLOAT, .as.number = lua_tonumber(lua, -1)};
    case LUA_TSTRING: return (PackItem){.tag = TAG_STRING, .as.id = string_id(packer, -1)};
    case LUA_TBOOLEAN: return (PackItem){.tag = lua_toboolean(lua, -1) ? TAG_TRUE : TAG_FALSE};
    case LUA_TTABLE: return table_item(packer);
    case LUA_TFUNCTION: return stance_packer_function(packer);
    case LUA_TNIL: return (PackItem){.tag = TAG_NIL};
    default: return packer_refused(REFUSED_USERDATA);
    }
}

PackItem stance_packer_item(Packer *packer) {
    return item_on_top(packer);
}

/* ---- Keys that are no strings --------------------------------------------------------------- */

/* Appends the pair's value to the list, if its key is the next index. */
static bool extend_list(Packer *packer, const Pair *pair) {
    if (pair->key.tag != TAG_INTEGER || pair->key.as.integer != (int64_t)packer->list.count + 1) {
        return false;
    }
    packer_got_memory(packer, LIST_APPEND(packer->memory, packer->list, pair->value));
    return true;
}

/* Takes `value` under the key on top. */
static void gather_other_pair(Packer *packer, PackItem value) {
    Pair pair = {.key = item_on_top(packer), .value = value};
    if (extend_list(packer, &pair) || packer->out->no_memory) return;
    if (pair.key.tag >= TAG_TABLE && packer->roots->plain) pair.key = packer_refused(REFUSED_KEY);
    if (pair.key.tag == TAG_TABLE) stance_packer_rank_key(packer, &pair);
    packer_got_memory(packer, LIST_APPEND(packer->memory, packer->pairs, pair));
}

static void sort_pairs(Packer *packer) {
    Pair *pairs = packer->pairs.items;
    stance_packer_sort_pairs(packer);
    size_t kept = 0;
    for (size_t i = 0; i < packer->pairs.count; i++) {
        if (!extend_list(packer, &pairs[i])) pairs[kept++] = pairs[i];
    }
    packer->pairs.count = kept;
}

/* ---- String keys ---------------------------------------------------------------------------- */

/* Makes the string on top the key of the next field, and drops the keys cached from the previous
 * table from that position on. */
static bool replace_key(Packer *packer, const void *address) {
    packer->key_order = 0;
    packer->keys.count = packer->key_addresses.count = packer->fields.count;
    uint32_t id = string_id(packer, -1);
    return packer_got_memory(
        packer, LIST_RESERVE(packer->memory, packer->fields, packer->fields.count + 1) &&
                    LIST_APPEND(packer->memory, packer->keys, id) &&
                    LIST_APPEND(packer->memory, packer->key_addresses, address));
}

/* Takes `value` under the key on top. */
static void gather_pair(Packer *packer, PackItem value) {
    size_t at = packer->fields.count;
    const void *address = lua_topointer(packer->lua, -1);
    if (at >= packer->key_addresses.count || packer->key_addresses.items[at] != address) {
        if (lua_type(packer->lua, -1) != LUA_TSTRING) {
            gather_other_pair(packer, value);
            return;
        }
        if (!replace_key(packer, address)) return;
    }
    packer->fields.items[packer->fields.count++] = value;
}

void stance_packer_gather(Packer *packer) {
    lua_State *lua = packer->lua;
    packer->list.count = packer->fields.count = packer->pairs.count = 0;
    lua_pushnil(lua);
    while (lua_next(lua, -2)) {
        PackItem value = item_on_top(packer);
        lua_pop(lua, 1);
        gather_pair(packer, value);
    }
    if (packer->fields.count && packer->fields.count != packer->keys.count) {
        packer->key_order = 0;
        packer->keys.count = packer->key_addresses.count = packer->fields.count;
    }
    if (packer->pairs.count && !packer->out->no_memory) sort_pairs(packer);
}

uint32_t stance_packer_string_number(Packer *packer, uint32_t id) {
    uint32_t *number = &packer->string_numbers.items[id - 1];
    if (!*number) {
        const SymbolEntry *string = packer_string(packer, id);
        stance_write_text(&packer->string_part, string->text, string->length);
        *number = ++packer->strings_written;
    }
    return *number;
}

static bool key_precedes(const void *context, const void *left, const void *right) {
    const Packer *packer = context;
    const uint32_t *keys = packer->keys.items;
    return stance_packer_string_precedes(packer, keys[*(const uint32_t *)left],
                                         keys[*(const uint32_t *)right]);
}

static uint32_t intern_ids(Packer *packer, Symbols *known, const uint32_t *ids) {
    size_t size = packer->keys.count * sizeof *ids;
    return stance_symbols_intern(known, packer->memory, (const char *)ids, size);
}

/* The number of the shape with the keys in `sorted_keys`. A new shape is also written out. */
static uint32_t shape_number(Packer *packer) {
    const uint32_t *sorted = packer->sorted_keys.items;
    size_t written = packer->shapes.entries.count;
    uint32_t shape = intern_ids(packer, &packer->shapes, sorted);
    if (shape <= written) return shape;
    write_uint(&packer->shape_part, packer->keys.count);
    for (size_t i = 0; i < packer->keys.count; i++) {
        write_uint(&packer->shape_part, stance_packer_string_number(packer, sorted[i]));
    }
    return shape;
}

static bool add_key_order(Packer *packer) {
    size_t count = packer->keys.count;
    KeyOrder order = {.first_rank = packer->ranks.count};
    if (!LIST_RESERVE(packer->memory, packer->ranks, order.first_rank + count) ||
        !LIST_RESERVE(packer->memory, packer->sorted_keys, count)) {
        return false;
    }
    uint32_t *ranks = packer->ranks.items + order.first_rank;
    packer->ranks.count += count;
    for (size_t i = 0; i < count; i++) ranks[i] = (uint32_t)i;
    stance_heapsort(ranks, count, sizeof *ranks, key_precedes, packer);
    for (size_t i = 0; i < count; i++) packer->sorted_keys.items[i] = packer->keys.items[ranks[i]];
    order.shape = shape_number(packer);
    return order.shape && LIST_APPEND(packer->memory, packer->key_orders, order);
}

const KeyOrder *stance_packer_key_order(Packer *packer) {
    if (!packer->key_order) {
        uint32_t id = intern_ids(packer, &packer->key_order_ids, packer->keys.items);
        bool known = id && (id <= packer->key_orders.count || add_key_order(packer));
        if (!packer_got_memory(packer, known)) return NULL;
        packer->key_order = id;
    }
    return &packer->key_orders.items[packer->key_order - 1];
}

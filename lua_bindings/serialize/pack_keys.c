/* The canonical order of the keys that are neither strings nor in a table's list.
 *
 * A table that appears only as a key can be distinguished only by its content. Two such keys with
 * equal content and equal values come in no fixed order. */
#include <lauxlib.h>

#include "hash.h"
#include "heapsort.h"
#include "runtime/runtime.h"
#include "runtime/scalars.h"
#include "serialize/packer.h"

enum { KEY_DEPTH = 2 };

static uint64_t hash_table(Packer *packer, int table, int depth);

/* Many keys may hold one large table, so the hashes of inner tables are kept. */
static uint64_t hash_value(Packer *packer, int index, int depth) {
    lua_State *lua = packer->lua;
    uint64_t entity = stance_entity_tables_number(lua, index);
    if (entity) return entity;
    if (!depth || !lua_istable(lua, index)) return stance_scalars_hash(lua, index);
    if (depth == KEY_DEPTH) return hash_table(packer, index, depth);
    uintptr_t address = (uintptr_t)lua_topointer(lua, index);
    uint32_t hash = stance_index_map_get(&packer->content_hashes, address);
    if (hash) return hash;
    hash = (uint32_t)hash_table(packer, index, depth) | 1;
    packer_got_memory(packer,
                      stance_index_map_put(&packer->content_hashes, packer->memory, address, hash));
    return hash;
}

static uint64_t hash_table(Packer *packer, int table, int depth) {
    lua_State *lua = packer->lua;
    int key = lua_gettop(lua) + 1;
    uint64_t sum = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        sum += hash_number(hash_number(HASH_START, hash_value(packer, key, depth - 1)),
                           hash_value(packer, key + 1, depth - 1));
    }
    return sum;
}

void stance_packer_rank_key(Packer *packer, Pair *pair) {
    lua_State *lua = packer->lua;
    FoundTable *table = packer_table(packer, pair->key.as.id);
    int key = lua_gettop(lua);
    table->entity = stance_entity_tables_number(lua, key);
    if (table->entity || table->name || table->number) return;
    lua_pushvalue(lua, key);
    lua_rawget(lua, key - 1);
    pair->hash =
        hash_number(hash_value(packer, key, KEY_DEPTH), hash_value(packer, key + 1, KEY_DEPTH - 1));
    lua_pop(lua, 1);
}

bool stance_packer_string_precedes(const Packer *packer, uint32_t left, uint32_t right) {
    const SymbolEntry *one = packer_string(packer, left);
    const SymbolEntry *other = packer_string(packer, right);
    size_t shared = one->length < other->length ? one->length : other->length;
    int order = memcmp(one->text, other->text, shared);
    return order ? order < 0 : one->length < other->length;
}

typedef enum KeyGroup { BY_ENTITY, BY_NAME, BY_NUMBER, BY_CONTENT } KeyGroup;

static KeyGroup group_of(const FoundTable *table) {
    if (table->entity) return BY_ENTITY;
    return table->name ? BY_NAME : table->number ? BY_NUMBER : BY_CONTENT;
}

static bool table_precedes(const Packer *packer, const Pair *left, const Pair *right) {
    const FoundTable *one = packer_table(packer, left->key.as.id);
    const FoundTable *other = packer_table(packer, right->key.as.id);
    if (group_of(one) != group_of(other)) return group_of(one) < group_of(other);
    switch (group_of(one)) {
    case BY_ENTITY: return one->entity < other->entity;
    case BY_NAME: return stance_packer_string_precedes(packer, one->name, other->name);
    case BY_NUMBER: return one->number < other->number;
    default: return left->hash < right->hash;
    }
}

static bool pair_precedes(const void *packer, const void *left, const void *right) {
    const PackItem *one = &((const Pair *)left)->key;
    const PackItem *other = &((const Pair *)right)->key;
    if (one->tag != other->tag) return one->tag < other->tag;
    switch (one->tag) {
    case TAG_INTEGER: return one->as.integer < other->as.integer;
    case TAG_FLOAT: return one->as.number < other->as.number;
    case TAG_TABLE: return table_precedes(packer, left, right);
    case TAG_NAMED_FUNCTION:
    case TAG_NAMED_TABLE: return stance_packer_string_precedes(packer, one->as.id, other->as.id);
    default: return false;
    }
}

void stance_packer_sort_pairs(Packer *packer) {
    stance_heapsort(packer->pairs.items, packer->pairs.count, sizeof(Pair), pair_precedes, packer);
}

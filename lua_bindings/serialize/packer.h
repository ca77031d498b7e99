/* What the files that pack share.
 *
 * Lua hands out a table's contents in no fixed order. So strings and tables get an *id* as they are
 * found, and their *number*, which is what the bytes hold, only when they are first written. */
#ifndef STANCE_PACKER_H
#define STANCE_PACKER_H

#include "index_map.h"
#include "serialize/pack.h"
#include "symbols.h"

typedef enum Refusal {
    REFUSED_FUNCTION,
    REFUSED_METATABLE,
    REFUSED_USERDATA,
    REFUSED_ENTITY,
    REFUSED_KEY
} Refusal;

/* A Lua value, off the stack. */
typedef struct PackItem {
    Tag tag;
    union {
        int64_t integer;
        double number;
        uint32_t id; /* of a string, a registered name or a table */
        Refusal refusal;
    } as;
} PackItem;

typedef struct Pair {
    PackItem key, value;
} Pair;

typedef struct FoundTable {
    PackItem key;     /* in its holder; for a root, its index as an integer */
    uint64_t entity;  /* the number of the entity whose `self` it is; not set for leading tables */
    uint32_t machine; /* the id of the name of that entity's machine, or 0 */
    uint32_t holder;  /* the id of the table where it was first written, or 0 for a root */
    uint32_t number;
} FoundTable;

/* One order in which Lua has given a set of string keys, and how to sort it. */
typedef struct KeyOrder {
    uint32_t shape;
    size_t first_rank;
} KeyOrder;

struct Packer {
    lua_State *lua;
    Memory *memory;
    const Roots *roots;
    Buffer *out;
    Text *why;
    bool refused;
    int anchors;   /* on the stack: a list of the tables, by id */
    int names;     /* on the stack: from registered values to their names */
    int stand_ins; /* the same, for values whose names are missing; 0 if there are none */

    IndexMap string_ids; /* by address, since most strings are interned */
    Symbols strings;     /* by content, since long ones are not */
    LIST(uint32_t) string_numbers;
    uint32_t strings_written;

    IndexMap table_ids;
    LIST(FoundTable) tables;
    LIST(uint32_t) table_order; /* ids by number */

    /* Both hold arrays of string ids. Sorting thus happens once for each kind of table. */
    Symbols key_order_ids, shapes;
    LIST(KeyOrder) key_orders;
    LIST(uint32_t) ranks;
    LIST(uint32_t) sorted_keys;

    /* The table being written. Its keys stay, because the next one is likely to have the same. */
    LIST(PackItem) list;
    LIST(PackItem) fields;
    LIST(const void *) key_addresses;
    LIST(uint32_t) keys;
    uint32_t key_order; /* the id for `keys`, or 0 if they have changed */
    LIST(Pair) pairs;

    Buffer string_part, shape_part, table_part;
};

/* These mark `out` when memory runs out, and then return nothing of use. */

/* The value on top of the stack, which stays. */
PackItem stance_packer_item(Packer *packer);
/* Takes in the table on top of the stack as a new one, whatever it is. Returns its id. */
uint32_t stance_packer_add_table(Packer *packer);
/* Fills `list`, `fields` and the sorted `pairs` from the table on top of the stack. */
void stance_packer_gather(Packer *packer);
/* How to write `fields`, of which there must be some. NULL on failure. */
const KeyOrder *stance_packer_key_order(Packer *packer);
uint32_t stance_packer_string_number(Packer *packer, uint32_t id);

/* Says what is wrong with the value at `key` in table `holder`; with no key, with the table. */
void stance_packer_refuse(Packer *packer, uint32_t holder, const PackItem *key, Refusal refusal);

static inline bool packer_got_memory(Packer *packer, bool allocated) {
    if (!allocated) packer->out->no_memory = true;
    return allocated;
}

static inline FoundTable *packer_table(const Packer *packer, uint32_t id) {
    return &packer->tables.items[id - 1];
}

static inline const SymbolEntry *packer_string(const Packer *packer, uint32_t id) {
    return &packer->strings.entries.items[id - 1];
}

#endif

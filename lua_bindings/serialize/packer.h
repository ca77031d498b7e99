/* What the files that pack share.
 *
 * Lua hands out a table's contents in no fixed order. So strings and tables get an *id* as they are
 * found, and their *number*, which is what the bytes hold, only when they are first written. */
#ifndef STANCE_PACKER_H
#define STANCE_PACKER_H

#include "index_map.h"
#include "serialize/pack.h"
#include "symbols.h"

typedef enum RefusalKind {
    REFUSED_FUNCTION,
    REFUSED_CLOSURE,
    REFUSED_METATABLE,
    REFUSED_USERDATA,
    REFUSED_ENTITY,
    REFUSED_KEY
} RefusalKind;

typedef struct Refusal {
    RefusalKind kind;
    uint32_t upvalue; /* of a closure: the id of the name of one that has changed */
} Refusal;

/* A Lua value, off the stack. */
typedef struct PackItem {
    Tag tag;
    union {
        int64_t integer;
        double number;
        uint32_t id; /* of a string, a name or a table */
        Refusal refusal;
    } as;
} PackItem;

typedef struct Pair {
    PackItem key, value;
    uint64_t hash; /* of key and value, to order a table key that has no other identity */
} Pair;

typedef struct FoundTable {
    PackItem key;     /* in its holder; for a root, its index as an integer */
    uint64_t entity;  /* the number of the entity whose `self` it is; not set for leading tables */
    uint32_t machine; /* the id of the name of that entity's machine, or 0 */
    uint32_t holder;  /* the id of the table where it was first written, or 0 for a root */
    uint32_t number;
    uint32_t name; /* the id of its name, if it is an entry or a part of a data file */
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
    int anchors; /* on the stack: a list of the tables, by id */
    int filter;  /* on the stack: see stance_names_push_filter */

    IndexMap string_ids; /* by address, since most strings are interned */
    Symbols strings;     /* by content, since long ones are not */
    LIST(uint32_t) string_numbers;
    uint32_t strings_written;

    /* By address: the ids of the names of values that are written by name alone. */
    IndexMap name_ids, metatable_ids;

    IndexMap content_hashes; /* see pack_keys.c */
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

    Buffer string_part, shape_part, entry_part, length_part, table_part;
    uint32_t entries_written, lengths_written;
};

/* When memory runs out, these set `no_memory` in `out` and return a meaningless value. */

/* The value on top of the stack, which stays. */
PackItem stance_packer_item(Packer *packer);
/* Registers the table on top of the stack as a new table, whatever kind it is. Returns its id. */
uint32_t stance_packer_add_table(Packer *packer);
/* Fills `list`, `fields` and the sorted `pairs` from the table on top of the stack. */
void stance_packer_gather(Packer *packer);
/* How to write `fields`, of which there must be some. NULL on failure. */
const KeyOrder *stance_packer_key_order(Packer *packer);
uint32_t stance_packer_string_number(Packer *packer, uint32_t id);
uint32_t stance_packer_intern(Packer *packer, const char *text, size_t length);

/* These three name the value on top, which stays. The last two give a string's id, or 0. */
PackItem stance_packer_function(Packer *packer);
uint32_t stance_packer_table_name(Packer *packer, bool *has_content);
uint32_t stance_packer_metatable_name(Packer *packer);

/* Prepares a pair for sorting. Its key is a table, on top of the stack, with the table that holds
 * it just beneath. */
void stance_packer_rank_key(Packer *packer, Pair *pair);
void stance_packer_sort_pairs(Packer *packer);
bool stance_packer_string_precedes(const Packer *packer, uint32_t left, uint32_t right);

/* Reports why the value at `key` in table `holder` cannot be packed. With a NULL key, the report is
 * about the table itself. */
void stance_packer_refuse(Packer *packer, uint32_t holder, const PackItem *key, Refusal refusal);

static inline PackItem packer_refused(RefusalKind kind) {
    return (PackItem){.tag = TAG_REFUSED, .as.refusal.kind = kind};
}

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

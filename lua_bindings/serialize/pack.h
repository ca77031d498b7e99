/* Lasting data as bytes: a list of root values, and all the tables that they reach.
 *
 * Equal data gives equal bytes, whatever its addresses and hash order. Neither direction recurses,
 * so data may nest to any depth. docs/formats.md has the layout.
 *
 * The functions that take a lua_State raise only when memory runs out. */
#ifndef STANCE_PACK_H
#define STANCE_PACK_H

#include <lua.h>

#include "bytes.h"
#include "serialize/name_lookup.h"

/* Each value starts with one. The numbers are part of the format. */
typedef enum Tag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE,
    TAG_NAMED_FUNCTION,
    TAG_NAMED_TABLE,
    TAG_REFUSED /* never written */
} Tag;

/* ---- Packing -------------------------------------------------------------------------------- */

typedef struct Roots {
    void *context;
    size_t count;
    /* The first `leading` roots are tables that differ from each other, and the reader knows what
     * they are: in a save, `world` and each `self`. */
    size_t leading;
    bool plain; /* refuse entities, functions, metatables, and tables as keys */
    void (*push)(void *context, lua_State *lua, size_t root);
    void (*name)(void *context, size_t root, Text *path); /* starts an error's path */
} Roots;

typedef struct Packer Packer;

/* A packer can be used once. Its memory is not on Lua's stack, so that it can be freed after an
 * error. `create` returns NULL when memory runs out; `destroy` accepts NULL. */
Packer *stance_packer_create(Memory *memory);
void stance_packer_destroy(Packer *packer);

/* False if something cannot be packed; `why` then has its path and the reason. Running out of the
 * host's memory shows in `out`. */
bool stance_pack(lua_State *lua, Packer *packer, const Roots *roots, Buffer *out, Text *why);

/* Whether it wrote version 1, as it does for plain data with no gap in a list. */
bool stance_packer_fits_version_1(const Packer *packer);

/* ---- Unpacking ------------------------------------------------------------------------------ */

typedef struct Unpacking {
    /* As they were packed. The first leading table is `world`, and the rest are entities. */
    size_t root_count, leading;
    NameLookup *names; /* NULL for plain data */
} Unpacking;

/* What stance_unpack pushes, counted from the first. */
enum {
    UNPACKED_TABLES, /* a list that starts with the leading tables; the first has world's fields */
    UNPACKED_ROOTS,  /* a list of the other roots */
    UNPACKED_COUNT
};

/* Changes nothing that a script can see. False if the reader fails, and then it pushes nothing. */
bool stance_unpack(lua_State *lua, Reader *in, const Unpacking *unpacking);

#endif

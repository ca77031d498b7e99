/* Lasting data as bytes: a list of root values, and all the tables that they reach.
 *
 * Equal data gives equal bytes, whatever its addresses and hash order. Neither direction recurses,
 * so data may nest to any depth. docs/formats.md has the layout.
 *
 * The functions that take a lua_State raise only when memory runs out, or if a metatable to be
 * restored has a __gc. */
#ifndef STANCE_PACK_H
#define STANCE_PACK_H

#include <lua.h>

#include "bytes.h"
#include "text.h"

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
    bool plain; /* refuse entities and registered values too */
    void (*push)(void *context, lua_State *lua, size_t root);
    void (*name)(void *context, size_t root, Text *path); /* starts the path of a refusal */
} Roots;

typedef struct Packer Packer;

/* A packer is good for one use. Its memory is apart from Lua's stack, so that it can be freed after
 * an error. Creating returns NULL when memory runs out; destroying allows NULL. */
Packer *stance_packer_create(Memory *memory);
void stance_packer_destroy(Packer *packer);

/* False if something cannot be packed; `why` then has its path and the reason. Running out of the
 * host's memory shows in `out`. */
bool stance_pack(lua_State *lua, Packer *packer, const Roots *roots, Buffer *out, Text *why);

/* ---- Unpacking ------------------------------------------------------------------------------ */

typedef struct Unpacking {
    /* As they were packed. The first leading table is `world`, and the rest are entities. */
    size_t root_count, leading;
    bool plain;
    /* Unless `plain`, a table on the stack. It gains a list of the names that are no longer
     * registered, and under each name, what stands in for its value. */
    int missing;
} Unpacking;

/* What stance_unpack pushes, counted from the first. */
enum {
    UNPACKED_TABLES, /* a list that starts with the leading tables; the first has world's fields */
    UNPACKED_ROOTS,  /* a list of the other roots */
    UNPACKED_COUNT
};

/* Changes nothing that a script can see. False if the reader fails, and then it pushes nothing. */
bool stance_unpack(lua_State *lua, Reader *in, const Unpacking *unpacking);

/* Pushes the weak table from each stand-in to its name, or nil if there has been none. */
void stance_unpack_push_stand_ins(lua_State *lua);

#endif

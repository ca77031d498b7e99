/* The shared, read-only tables that read_data returns.
 *
 * Each table in a document, called a part, is an empty proxy, so that every assignment to it is
 * caught. Its fields are in a second table, which is filled on first use and never exposed to
 * scripts. So C code that reads a script's table raw must first unwrap it. A part keeps its
 * identity for as long as its document lives, and keeps that document alive. */
#ifndef STANCE_READ_ONLY_H
#define STANCE_READ_ONLY_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* Pushes the value at offset `root` of a document's bytes, which it copies. `name` is the file's
 * path, followed by its options: "enemies.csv?key=kind". */
void stance_read_only_push_document(lua_State *lua, const char *name, const char *bytes,
                                    size_t size, uint32_t root);

/* Pushes the root of that name in the scripts now loading or playing, and reads the file if need
 * be. False, with nothing pushed, if the file is gone or broken. */
bool stance_read_only_push_file(lua_State *lua, const char *name);

/* Whether the value is a part. Never raises. */
bool stance_read_only_is(lua_State *lua, int index);

/* Pushes the table of a part's fields, in which each table is a part again. It must not be changed.
 * False, with nothing pushed, for any other value. */
bool stance_read_only_push_contents(lua_State *lua, int index);

/* Replaces a part with those contents, and leaves any other value as it is. */
void stance_read_only_unwrap(lua_State *lua, int index);

/* ---- These take only a part ----------------------------------------------------------------- */

/* Pushes a deep copy, made of ordinary tables. */
void stance_read_only_push_copy(lua_State *lua, int index);

void stance_read_only_push_root(lua_State *lua, int index);

/* Pushes a list: the document's name, and then the keys that lead from its root to the part. */
void stance_read_only_push_path(lua_State *lua, int index);

/* Raises the error for a change to it. */
int stance_read_only_refuse(lua_State *lua, int index);

/* These three never raise. The size is in bytes, and the hash is of the content alone; both cover
 * all that the part holds. The position is its offset in the document called `name`. */
size_t stance_read_only_size(lua_State *lua, int index);
uint64_t stance_read_only_hash(lua_State *lua, int index);
uint32_t stance_read_only_position(lua_State *lua, int index, const char **name);

#endif

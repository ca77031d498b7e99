/* The scripts' part of a save: `world`, each `self`, the values of payloads, and the defaults of
 * charts. Every function here may raise, as those of pack.h do. */
#ifndef STANCE_LASTING_DATA_H
#define STANCE_LASTING_DATA_H

#include "serialize/pack.h"
#include "snapshot/snapshot.h"

/* Both behave as stance_pack. The snapshot must have been written already. */
bool stance_lasting_pack(lua_State *lua, Packer *packer, const Snapshot *snapshot, Buffer *out,
                         Text *why);
bool stance_lasting_pack_defaults(lua_State *lua, Packer *packer, const Chart *chart, Buffer *out,
                                  Text *why);

/* Gives an outline its `data`. */
void stance_lasting_unpack_defaults(lua_State *lua, Reader *in, NameLookup *names, Chart *outline);

/* Reads the rest of a save, and replaces the running game's data with it. If it raises or the
 * reader fails, nothing is replaced. The snapshot must have been read already, and its game, which
 * has `index_count` entity indexes, must replace the core's straight afterwards. */
void stance_lasting_restore(lua_State *lua, Reader *in, NameLookup *names, const Snapshot *snapshot,
                            uint32_t index_count);

#endif

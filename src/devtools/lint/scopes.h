/* Which names are local at a token, as a script is read from its top. A local counts from its own
 * statement on, so in doubt a name is local. */
#ifndef STANCE_SCOPES_H
#define STANCE_SCOPES_H

#include "append.h"
#include "diagnostics/lexer.h"

typedef struct LuaBlock {
    size_t first_local;
    bool awaits_do; /* opened by `for`, so its `do` opens no new block */
} LuaBlock;

/* All zeroes is the top of a file. */
typedef struct Scopes {
    LIST(uint64_t) locals; /* hashes of their names */
    LIST(LuaBlock) blocks;
    IndexMap counts; /* how often each hash is among the locals */
} Scopes;

/* Call it for every token in turn. `rest` is what follows the token. */
void scopes_read(Scopes *scopes, Token token, Lexer rest);

bool scopes_have(const Scopes *scopes, const char *name, size_t length);
void scopes_free(Scopes *scopes);

#endif

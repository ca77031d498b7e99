/* The file that tells the editor and the tools what a C game gives its scripts.
 *
 * It holds annotations for the Lua language server, and ends with a comment for each declaration,
 * which is what the tools read back:
 *
 *     --stance function NAME [SIGNATURE]
 *     --stance value NAME
 *     --stance member STRUCT NAME TYPE SIZE [readonly]
 *     --stance machine STRUCT MACHINE */
#ifndef STANCE_DEFINITIONS_FILE_H
#define STANCE_DEFINITIONS_FILE_H

#include "stance.h"

#define DEFINITIONS_FILE ".stance/definitions/c_game.lua" /* within the game's folder */

/* Writes the file if the game wants one and it is out of date; that check is cheap. `folder` is the
 * game's folder on disk. A failure logs a warning, once. */
void stance_definitions_update(stance_host *host, const char *folder);

typedef enum DeclarationKind {
    DECLARES_FUNCTION,
    DECLARES_VALUE, /* anything else that stance_lua_define gave */
    DECLARES_MEMBER,
    DECLARES_MACHINE /* stance_bind_only */
} DeclarationKind;

typedef struct Declaration {
    DeclarationKind kind;
    const char *name;     /* of the global */
    const char *detail;   /* a function's signature, or NULL; a machine's name */
    stance_member member; /* with an offset of 0 */
} Declaration;

/* Reads the next declaration from a file's text, splitting it into strings in place, and moves
 * `*text` past it. False at the end. Skips lines that it does not understand, such as those of a
 * later version. */
bool stance_definitions_next(char **text, Declaration *declaration);

#endif

/* What the player needs of the host beyond the public headers. Not installed; promises nothing. */
#ifndef STANCE_TOOLS_H
#define STANCE_TOOLS_H

#include "stance.h"

#include "api/bindings_support.h"
#include "api/exact_time.h"
#include "api/last_failure.h"
#include "api/presses.h"
#include "game_conf.h"

struct lua_State;

/* Old names, until their callers have moved. */
#ifndef STANCE_HOST_H
#define stance_input stance_press
#endif
#define stance_fault stance_problem_info
#define stance_tools_force stance_force
#define stance_tools_table_set stance_table_set

/* Call before loading. `is_key` lets a load refuse a binding to no key, and `nearest` (which may
 * return NULL) suggests one. The `stand_ins` of conf.lua become globals too. */
void stance_tools_play(stance_host *host, bool (*is_key)(const char *name),
                       const char *(*nearest)(const char *name));

/* ---- What went wrong, and what changed ------------------------------------------------------ */

/* `hear` is called before and after the game's files run, whether or not they load. */
void stance_tools_on_load(stance_host *host, void (*listener)(stance_host *host, bool begins));

/* Why the scripts on disk do not load, or NULL if they do. */
const stance_fault *stance_tools_load_fault(const stance_host *host);

/* Reloads even if no script has changed, which releases held entities: for when what failed lay
 * outside the scripts, such as a missing picture. */
stance_status stance_tools_retry(stance_host *host);

/* Counts good loads and reloads. */
uint64_t stance_tools_revision(const stance_host *host);

/* The name nearest in spelling to `wanted`, or NULL if none is near. */
const char *stance_tools_nearest(const char *wanted, const char *const *names, size_t count);

/* ---- Recordings: they have the same head as a save ------------------------------------------ */

#define STANCE_TOOLS_HEAD_SIZE 32

/* Fills in the head, for which `bytes` starts with room. */
void stance_tools_seal_recording(void *bytes, size_t size);

/* Refuses a file that is foreign, newer, truncated or corrupt. */
stance_status stance_tools_check_recording(stance_host *host, const void *bytes, size_t size);

/* ---- storage -------------------------------------------------------------------------------- */

/* Encodes the plain data at `index`. The bytes are the host's, until the next call. `name` starts
 * the path in a refusal. */
stance_status stance_tools_encode(stance_host *host, struct lua_State *lua, int index,
                                  const char *name, const void **bytes, size_t *size);

/* Pushes what stance_tools_encode wrote, or nothing if it fails. */
stance_status stance_tools_decode(stance_host *host, struct lua_State *lua, const void *bytes,
                                  size_t size);

#endif

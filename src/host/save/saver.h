/* What saving and restoring share, and the bytes that the host hands out after saving. */
#ifndef STANCE_SAVER_H
#define STANCE_SAVER_H

#include "host.h"
#include "save/envelope.h"
#include "serialize/pack.h"
#include "snapshot/snapshot.h"

enum { RANDOM_WORDS = sizeof(Random) / sizeof(uint64_t) };

struct Saver {
    Buffer save, storage;
};

/* The host's Saver, created on first use. NULL when memory runs out. */
Saver *stance_saver_of(stance_host *host);

/* Whether the failure was caused by the memory limit. If so, collects garbage, which happens
 * automatically only for Lua's own allocations. */
bool stance_saver_may_retry(stance_host *host, stance_status status);

/* As stance_envelope_open and stance_envelope_explain, with a status and the host's error. */
stance_status stance_saver_open(stance_host *host, EnvelopeKind kind, const void *bytes,
                                size_t size, Reader *body);
stance_status stance_saver_refuse(stance_host *host, EnvelopeKind kind, const Reader *body);

/* The allocations of one save or restore, kept off Lua's stack so that an error cannot leak
 * them. */
typedef struct Saving {
    stance_host *host;
    Snapshot snapshot;
    Packer *packer;
    Buffer machine;
    char refusal[MESSAGE_SIZE];
} Saving;

/* Fills `machine` with a chart's outline and defaults. False if those cannot be saved. It raises
 * when memory runs out. */
bool stance_saving_describe(lua_State *lua, Saving *saving, const Chart *chart, Text *why);
void stance_saving_free(Saving *saving);

#endif

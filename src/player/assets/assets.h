/* The images, fonts and sounds that scripts have named, each decoded once.
 *
 * A saved file takes the place of the old once it has stopped changing, and only if it decodes. The
 * cache is bounded: what has gone unused longest is let go, and read again if it is named again. */
#ifndef STANCE_ASSETS_H
#define STANCE_ASSETS_H

#include "assets/asset_files.h"

/* `owner` is what was given to assets_get. */
typedef struct AssetKind {
    const char *name;
    /* NULL on a problem. To keep the bytes, it takes their data and leaves NULL. It sets their size
     * to the memory that the value holds. */
    void *(*decode)(void *owner, AssetBytes *bytes, AssetError *error);
    /* `successor` is the newer version that takes its place, or NULL. */
    void (*release)(void *owner, void *value, void *successor);
    bool (*in_use)(void *owner, const void *value); /* may be NULL */
} AssetKind;

enum { MAX_ASSETS = 4096, MAX_ASSET_MB = 1024 };

typedef struct Asset Asset;

typedef struct Assets {
    char *folder;
    Asset *items[MAX_ASSETS];
    Uint32 hashes[MAX_ASSETS]; /* of their paths */
    size_t count;
    size_t weight; /* in bytes */
    Uint64 uses;
    size_t next_polled;
    Uint64 polled_at; /* in milliseconds */
} Assets;

/* For zeroed Assets. False when memory runs out. */
bool assets_init(Assets *assets, const char *folder);
void assets_free(Assets *assets);

/* The value lasts until the next call here, or while it is in use until the next poll. NULL on a
 * problem, which names the asset. */
void *assets_get(Assets *assets, const AssetKind *kind, void *owner, const char *path,
                 AssetError *error);

/* As media_poll. */
typedef void AssetReport(void *context, const char *path, const char *error);
bool assets_poll(Assets *assets, AssetReport *report, void *context);

#endif

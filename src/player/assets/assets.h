/* The images, fonts and sounds that scripts have named, each decoded once.
 *
 * The host reads and watches their files, as it does the scripts. An edited file replaces the old
 * version only if it decodes. The cache is bounded: the least recently used asset is evicted, and
 * read again if it is named again. */
#ifndef STANCE_ASSETS_H
#define STANCE_ASSETS_H

#include <string.h>

#include "assets/asset_bytes.h"
#include "hash.h"
#include "loader/game_files.h"

/* `owner` is what was given to assets_get. `decode` and `release` run under the decoders' lock. */
typedef struct AssetKind {
    const char *name;
    /* Returns NULL on failure. To keep the bytes, it takes `bytes->data` and sets that to NULL. It
     * sets `bytes->size` to the memory that the value uses. */
    void *(*decode)(void *owner, AssetBytes *bytes, AssetError *error);
    /* `successor` is the newer version that takes its place, or NULL. */
    void (*release)(void *owner, void *value, void *successor);
    bool (*in_use)(void *owner, const void *value); /* may be NULL */
} AssetKind;

enum { MAX_ASSETS = 4096, MAX_ASSET_MB = 1024, RECENT_BITS = 10, RECENT_ASSETS = 1 << RECENT_BITS };

typedef struct Asset {
    const AssetKind *kind;
    void *owner;
    void *value;   /* NULL if it has never loaded; it is still watched */
    size_t weight; /* in bytes */
    uint64_t last_use;
    uint64_t version; /* of the file that was last read */
    size_t path_length;
    char path[GAME_PATH_LIMIT];
} Asset;

/* Set `host`, and leave the rest zero. */
typedef struct Assets {
    stance_host *host;
    Asset *items[MAX_ASSETS];
    uint64_t hashes[MAX_ASSETS]; /* of their paths */
    size_t count;
    /* Loaded assets, by the address of the string that last named them. Scripts name an asset with
     * the same string on every frame, so this saves normalising and hashing the path. */
    Asset *recent[RECENT_ASSETS];
    size_t weight;
    uint64_t uses;
    uint64_t changes; /* the host's count of file changes at the last poll */
} Assets;

/* It does not use the host, which may be gone. */
void assets_free(Assets *assets);

/* The value is valid until the next call here or, if it is in use, until the next poll. Returns
 * NULL on failure, with an error that names the asset. */
void *assets_get(Assets *assets, const AssetKind *kind, void *owner, const char *path,
                 AssetError *error);

static inline Asset **assets_recent_slot(Assets *assets, const char *path) {
    return &assets->recent[hash_address(path, RECENT_BITS)];
}

/* The quick part of assets_get: NULL unless this very string has named the asset lately. */
static inline void *assets_get_recent(Assets *assets, const AssetKind *kind, const char *path,
                                      size_t length) {
    Asset *asset = *assets_recent_slot(assets, path);
    if (!asset || asset->kind != kind || asset->path_length != length ||
        memcmp(asset->path, path, length) != 0)
        return NULL;
    asset->last_use = ++assets->uses;
    return asset->value;
}

/* As media_poll. */
typedef void AssetReport(void *context, const char *path, const char *error);
bool assets_poll(Assets *assets, AssetReport *report, void *context);

#endif

#include "assets/assets.h"

#include <stdlib.h>
#include <string.h>

enum { SETTLE_MS = 30, MAX_POLLED_AT_ONCE = 256 };

struct Asset {
    const AssetKind *kind;
    void *owner;
    void *value; /* NULL if it has never loaded; it is still watched */
    size_t weight;
    Uint64 last_use;
    AssetStamp tried; /* the file that was last read */
    AssetStamp seen;  /* the file at the last poll */
    char path[ASSET_PATH_SIZE];
};

bool assets_init(Assets *assets, const char *folder) {
    assets->folder = SDL_strdup(folder);
    return assets->folder != NULL;
}

static void remove_at(Assets *assets, size_t index) {
    Asset *asset = assets->items[index];
    if (asset->value) asset->kind->release(asset->owner, asset->value, NULL);
    assets->weight -= asset->weight;
    assets->count--;
    assets->items[index] = assets->items[assets->count];
    assets->hashes[index] = assets->hashes[assets->count];
    free(asset);
}

void assets_free(Assets *assets) {
    while (assets->count) remove_at(assets, assets->count - 1);
    SDL_free(assets->folder);
}

static bool can_evict(const Assets *assets, const Asset *asset) {
    if (asset->last_use == assets->uses) return false;
    return !asset->value || !asset->kind->in_use ||
           !asset->kind->in_use(asset->owner, asset->value);
}

static bool evict_one(Assets *assets) {
    size_t oldest = assets->count;
    for (size_t i = 0; i < assets->count; i++) {
        const Asset *asset = assets->items[i];
        if ((oldest == assets->count || asset->last_use < assets->items[oldest]->last_use) &&
            can_evict(assets, asset))
            oldest = i;
    }
    if (oldest == assets->count) return false;
    remove_at(assets, oldest);
    return true;
}

static void name_error(AssetError *error, const AssetKind *kind, const char *path) {
    AssetError why = *error;
    SET_ASSET_ERROR(error, "cannot load the %s '%.*s': %s", kind->name, (int)ASSET_PATH_SIZE, path,
                    why.text);
}

/* On failure the old value stays. */
static bool load(Assets *assets, Asset *asset, AssetError *error) {
    AssetBytes bytes = {0};
    void *value = NULL;
    asset->tried = asset->seen = folder_stamp(assets->folder, asset->path);
    if (folder_read(assets->folder, asset->path, &bytes, error))
        value = asset->kind->decode(asset->owner, &bytes, error);
    free(bytes.data);
    if (!value) {
        name_error(error, asset->kind, asset->path);
        return false;
    }
    if (asset->value) asset->kind->release(asset->owner, asset->value, value);
    assets->weight = assets->weight - asset->weight + bytes.size;
    asset->weight = bytes.size;
    asset->value = value;
    return true;
}

static Uint32 hash_of(const char *path) {
    Uint32 hash = 0;
    for (; *path; path++) hash = hash * 31 + (Uint8)*path;
    return hash;
}

static Asset *find_or_add(Assets *assets, const AssetKind *kind, const char *path) {
    Uint32 hash = hash_of(path);
    for (size_t i = 0; i < assets->count; i++)
        if (assets->hashes[i] == hash && assets->items[i]->kind == kind &&
            strcmp(assets->items[i]->path, path) == 0)
            return assets->items[i];

    if (assets->count == MAX_ASSETS && !evict_one(assets)) return NULL;
    Asset *asset = calloc(1, sizeof *asset);
    if (!asset) return NULL;
    asset->kind = kind;
    SDL_strlcpy(asset->path, path, sizeof asset->path);
    assets->hashes[assets->count] = hash;
    assets->items[assets->count++] = asset;
    return asset;
}

void *assets_get(Assets *assets, const AssetKind *kind, void *owner, const char *path,
                 AssetError *error) {
    char tidy[ASSET_PATH_SIZE];
    Asset *asset = NULL;
    assets->uses++;
    if (folder_tidy_path(path, tidy, error)) {
        asset = find_or_add(assets, kind, tidy);
        if (!asset) SET_ASSET_ERROR(error, "out of memory");
    }
    if (!asset) {
        name_error(error, kind, path);
        return NULL;
    }
    asset->owner = owner;
    asset->last_use = assets->uses;
    if (asset->value || !load(assets, asset, error)) return asset->value;
    while (assets->weight > (size_t)MAX_ASSET_MB << 20 && evict_one(assets)) continue;
    return asset->value;
}

/* Whether the file differs from the one last read, and has stayed as it is since the last poll. */
static bool has_settled_anew(const Assets *assets, Asset *asset) {
    AssetStamp before = asset->seen;
    asset->seen = folder_stamp(assets->folder, asset->path);
    return asset->seen != asset->tried && asset->seen == before;
}

bool assets_poll(Assets *assets, AssetReport *report, void *context) {
    if (!assets->count || SDL_GetTicks64() - assets->polled_at < SETTLE_MS) return false;
    bool changed = false;
    for (size_t left = SDL_min(assets->count, MAX_POLLED_AT_ONCE); left; left--) {
        Asset *asset = assets->items[assets->next_polled++ % assets->count];
        if (!has_settled_anew(assets, asset)) continue;
        AssetError error;
        bool loaded = load(assets, asset, &error);
        if (report) report(context, asset->path, loaded ? NULL : error.text);
        changed = changed || loaded;
    }
    assets->polled_at = SDL_GetTicks64();
    return changed;
}

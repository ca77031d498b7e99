#include "assets/assets.h"

#include <stdlib.h>
#include <string.h>

#include "assets/decoder_lock.h"
#include "hash.h"

enum { LARGEST_FILE = 256 << 20 };

static void release(Asset *asset, void *successor) {
    if (!asset->value) return;
    decoders_lock();
    asset->kind->release(asset->owner, asset->value, successor);
    decoders_unlock();
}

static void remove_at(Assets *assets, size_t index) {
    Asset *asset = assets->items[index];
    release(asset, NULL);
    for (size_t i = 0; asset->value && i < RECENT_ASSETS; i++)
        if (assets->recent[i] == asset) assets->recent[i] = NULL;
    assets->weight -= asset->weight;
    assets->count--;
    assets->items[index] = assets->items[assets->count];
    assets->hashes[index] = assets->hashes[assets->count];
    free(asset);
}

void assets_free(Assets *assets) {
    while (assets->count) remove_at(assets, assets->count - 1);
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
    SET_ASSET_ERROR(error, "cannot load the %s '%.*s': %s", kind->name, (int)GAME_PATH_LIMIT, path,
                    why.text);
}

/* The caller frees the bytes, even on failure. */
static bool read_file(Assets *assets, Asset *asset, AssetBytes *bytes, AssetError *error) {
    Buffer file = {0};
    Text why = stance_text_over(error->text, sizeof error->text);
    bool was_read = stance_files_read(assets->host, asset->path, LARGEST_FILE, &file, &why);
    asset->version = stance_files_version(assets->host, asset->path);
    *bytes = (AssetBytes){(Uint8 *)file.bytes, file.size};
    if (was_read && file.size == 0) stance_text_add(&why, "the file is empty");
    return was_read && file.size > 0;
}

/* On failure the old value stays. */
static bool load(Assets *assets, Asset *asset, AssetError *error) {
    AssetBytes bytes;
    void *value = NULL;
    if (read_file(assets, asset, &bytes, error)) {
        decoders_lock();
        value = asset->kind->decode(asset->owner, &bytes, error);
        decoders_unlock();
    }
    free(bytes.data);
    if (!value) {
        name_error(error, asset->kind, asset->path);
        return false;
    }
    release(asset, value);
    assets->weight = assets->weight - asset->weight + bytes.size;
    asset->weight = bytes.size;
    asset->value = value;
    return true;
}

static Asset *find_or_add(Assets *assets, const AssetKind *kind, const char *path) {
    uint64_t hash = hash_text(HASH_START, path);
    for (size_t i = 0; i < assets->count; i++)
        if (assets->hashes[i] == hash && assets->items[i]->kind == kind &&
            strcmp(assets->items[i]->path, path) == 0)
            return assets->items[i];

    if (assets->count == MAX_ASSETS && !evict_one(assets)) return NULL;
    Asset *asset = calloc(1, sizeof *asset);
    if (!asset) return NULL;
    asset->kind = kind;
    asset->path_length = SDL_strlcpy(asset->path, path, sizeof asset->path);
    assets->hashes[assets->count] = hash;
    assets->items[assets->count++] = asset;
    return asset;
}

static Asset *find_loaded(Assets *assets, const AssetKind *kind, void *owner, const char *path,
                          AssetError *error) {
    char tidy[GAME_PATH_LIMIT];
    Text why = stance_text_over(error->text, sizeof error->text);
    Asset *asset = NULL;
    if (stance_files_tidy_path(path, tidy, &why)) {
        asset = find_or_add(assets, kind, tidy);
        if (!asset) stance_text_add(&why, "out of memory");
    }
    if (!asset) {
        name_error(error, kind, path);
        return NULL;
    }
    asset->owner = owner;
    asset->last_use = assets->uses;
    if (asset->value) return asset;
    if (!load(assets, asset, error)) return NULL;
    while (assets->weight > (size_t)MAX_ASSET_MB << 20 && evict_one(assets)) continue;
    return asset;
}

void *assets_get(Assets *assets, const AssetKind *kind, void *owner, const char *path,
                 AssetError *error) {
    void *value = assets_get_recent(assets, kind, path, strlen(path));
    if (value) return value;
    assets->uses++;
    Asset *asset = *assets_recent_slot(assets, path) =
        find_loaded(assets, kind, owner, path, error);
    return asset ? asset->value : NULL;
}

bool assets_poll(Assets *assets, AssetReport *report, void *context) {
    if (!assets->count || assets->changes == stance_files_changes(assets->host)) return false;
    assets->changes = stance_files_changes(assets->host);
    bool changed = false;
    for (size_t i = 0; i < assets->count; i++) {
        Asset *asset = assets->items[i];
        if (asset->version == stance_files_version(assets->host, asset->path)) continue;
        AssetError error;
        bool loaded = load(assets, asset, &error);
        if (report) report(context, asset->path, loaded ? NULL : error.text);
        changed = changed || loaded;
    }
    return changed;
}

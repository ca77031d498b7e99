#include "saves.h"

#include <SDL.h>

/* The world holds no pointer, so a copy will do. A shipped game writes its fields one by one, so
 * that its saves outlive a change to a struct. */
const void *saves_pack(void *world, size_t *size) {
    *size = sizeof(World);
    return world;
}

bool saves_unpack(void *world, const void *bytes, size_t size) {
    const World *saved = bytes;
    if (size != sizeof *saved || !world_is_sound(saved)) return false;
    *(World *)world = *saved;
    return true;
}

bool saves_write(World *world, const char *path) {
    const void *brains_save = NULL;
    size_t brains_size = 0;
    if (stance_save(brains, &brains_save, &brains_size) != STANCE_OK) return false;
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    if (!file) return false;
    bool is_whole = SDL_RWwrite(file, world, sizeof *world, 1);
    is_whole = is_whole && SDL_RWwrite(file, brains_save, brains_size, 1);
    return SDL_RWclose(file) == 0 && is_whole;
}

bool saves_read(World *world, const char *path) {
    size_t size = 0;
    char *bytes = SDL_LoadFile(path, &size);
    World before = *world;
    bool ok = size > sizeof *world && saves_unpack(world, bytes, sizeof *world);
    ok = ok && stance_restore(brains, bytes + sizeof *world, size - sizeof *world) == STANCE_OK;
    if (!ok) *world = before;
    SDL_free(bytes);
    return ok;
}

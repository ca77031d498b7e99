/* A quick save: the world, and then all that the brains are doing, in one file. */
#ifndef VAULT_SAVES_H
#define VAULT_SAVES_H

#include "world.h"

bool saves_write(World *world, const char *path);

/* All or nothing. */
bool saves_read(World *world, const char *path);

/* The world's own bytes, and back. Rewind uses them too. */
const void *saves_pack(void *world, size_t *size);
bool saves_unpack(void *world, const void *bytes, size_t size);

#endif

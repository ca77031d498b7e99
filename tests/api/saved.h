/* What the tests of saves share. */
#ifndef STANCE_TESTS_SAVED_H
#define STANCE_TESTS_SAVED_H

#include "game.h"

/* A copy of some bytes, in a block of just their size. */
typedef struct Saved {
    uint8_t *bytes;
    size_t size;
} Saved;

Saved saved_copy(const void *bytes, size_t size);
Saved saved_from_file(const char *path);
/* Saving must succeed. */
Saved saved_game(Game *game);
void saved_free(Saved saved);

/* Whether the game saves to these bytes now. */
bool saved_matches(Game *game, Saved saved);

/* Saves, and restores into a new host over the files as they are now. All of it must succeed. */
void saved_reopen(Game *game);

/* Writes the files of tests/fixtures/save_v1/game, or of a later version. */
void saved_write_fixture_game(Game *game, int version);

#define SAVED_FIXTURE "tests/fixtures/save_v1/version_1.save"
#define SAVED_FIXTURE_2 "tests/fixtures/save_v2/version_2.save"

#endif

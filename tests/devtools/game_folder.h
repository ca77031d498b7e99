/* A temporary folder for a game's scripts. Sockets go there too, so that a test finds no game but
 * its own. */
#ifndef STANCE_TESTS_GAME_FOLDER_H
#define STANCE_TESTS_GAME_FOLDER_H

typedef struct GameFolder {
    char path[64];
} GameFolder;

void game_folder_make(GameFolder *folder);
void game_folder_write(const GameFolder *folder, const char *name, const char *text);
void game_folder_remove(GameFolder *folder);

#endif

/* Runs a few lines of Lua as the `enter` of `main`, on a new host with the game's other files. They
 * start on line 1 of main.lua, and may use `self`. */
#ifndef STANCE_TESTS_SNIPPET_H
#define STANCE_TESTS_SNIPPET_H

#include "game.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Lua, and what it prints or words of its error. */
typedef struct Snippet {
    const char *code, *expected;
} Snippet;

void snippet_run(Game *game, const char *code);

/* It does not fail, and prints exactly this. */
void assert_snippet_prints(Game *game, const char *code, const char *printed);

/* It fails once, with these words in the error. */
void assert_snippet_fails(Game *game, const char *code, const char *words);

void assert_snippets_fail(Game *game, const Snippet *snippets, size_t count);

#endif

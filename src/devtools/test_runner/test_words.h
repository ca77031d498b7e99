/* What a test's own code calls. It runs outside any step, so it can make the game take steps: the
 * core is entered and left within one call, and an error is raised only after that. */
#ifndef STANCE_TEST_WORDS_H
#define STANCE_TEST_WORDS_H

#include "host.h"
#include "test_runner/test_runner.h"

/* Makes the verbs that leave work for the core finish it, when a test calls them. */
void stance_test_words_hasten_verbs(lua_State *lua, TestDriver *tester);

/* Pushes a table of `test`, `advance`, `expect`, `press` and `release`. The first puts the function
 * of the test that is wanted in the table at `holder`, as its first item. */
void stance_test_words_push(lua_State *lua, TestDriver *tester, int holder);

#endif

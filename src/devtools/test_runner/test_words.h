/* What a test's own code calls. It runs outside any step, so it can make the game take steps: the
 * core is entered and left within one call, and an error is raised only after that. */
#ifndef STANCE_TEST_WORDS_H
#define STANCE_TEST_WORDS_H

#include "host.h"
#include "test_runner/test_runner.h"

/* Call before loading. Wraps the verbs that queue work for the core, so that the work is finished
 * at once when a test calls them. Also defines `emitted` and `window`, unless the game uses those
 * names. */
void test_words_open(lua_State *lua, TestRun *run);

/* Pushes a table of the other words. `test` puts the function of the test that is wanted in the
 * table at `holder`, as its first item. */
void test_words_push(lua_State *lua, TestRun *run, int holder);

/* ---- Shared with play_words.c --------------------------------------------------------------- */

static inline TestRun *test_run_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

/* Raises unless the caller is a test's own code. */
void test_words_check_caller(lua_State *lua, const char *word);

/* The test functions that play the game. The first sets them up; the second adds them to the table
 * on top of the stack. */
void play_words_open(lua_State *lua, TestRun *run);
void play_words_add(lua_State *lua, TestRun *run);

#endif

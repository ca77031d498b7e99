/* The words that describe a chart: machine, state, on, wait and the rest.
 *
 * A word checks nothing. It returns an item that keeps its arguments and its place, so that the
 * chart reader can report all problems at once, and one item can serve in many charts. */
#ifndef STANCE_VOCABULARY_H
#define STANCE_VOCABULARY_H

#include "runtime/runtime.h"

typedef enum Word {
    /* The rules, in the order of Trigger. */
    WORD_ON,
    WORD_AFTER,
    WORD_EVERY,
    WORD_WHEN,
    WORD_DONE,
    WORD_LISTEN,
    WORD_IGNORE,
    WORD_DEFER,
    /* These three take a name, and then a body. */
    WORD_MACHINE,
    WORD_STATE,
    WORD_HISTORY,
    WORD_SEQUENCE,
    /* The beats. */
    WORD_WAIT,
    WORD_WAIT_FOR,
    WORD_WAIT_UNTIL,
    WORD_DURING,
    WORD_COUNT
} Word;

/* A userdata, whose two user values are the first two arguments. */
typedef struct Item {
    Word word;
    int argument_count;
    Place place;
    Symbol returned_by; /* of a machine: the first file to return it */
} Item;

typedef struct WordInfo {
    char name[12];
    char usage[32];
    int most_arguments;
} WordInfo;

const WordInfo *stance_vocabulary_info(Word word);

/* Makes the words globals. */
void stance_vocabulary_open(lua_State *lua);

/* The item at `index`, or NULL. Never raises. */
Item *stance_vocabulary_item(lua_State *lua, int index);

/* Pushes the list of the machines described since the last call. */
void stance_vocabulary_take_machines(lua_State *lua);

#endif

/* The words that describe a chart: machine, state, on, wait and the rest.
 *
 * A word checks nothing. It returns an item that keeps its arguments and its place, so that the
 * chart reader can report all problems at once, and one item can serve in many charts. */
#ifndef STANCE_VOCABULARY_H
#define STANCE_VOCABULARY_H

#include "runtime/runtime.h"

typedef enum Word {
    WORD_MACHINE,
    WORD_STATE,
    WORD_HISTORY,
    WORD_ON,
    WORD_AFTER,
    WORD_EVERY,
    WORD_WHEN,
    WORD_DONE,
    WORD_LISTEN,
    WORD_IGNORE,
    WORD_DEFER,
    WORD_SEQUENCE,
    WORD_WAIT,
    WORD_WAIT_FOR,
    WORD_WAIT_UNTIL,
    WORD_DURING,
    WORD_COUNT
} Word;

typedef enum WordClass {
    CLASS_STATE, /* takes a name, and then a body */
    CLASS_RULE,
    CLASS_SEQUENCE,
    CLASS_BEAT
} WordClass;

typedef enum ArgumentKind {
    ARGUMENT_NONE,
    ARGUMENT_NAME,
    ARGUMENT_BODY,
    ARGUMENT_EVENTS,
    ARGUMENT_SECONDS,    /* a number or a function */
    ARGUMENT_TIME_LIMIT, /* a number, or nil for no limit */
    ARGUMENT_CONDITION,
    ARGUMENT_FUNCTION,
    ARGUMENT_RULE /* a target, an action or a table */
} ArgumentKind;

enum { MAX_WORD_ARGUMENTS = 2 };

/* A row of the table of words, which is all that the readers know of a rule or a beat. */
typedef struct WordInfo {
    char name[12];
    char usage[32];
    WordClass word_class;
    ArgumentKind arguments[MAX_WORD_ARGUMENTS];
    Trigger trigger; /* of a rule */
    BeatKind beat;   /* of a beat */
} WordInfo;

/* A userdata, whose two user values are the first two arguments. */
typedef struct Item {
    Word word;
    int argument_count;
    Place place;
    Symbol returned_by; /* of a machine: the first file to return it */
    bool is_base;       /* something extends it */
} Item;

const WordInfo *stance_vocabulary_info(Word word);

static inline WordClass item_class(const Item *item) {
    return stance_vocabulary_info(item->word)->word_class;
}

/* Makes the words globals. */
void stance_vocabulary_open(lua_State *lua);

/* The item at `index`, or NULL. Never raises. */
Item *stance_vocabulary_item(lua_State *lua, int index);

/* Pushes the list of the machines described since the last call, but for those that only serve as
 * the base of others. */
void stance_vocabulary_take_machines(lua_State *lua);

#endif

/* A game at one moment, as a flat list of variables: the fields of `world` and of each entity, the
 * active child of each state, how many of each machine there are, and how far long waits have run.
 */
#ifndef STANCE_GAME_SAMPLE_H
#define STANCE_GAME_SAMPLE_H

#include "append.h"
#include "stance.h"

typedef enum ReadingKind {
    READING_NUMBER,
    READING_SYMBOL, /* text, a boolean or anything else that can only be equal or not */
    READING_STATE,
    READING_COUNT, /* of a machine's entities */
    READING_WAIT   /* whole seconds */
} ReadingKind;

/* Ids are hashes of names, and never 0. An entity is known by its machine and its index among that
 * machine's entities, which unlike its number survives a level restart. */
typedef struct VariableReading {
    uint64_t variable, owner;
    uint64_t population;  /* the variable that counts its owner's kind, or 0 */
    stance_entity entity; /* the owner's current entity, or 0 */
    ReadingKind kind;
    double number;
    uint64_t value;    /* a hash, equal only for equal values */
    size_t name, text; /* offsets in `texts`; the second is its value in words */
} VariableReading;

typedef enum Detail {
    DETAIL_QUICK, /* a crowd is only counted, large tables are read in part, and nothing is named */
    DETAIL_NAMED, /* the same, with names */
    DETAIL_FULL   /* all of it, with names */
} Detail;

/* All zeroes is an empty one. */
typedef struct GameSample {
    LIST(VariableReading) readings;
    Buffer texts;
    LIST(stance_entity) entities; /* scratch */
    Buffer path;                  /* scratch */
} GameSample;

void game_sample_take(GameSample *sample, stance_host *host, Detail detail);
void game_sample_free(GameSample *sample);

/* As "hero.inventory.key", "orc[2].x" or "hero's state in legs". */
static inline const char *reading_name(const GameSample *sample, const VariableReading *reading) {
    return sample->texts.bytes + reading->name;
}

static inline const char *reading_text(const GameSample *sample, const VariableReading *reading) {
    return sample->texts.bytes + reading->text;
}

#endif

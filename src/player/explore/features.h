/* What makes a situation new. One measure alone is either too coarse to see that a key was picked
 * up, or so fine that the search drowns in combinations. So there are five views, from coarse to
 * fine, and each gets a fixed share of the time. */
#ifndef STANCE_FEATURES_H
#define STANCE_FEATURES_H

#include "explore/variables.h"

typedef enum FeatureView {
    VIEW_FACT,       /* one variable's value, or one rule taken */
    VIEW_AXIS,       /* one of the two variables that say where an entity is */
    VIEW_PLACE,      /* one entity's position */
    VIEW_PLACE_FLAG, /* a position, with one flag that has changed */
    VIEW_WHOLE,      /* all flags and all that the player controls, together */
    VIEW_COUNT
} FeatureView;

typedef struct Feature {
    uint64_t key; /* never 0 */
    FeatureView view;
    uint64_t family; /* the id of its axis or place, or 0 */
} Feature;

typedef LIST(Feature) Features;

/* Adds a sample's features. The last is its only VIEW_WHOLE. */
void features_add(Features *features, const Variables *variables, const GameSample *sample);

/* The key of a reading's VIEW_FACT, or 0 if it has none. */
uint64_t features_fact_of(const Variables *variables, const VariableReading *reading);

#endif

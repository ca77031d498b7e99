#include "explore/features.h"

#include <math.h>

#include "hash.h"

enum { MAX_PLACES = 8, MAX_FLAGGED_PLACES = 3, MAX_FLAGS = 24, EXACT_UP_TO = 64, DRIFT_MARGIN = 8 };

/* Small whole numbers each get a bucket, and larger ones two for each doubling. So a counter
 * that rises for ever is new only a few dozen times. */
static uint64_t coarse_bucket(double number) {
    if (fabs(number) <= EXACT_UP_TO) return (uint64_t)(int64_t)floor(number);
    int exponent;
    int leading = (int)(frexp(number, &exponent) * 4);
    return hash_number((uint64_t)exponent, (uint64_t)leading);
}

/* Whether a position is far outside the range that the input controls, as in an endless fall. */
static bool has_drifted(const Variable *variable, double number) {
    const Statistics *seen = &variable->statistics;
    double margin = seen->most_controlled - seen->least_controlled + DRIFT_MARGIN * variable->step;
    return variable->is_position &&
           (number < seen->least_controlled - margin || number > seen->most_controlled + margin);
}

static uint64_t bucket_of(const Variable *variable, const VariableReading *reading) {
    if (reading->kind != READING_NUMBER) return reading->value;
    if (!variable || variable->step == 0) return coarse_bucket(reading->number);
    bool is_clock = variable->role == ROLE_CLOCK && !variable->is_position;
    if (is_clock) return coarse_bucket(reading->number);
    if (has_drifted(variable, reading->number))
        return hash_number(reading->number > 0, (uint64_t)ilogb(reading->number) / 4);
    double place = floor(reading->number / variable->step);
    uint64_t bits;
    memcpy(&bits, &place, sizeof bits);
    return hash_number(bits, (uint64_t)ilogb(variable->step));
}

static uint64_t fact_of(const Variables *variables, const Variable *variable,
                        const VariableReading *reading) {
    if ((variable && variable->role == ROLE_IGNORED) ||
        variables_is_short_lived(variables, reading->population))
        return 0;
    return hash_number(reading->variable, bucket_of(variable, reading)) | 1;
}

uint64_t features_fact_of(const Variables *variables, const VariableReading *reading) {
    return fact_of(variables, variables_find(variables, reading->variable), reading);
}

static void add_feature(Features *features, FeatureView view, uint64_t key, uint64_t family) {
    LIST_PUSH(*features, ((Feature){hash_number(key, view) | 1, view, family}));
}

typedef struct EntityPlace {
    uint64_t owner, key, family;
    double control; /* the share of trials in which the input affected it */
} EntityPlace;

/* The parts of a sample that are combined. */
typedef struct FeatureParts {
    EntityPlace places[MAX_PLACES];
    size_t place_count;
    uint64_t flags[MAX_FLAGS];
    size_t flag_count;
    uint64_t whole;
} FeatureParts;

static void add_to_place(FeatureParts *parts, const Variable *variable, uint64_t fact) {
    if (parts->place_count == 0 || parts->places[parts->place_count - 1].owner != variable->owner) {
        if (parts->place_count == MAX_PLACES) return;
        parts->places[parts->place_count++] = (EntityPlace){.owner = variable->owner};
    }
    EntityPlace *place = &parts->places[parts->place_count - 1];
    place->family = variable->place_family;
    place->key = hash_number(place->key, fact);
    place->control = fmax(place->control, variable_control(variable));
}

static void add_part(FeatureParts *parts, const Variable *variable, const VariableReading *reading,
                     uint64_t fact) {
    Role role = variable                        ? variable->role
                : reading->kind == READING_WAIT ? ROLE_AMBIENT
                                                : ROLE_FLAG;
    bool is_position = variable && variable->is_position;
    if (role == ROLE_FLAG || role == ROLE_CONTROLLED || is_position)
        parts->whole = hash_number(parts->whole, fact);
    if (is_position) {
        add_to_place(parts, variable, fact);
    } else if (role == ROLE_FLAG && parts->flag_count < MAX_FLAGS) {
        /* For any entity but the first of its machine, only states count: its index, and so its
         * fields, change whenever an earlier one ends. */
        bool has_changed =
            !variable || !variable->has_initial_value || variable->initial_value != reading->value;
        bool is_first =
            !reading->population || (reading->owner == (hash_number(reading->population, 1) | 1));
        if (has_changed && (is_first || reading->kind != READING_NUMBER))
            parts->flags[parts->flag_count++] = fact;
    }
}

static size_t rank_of(const FeatureParts *parts, size_t index) {
    size_t rank = 0;
    for (size_t i = 0; i < parts->place_count; i++)
        rank += parts->places[i].control > parts->places[index].control;
    return rank;
}

void features_add(Features *features, const Variables *variables, const GameSample *sample) {
    FeatureParts parts = {0};
    for (size_t i = 0; i < sample->readings.count; i++) {
        const VariableReading *reading = &sample->readings.items[i];
        const Variable *variable = variables_find(variables, reading->variable);
        uint64_t fact = fact_of(variables, variable, reading);
        if (!fact) continue;
        if (variable && variable->is_position)
            add_feature(features, VIEW_AXIS, fact, variable->axis_family);
        else
            LIST_PUSH(*features, ((Feature){.key = fact, .view = VIEW_FACT}));
        add_part(&parts, variable, reading, fact);
    }
    for (size_t i = 0; i < parts.place_count; i++) {
        add_feature(features, VIEW_PLACE, parts.places[i].key, parts.places[i].family);
        if (rank_of(&parts, i) >= MAX_FLAGGED_PLACES) continue;
        for (size_t j = 0; j < parts.flag_count; j++)
            add_feature(features, VIEW_PLACE_FLAG, hash_number(parts.places[i].key, parts.flags[j]),
                        parts.places[i].family);
    }
    add_feature(features, VIEW_WHOLE, parts.whole, 0);
}

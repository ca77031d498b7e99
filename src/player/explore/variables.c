#include "explore/variables.h"

#include <math.h>

#include "hash.h"

enum {
    MAX_VARIABLES = 20000,
    FEWEST_CHANGES = 8, /* needed before concluding anything */
    FLAG_RARITY = 33,   /* a flag changes in fewer than 1 in this many moves */
    CLOCK_PURITY = 20,  /* a clock goes back in at most 1 in this many changes */
    SMALL_RANGE = 64,   /* within it, each whole number has a bucket */
    SMALL_COUNTER = 8,  /* a counter that stays within it is no clock */
    SHORT_LIFE = 10,    /* moves */
    MAX_BUCKETS = 1024,
    SETTLED_CHANGES = 128,
    HEEDING_FINENESS = 2,
    MAX_FINENESS = 3,
    NOISY_SKETCH = 100 /* bits; text with this many values is a log or a readout */
};

void variables_clear(Variables *variables) {
    variables->list.count = variables->names.size = 0;
    stance_index_map_free(&variables->by_id, NULL);
}

void variables_free(Variables *variables) {
    variables_clear(variables);
    LIST_FREE(NULL, variables->list);
    stance_buffer_free(&variables->names);
}

Variable *variables_find(const Variables *variables, uint64_t id) {
    uint32_t place = stance_index_map_get(&variables->by_id, id);
    return place ? &variables->list.items[place - 1] : NULL;
}

bool variables_is_short_lived(const Variables *variables, uint64_t population) {
    const Variable *count = population ? variables_find(variables, population) : NULL;
    return count && count->is_volatile;
}

static bool is_full(const Variables *variables) {
    return variables->list.count >= MAX_VARIABLES;
}

static Variable *add_variable(Variables *variables, Variable variable, const char *name) {
    variable.name = variables->names.size;
    buffer_add(&variables->names, name, strlen(name) + 1);
    LIST_PUSH(variables->list, variable);
    uint32_t place = (uint32_t)variables->list.count;
    require_memory(stance_index_map_put(&variables->by_id, NULL, variable.id, place));
    if (!variables_find(variables, variable.owner))
        require_memory(stance_index_map_put(&variables->by_id, NULL, variable.owner, place));
    return &variables->list.items[place - 1];
}

bool variables_cover(const Variables *known, const Variables *found, const GameSample *sample) {
    for (size_t i = 0; i < sample->readings.count && !is_full(known); i++) {
        uint64_t id = sample->readings.items[i].variable;
        if (!variables_find(known, id) && !variables_find(found, id)) return false;
    }
    return true;
}

void variables_notice(const Variables *known, Variables *found, const GameSample *sample) {
    uint64_t owner = 0;
    bool is_first_sight = false;
    for (size_t i = 0; i < sample->readings.count; i++) {
        const VariableReading *reading = &sample->readings.items[i];
        if (reading->owner != owner) {
            owner = reading->owner;
            is_first_sight = !variables_find(known, owner) && !variables_find(found, owner);
        }
        if (variables_find(found, reading->variable)) continue;
        Variable variable = {
            .id = reading->variable,
            .owner = owner,
            .population = reading->population,
            .kind = reading->kind,
            .has_initial_value = is_first_sight,
            .initial_value = reading->value,
            .statistics = {.least = reading->number, .most = reading->number},
        };
        add_variable(found, variable, reading_name(sample, reading));
    }
}

/* ---- Statistics ----------------------------------------------------------------------------- */

/* Samples of one game list their variables in nearly the same order, so the search starts
 * where the last one ended. */
static const VariableReading *find_reading(const GameSample *sample, uint64_t id, size_t *hint) {
    size_t count = sample ? sample->readings.count : 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = (*hint + i) % count;
        if (sample->readings.items[at].variable != id) continue;
        *hint = at + 1;
        return &sample->readings.items[at];
    }
    return NULL;
}

static double least_nonzero(double a, double b) {
    return a == 0 || (b != 0 && b < a) ? b : a;
}

void variables_watch_move(Variables *found, const GameSample *earlier, const GameSample *before,
                          const GameSample *after) {
    size_t before_hint = 0, earlier_hint = 0;
    for (size_t i = 0; i < after->readings.count; i++) {
        const VariableReading *now = &after->readings.items[i];
        const VariableReading *was = find_reading(before, now->variable, &before_hint);
        Variable *variable = variables_find(found, now->variable);
        if (!was || !variable || was->kind != now->kind || was->entity != now->entity) continue;
        Statistics *statistics = &variable->statistics;
        uint64_t bit = (now->value ^ now->value >> 32) % (VALUE_SKETCH_WORDS * 64);
        statistics->sketch[bit / 64] |= UINT64_C(1) << bit % 64;
        statistics->moves++;
        statistics->nonzero_moves += now->number != 0;
        statistics->least = fmin(statistics->least, now->number);
        statistics->most = fmax(statistics->most, now->number);
        statistics->has_fraction |= now->number != floor(now->number);
        if (was->value == now->value) continue;

        const VariableReading *first = find_reading(earlier, now->variable, &earlier_hint);
        double change = fabs(now->number - was->number);
        statistics->changes++;
        statistics->rises += now->number > was->number;
        statistics->runs += first && first->value != was->value;
        statistics->total_change += change;
        statistics->least_change = least_nonzero(statistics->least_change, change);
    }
}

static void widen_control(Statistics *statistics, double least, double most) {
    bool is_first = statistics->divergences == 0;
    statistics->least_controlled = is_first ? least : fmin(statistics->least_controlled, least);
    statistics->most_controlled = is_first ? most : fmax(statistics->most_controlled, most);
}

void variables_watch_trial(Variables *found, const GameSample *start, const GameSample *one,
                           const GameSample *other) {
    size_t one_hint = 0, other_hint = 0;
    for (size_t i = 0; i < start->readings.count; i++) {
        const VariableReading *was = &start->readings.items[i];
        const VariableReading *a = find_reading(one, was->variable, &one_hint);
        const VariableReading *b = find_reading(other, was->variable, &other_hint);
        Variable *variable = variables_find(found, was->variable);
        if (!a || !b || !variable || (a->value == was->value && b->value == was->value)) continue;
        if (a->entity != was->entity || b->entity != was->entity) continue;
        Statistics *statistics = &variable->statistics;
        statistics->trials++;
        if (a->value == b->value) continue;
        widen_control(statistics, fmin(a->number, b->number), fmax(a->number, b->number));
        statistics->divergences++;
    }
}

static void add_statistics(Statistics *total, const Statistics *part) {
    if (part->divergences) widen_control(total, part->least_controlled, part->most_controlled);
    total->moves += part->moves;
    total->nonzero_moves += part->nonzero_moves;
    total->changes += part->changes;
    total->rises += part->rises;
    total->runs += part->runs;
    total->trials += part->trials;
    total->divergences += part->divergences;
    total->total_change += part->total_change;
    total->least_change = least_nonzero(total->least_change, part->least_change);
    total->least = fmin(total->least, part->least);
    total->most = fmax(total->most, part->most);
    total->has_fraction |= part->has_fraction;
    for (int i = 0; i < VALUE_SKETCH_WORDS; i++) total->sketch[i] |= part->sketch[i];
}

void variables_merge(Variables *variables, const Variables *found) {
    for (size_t i = 0; i < found->list.count; i++) {
        const Variable *news = &found->list.items[i];
        Variable *variable = variables_find(variables, news->id);
        if (variable)
            add_statistics(&variable->statistics, &news->statistics);
        else if (!is_full(variables))
            add_variable(variables, *news, found->names.bytes + news->name);
    }
}

/* ---- Conclusions ---------------------------------------------------------------------------- */

/* A hint is a field's own name, or all of a path, and covers what is inside that field. */
static bool is_hinted(const char *name, const stance_conf *conf) {
    for (size_t i = 0; i < conf->unexplored_field_count; i++) {
        const char *hint = conf->unexplored_fields[i], *field = strchr(hint, '.');
        const char *rest = name + strcspn(name, ".");
        if (field && (strcspn(name, ".[") != (size_t)(field - hint) ||
                      strncmp(name, hint, (size_t)(field - hint)) != 0))
            continue;
        field = field ? field + 1 : hint;
        size_t length = strlen(field);
        if (*rest && strncmp(rest + 1, field, length) == 0 && strchr(".['", rest[1 + length]))
            return true;
    }
    return false;
}

static bool is_noisy_text(const Variable *variable) {
    int bits = 0;
    for (int i = 0; i < VALUE_SKETCH_WORDS; i++)
        for (uint64_t word = variable->statistics.sketch[i]; word; word &= word - 1) bits++;
    return variable->kind == READING_SYMBOL && bits > NOISY_SKETCH;
}

static bool follows_input(const Statistics *seen) {
    return seen->divergences && seen->divergences * 2 >= seen->trials;
}

static Role role_of(const Variable *variable, int fineness) {
    const Statistics *seen = &variable->statistics;
    bool is_heeded = fineness >= HEEDING_FINENESS && follows_input(seen);
    if (variable->kind == READING_WAIT) return ROLE_AMBIENT;
    if (is_noisy_text(variable)) return is_heeded ? ROLE_CONTROLLED : ROLE_IGNORED;
    if (seen->changes < FEWEST_CHANGES) return ROLE_FLAG;
    uint32_t falls = seen->changes - seen->rises, fewer = falls < seen->rises ? falls : seen->rises;
    if (variable->kind == READING_NUMBER && fewer <= seen->changes / CLOCK_PURITY &&
        (seen->has_fraction || seen->most - seen->least > SMALL_COUNTER))
        return is_heeded ? ROLE_AMBIENT : ROLE_CLOCK;
    if (seen->changes < seen->moves / FLAG_RARITY) return ROLE_FLAG;
    return seen->divergences * 2 >= seen->trials ? ROLE_CONTROLLED : ROLE_AMBIENT;
}

/* The bucket width: two moves for a value that changes smoothly, and one cell for one that jumps,
 * as on a grid. */
static double step_of(const Statistics *seen, int fineness) {
    double range = seen->divergences >= FEWEST_CHANGES
                       ? seen->most_controlled - seen->least_controlled
                       : seen->most - seen->least;
    if (seen->changes == 0 || !(range > 0 && isfinite(range))) return 0;
    double usual = seen->total_change / seen->changes;
    if (!seen->has_fraction && range <= SMALL_RANGE && usual < 4) return 1;
    bool glides = seen->runs * 2 > seen->changes && seen->least_change * 2 < usual;
    double step = glides ? 3 * usual : fmax(seen->least_change, usual / 2);
    step = fmax(ldexp(step, -2 * fineness), fmin(step, seen->least_change));
    int exponent;
    frexp(fmax(step, range / MAX_BUCKETS), &exponent);
    return isfinite(step) ? ldexp(1, exponent - 1) : 0;
}

static bool is_named_like_a_position(const char *name) {
    static const char *const usual[] = {".x", ".y", ".row", ".col", ".column"};
    const char *last = strrchr(name, '.');
    for (size_t i = 0; last && i < sizeof usual / sizeof *usual; i++)
        if (strcmp(last, usual[i]) == 0) return true;
    return false;
}

/* How likely the variable is to be its owner's position; 0 if it cannot be. */
static double position_score(const Variables *variables, const Variable *variable) {
    if (variable->kind != READING_NUMBER || variable->step == 0 || variable->role == ROLE_IGNORED ||
        variables_is_short_lived(variables, variable->population))
        return 0;
    const Statistics *seen = &variable->statistics;
    double buckets = (seen->most - seen->least) / variable->step;
    if (follows_input(seen) && is_named_like_a_position(variables->names.bytes + variable->name))
        return buckets + MAX_BUCKETS * 2;
    return variable->role == ROLE_CONTROLLED ? buckets : 0;
}

static void choose_positions(Variables *variables) {
    LIST(Variable *) candidates = {0};
    for (size_t i = 0; i < variables->list.count; i++) {
        Variable *variable = &variables->list.items[i];
        if (position_score(variables, variable) > 0)
            LIST_PUSH(candidates, variable);
        else
            variable->is_position = false;
    }
    for (size_t i = 0; i < candidates.count; i++) {
        Variable *variable = candidates.items[i];
        double score = position_score(variables, variable);
        int better = 0;
        for (size_t j = 0; j < candidates.count && better < 2; j++) {
            if (candidates.items[j]->owner != variable->owner) continue;
            double rival = position_score(variables, candidates.items[j]);
            better += rival > score || (rival == score && j < i);
        }
        variable->is_position = better < 2;
        variable->axis_family = hash_number(variable->id, (uint64_t)ilogb(variable->step)) | 1;
    }
    for (size_t i = 0; i < candidates.count; i++) {
        Variable *variable = candidates.items[i];
        variable->place_family = 0;
        for (size_t j = 0; j < candidates.count; j++)
            if (candidates.items[j]->is_position && candidates.items[j]->owner == variable->owner)
                variable->place_family += candidates.items[j]->axis_family;
    }
    LIST_FREE(NULL, candidates);
}

static double position_weight(const Variable *variable) {
    if (!variable->is_position) return 0;
    const Statistics *seen = &variable->statistics;
    double control = variable_control(variable);
    return control * control *
           fmin((seen->most_controlled - seen->least_controlled) / variable->step, MAX_BUCKETS);
}

const Variable *variables_choose_position(const Variables *variables, double chance) {
    double total = 0;
    for (size_t i = 0; i < variables->list.count; i++)
        total += position_weight(&variables->list.items[i]);
    double left = chance * total;
    for (size_t i = 0; i < variables->list.count; i++)
        if ((left -= position_weight(&variables->list.items[i])) < 0)
            return &variables->list.items[i];
    return NULL;
}

void variables_look_closer(Variables *variables) {
    if (variables->fineness == MAX_FINENESS) return;
    variables->fineness++;
    for (size_t i = 0; i < variables->list.count; i++) variables->list.items[i].settled_at = 0;
}

void variables_settle(Variables *variables, const stance_conf *conf) {
    uint64_t revision = variables->revision;
    for (size_t i = 0; i < variables->list.count; i++) {
        Variable *variable = &variables->list.items[i];
        if (variable->statistics.changes + 1 < 2 * variable->settled_at) continue;
        bool is_settled = variable->settled_at > SETTLED_CHANGES;
        variable->settled_at = variable->statistics.changes + 1;
        Role role = is_hinted(variables->names.bytes + variable->name, conf)
                        ? ROLE_IGNORED
                        : role_of(variable, variables->fineness);
        double step = step_of(&variable->statistics, variables->fineness);
        /* Keep the old step if it is within a factor of two. */
        if (is_settled && step <= 2 * variable->step && step >= variable->step / 2)
            step = variable->step;
        const Statistics *seen = &variable->statistics;
        bool is_volatile = variable->kind == READING_COUNT && seen->changes >= FEWEST_CHANGES &&
                           seen->changes * SHORT_LIFE > seen->nonzero_moves;
        variables->revision += role != variable->role || step != variable->step ||
                               is_volatile != variable->is_volatile;
        variable->is_volatile = is_volatile;
        variable->role = role;
        variable->step = step;
    }
    if (variables->revision != revision) choose_positions(variables);
}

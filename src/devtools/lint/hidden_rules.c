/* Rules that never run, since earlier ones of their state always win. */
#include "lint/linter.h"

enum { LONGEST_PATTERN = 200 };

/* The unguarded rules seen so far in one state, which can hide later rules. */
typedef struct Hiders {
    IndexMap takers; /* from an event or a pattern to its first rule's index, plus 1 */
    const Rule *soonest_exit, *done, *always, *always_urgent;
} Hiders;

static bool takes_events(const Rule *rule) {
    return rule->trigger == TRIGGER_ON || rule->trigger == TRIGGER_IGNORE ||
           rule->trigger == TRIGGER_DEFER;
}

static bool is_fixed_timer(const Rule *rule) {
    return rule_kind(rule->trigger)->is_timer && !rule->seconds.ask;
}

static bool leaves_its_state(const Chart *chart, const Rule *rule) {
    if (rule->move != MOVE_TO || rule->state == ROOT) return false;
    EACH_IN(i, rule->targets) {
        StateId target = chart->targets.items[i];
        if (target != rule->state && chart_holds(chart, rule->state, target)) return false;
    }
    return true;
}

static uint64_t key_of(uint64_t hash) {
    return hash_number(hash, 0) | 1;
}

/* `wanted` may be a pattern too. A "done." event matches only its full name. */
static uint32_t first_taker(const Hiders *hiders, const char *wanted) {
    size_t length = strlen(wanted);
    uint32_t first =
        stance_index_map_get(&hiders->takers, key_of(hash_bytes(HASH_START, wanted, length)));
    if (text_starts_with(wanted, "done.") && !strchr(wanted, '*')) return first;
    uint64_t prefix = HASH_START;
    for (size_t i = 0; i <= length && i <= LONGEST_PATTERN; i++) {
        uint32_t taker = stance_index_map_get(&hiders->takers, key_of(hash_add(prefix, '*')));
        if (taker && (!first || taker < first)) first = taker;
        prefix = hash_add(prefix, (unsigned char)wanted[i]);
    }
    return first;
}

/* A variant hides a rule of its base on purpose: that is how it overrides one. */
static void warn(Linter *linter, const Rule *rule, const Rule *hider, const char *how) {
    if (hider->base_depth < rule->base_depth) return;
    linter_warn(linter, rule->place, NULL,
                "this rule never runs: it is hidden by the one at %s:%u, which %s",
                core_text(linter->core, hider->place.file), (unsigned)hider->place.line, how);
}

static void check_events(Linter *linter, const Chart *chart, const Hiders *hiders,
                         const Rule *rule) {
    uint32_t taker = 0;
    const char *event = "";
    EACH_IN(i, rule->events) {
        event = core_text(linter->core, chart->patterns.items[i]);
        taker = first_taker(hiders, event);
        if (!taker) return;
    }
    char buffer[MESSAGE_SIZE];
    Text how = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&how, "has no guard and takes '%s' first", event);
    if (taker) warn(linter, rule, &chart->rules.items[taker - 1], buffer);
}

/* An urgent `when` is not hidden by a normal one, which waits while a state is committed. */
static void check_rule(Linter *linter, const Chart *chart, const Hiders *hiders, const Rule *rule) {
    const Rule *always = rule->urgent ? hiders->always_urgent : hiders->always;
    if (takes_events(rule)) {
        check_events(linter, chart, hiders, rule);
    } else if (is_fixed_timer(rule) && hiders->soonest_exit &&
               hiders->soonest_exit->seconds.fixed <= rule->seconds.fixed) {
        warn(linter, rule, hiders->soonest_exit, "leaves the state first");
    } else if (rule->trigger == TRIGGER_DONE && hiders->done) {
        warn(linter, rule, hiders->done, "is a `done` with no guard");
    } else if (rule->trigger == TRIGGER_WHEN && always) {
        warn(linter, rule, always, "always holds");
    }
}

static void add_hider(const Linter *linter, const Chart *chart, Hiders *hiders, uint32_t index) {
    const Rule *rule = &chart->rules.items[index];
    if (takes_events(rule)) {
        EACH_IN(i, rule->events) {
            const char *event = core_text(linter->core, chart->patterns.items[i]);
            uint64_t key = key_of(hash_bytes(HASH_START, event, strlen(event)));
            if (stance_index_map_get(&hiders->takers, key)) continue;
            require_memory(stance_index_map_put(&hiders->takers, NULL, key, index + 1));
        }
    } else if (is_fixed_timer(rule) && leaves_its_state(chart, rule)) {
        const Rule *soonest = hiders->soonest_exit;
        if (!soonest || rule->seconds.fixed < soonest->seconds.fixed) hiders->soonest_exit = rule;
    } else if (rule->trigger == TRIGGER_DONE && !hiders->done) {
        hiders->done = rule;
    } else if (rule->trigger == TRIGGER_WHEN && !rule->condition && !rule_latches(rule)) {
        if (!hiders->always) hiders->always = rule;
        if (!hiders->always_urgent && rule->urgent) hiders->always_urgent = rule;
    }
}

void lint_hidden_rules(Linter *linter, const Chart *chart) {
    EACH_STATE(state, chart) {
        Hiders hiders = {0};
        EACH_IN(i, chart->states.items[state].rules) {
            check_rule(linter, chart, &hiders, &chart->rules.items[i]);
            if (!chart->rules.items[i].guard) add_hider(linter, chart, &hiders, i);
        }
        stance_index_map_free(&hiders.takers, NULL);
    }
}

#include "test_runner/coverage.h"

#include "graph/figure.h"
#include "hash.h"

typedef enum CoveredKind { COVERED_STATE, COVERED_RULE } CoveredKind;

static uint64_t key_of(const char *machine, CoveredKind kind, int index) {
    return hash_number(hash_text(HASH_START, machine), (uint64_t)index << 1 | kind) | 1;
}

static bool has(const Coverage *coverage, const char *machine, CoveredKind kind, int index) {
    return stance_index_map_get(&coverage->known, key_of(machine, kind, index));
}

static bool add_key(Coverage *coverage, uint64_t key) {
    if (!key || stance_index_map_get(&coverage->known, key)) return false;
    require_memory(stance_index_map_put(&coverage->known, NULL, key, 1));
    LIST_PUSH(coverage->keys, key);
    return true;
}

bool coverage_add(Coverage *coverage, const stance_step *step) {
    bool is_new = false;
    for (int i = 0; i < step->change_count; i++) {
        if (step->changes[i].kind != STANCE_CHANGE_ENTER) continue;
        is_new |= add_key(coverage, key_of(step->machine, COVERED_STATE, step->changes[i].state));
    }
    for (int i = 0; i < step->rule_count; i++) {
        is_new |= add_key(coverage, key_of(step->machine, COVERED_RULE, step->rules[i]));
    }
    return is_new;
}

bool coverage_merge(Coverage *coverage, const uint64_t *keys, size_t count) {
    bool is_new = false;
    for (size_t i = 0; i < count; i++) is_new |= add_key(coverage, keys[i]);
    return is_new;
}

void coverage_free(Coverage *coverage) {
    LIST_FREE(NULL, coverage->keys);
    stance_index_map_free(&coverage->known, NULL);
}

/* History states are skipped, since they are never entered. A root is listed only if its machine
 * has no other state. */
size_t coverage_list_states(const Coverage *coverage, stance_host *host, Buffer *lines) {
    size_t count = 0;
    const stance_machine_info *machine;
    for (int m = 0; (machine = stance_machine_at(host, m)); m++) {
        for (int i = machine->state_count > 1 ? 1 : 0; i < machine->state_count; i++) {
            const stance_state_info *state = stance_state_at(host, machine->name, i);
            if (!state || state->history || has(coverage, machine->name, COVERED_STATE, i))
                continue;
            buffer_print(lines, "  %s:%d: %s%s%s\n", state->file, state->line, machine->name,
                         i ? "." : "", state->path);
            count++;
        }
    }
    return count;
}

static bool list_rule(const Coverage *coverage, stance_host *host, const char *machine, int index,
                      Buffer *lines) {
    if (has(coverage, machine, COVERED_RULE, index)) return false;
    const stance_rule_text *words = stance_rule_text_at(host, machine, index);
    const stance_rule_info *rule = stance_rule_at(host, machine, index);
    if (!words || !rule || !has(coverage, machine, COVERED_STATE, rule->state)) return false;
    const stance_state_info *state = stance_state_at(host, machine, rule->state);
    if (!state) return false;
    buffer_print(lines, "  %s:%d: %s%s%s: ", rule->file, rule->line, machine,
                 rule->state ? "." : "", state->path);
    if (rule->trigger == STANCE_TRIGGER_ON) buffer_print(lines, "on ");
    figure_describe_rule(lines, rule, words);
    buffer_print(lines, "\n");
    return true;
}

size_t coverage_list_rules(const Coverage *coverage, stance_host *host, Buffer *lines) {
    size_t count = 0;
    const stance_machine_info *machine;
    for (int m = 0; (machine = stance_machine_at(host, m)); m++) {
        for (int i = 0; i < machine->rule_count; i++) {
            count += list_rule(coverage, host, machine->name, i, lines);
        }
    }
    return count;
}

/* Looking states up by name, and freeing a chart. */
#include <string.h>

#include "chart/compile.h"

void stance_chart_forget_slot(Core *core, Slot slot) {
    if (slot == NO_SLOT || slot == LOST_SLOT || !core->scripts.forget_slot) return;
    core->scripts.forget_slot(core->scripts.context, slot);
}

void stance_chart_forget_state(Core *core, const State *state) {
    for (int i = 0; i < CALLBACK_COUNT; i++) stance_chart_forget_slot(core, state->calls.slots[i]);
    stance_chart_forget_slot(core, state->weight.ask);
}

void stance_chart_forget_rule(Core *core, const Rule *rule) {
    stance_chart_forget_slot(core, rule->guard);
    stance_chart_forget_slot(core, rule->action);
    stance_chart_forget_slot(core, rule->condition);
    stance_chart_forget_slot(core, rule->seconds.ask);
}

void stance_chart_forget_beat(Core *core, const Beat *beat) {
    stance_chart_forget_slot(core, beat->call);
    stance_chart_forget_slot(core, beat->amount.ask);
}

void stance_chart_free(Core *core, Chart *chart) {
    if (!chart) return;
    for (size_t i = 0; i < chart->states.count; i++) {
        stance_chart_forget_state(core, &chart->states.items[i]);
    }
    for (size_t i = 0; i < chart->rules.count; i++) {
        stance_chart_forget_rule(core, &chart->rules.items[i]);
    }
    for (size_t i = 0; i < chart->beats.count; i++) {
        stance_chart_forget_beat(core, &chart->beats.items[i]);
    }
    payload_release(&core->payloads, chart->data);

    Memory *memory = core->memory;
    stance_chart_free_workspace(memory, chart);
    LIST_FREE(memory, chart->states);
    LIST_FREE(memory, chart->rules);
    LIST_FREE(memory, chart->patterns);
    LIST_FREE(memory, chart->legs);
    LIST_FREE(memory, chart->entry_lists);
    LIST_FREE(memory, chart->targets);
    LIST_FREE(memory, chart->timers);
    LIST_FREE(memory, chart->sequences);
    LIST_FREE(memory, chart->beats);
    LIST_FREE(memory, chart->whens);
    LIST_FREE(memory, chart->scenes);
    LIST_FREE(memory, chart->rule_index.entries);
    LIST_FREE(memory, chart->listener_index.entries);
    LIST_FREE(memory, chart->sequence_index.entries);
    LIST_FREE(memory, chart->lane_wildcards);
    stance_index_map_free(&chart->lanes, memory);
    stance_index_map_free(&chart->children, memory);
    stance_index_map_free(&chart->bases, memory);
    LIST_FREE(memory, chart->tags);
    LIST_FREE(memory, chart->state_tags);
    stance_index_map_free(&chart->tag_numbers, memory);
    stance_index_map_free(&chart->names, memory);
    stance_memory_free(memory, chart, 1, sizeof *chart);
}

/* The last state whose name is the final component of `path`. */
static StateId last_namesake(const Core *core, const Chart *chart, Symbol path) {
    uint32_t found = stance_index_map_get(&chart->names, path);
    const char *dot = found ? NULL : strrchr(core_text(core, path), '.');
    if (dot) {
        Symbol name = stance_symbols_find(&core->symbols, dot + 1, strlen(dot + 1));
        found = stance_index_map_get(&chart->names, name);
    }
    return (StateId)(found - 1);
}

/* If `path` leads to `state`, returns the state that its first component names; else NO_STATE. */
static StateId path_start(const Core *core, const Chart *chart, StateId state, Symbol path) {
    if (chart->states.items[state].name == path) return state;
    const char *text = core_text(core, path);
    for (size_t left = strlen(text); state != NO_STATE; state = chart->states.items[state].parent) {
        const char *name = core_text(core, chart->states.items[state].name);
        size_t length = strlen(name);
        if (length > left || memcmp(text + left - length, name, length) != 0) break;
        if (length == left) return state;
        left -= length + 1;
        if (text[left] != '.') break;
    }
    return NO_STATE;
}

/* Follows a name or a dotted path down from `state`. */
static StateId follow_path(const Core *core, const Chart *chart, StateId state, const char *text) {
    for (; state != NO_STATE; text++) {
        size_t length = strcspn(text, ".");
        state = chart_child_named(chart, state, stance_symbols_find(&core->symbols, text, length));
        text += length;
        if (!*text) break;
    }
    return state;
}

static StateId descend(const Core *core, const Chart *chart, StateId state, Symbol path) {
    StateId child = chart_child_named(chart, state, path);
    return child != NO_STATE ? child : follow_path(core, chart, state, core_text(core, path));
}

/* In a variant, a target that starts with a base's name refers to the state that extends that
 * base. */
static StateId find_by_base(const Core *core, const Chart *chart, StateId from, Symbol target) {
    const char *text = core_text(core, target);
    size_t length = strcspn(text, ".");
    Symbol base = stance_symbols_find(&core->symbols, text, length);
    for (StateId scope = from; scope != NO_STATE; scope = chart->states.items[scope].parent) {
        if (!stance_index_map_get(&chart->bases, chart_child_key(scope, base))) continue;
        return text[length] ? follow_path(core, chart, scope, text + length + 1) : scope;
    }
    return NO_STATE;
}

static void explain_unknown(const Core *core, const Chart *chart, Symbol target, Text *why) {
    Spelling spelling = {.wanted = core_text(core, target)};
    for (size_t i = 1; i < chart->states.count; i++) {
        const char *path = core_text(core, chart->states.items[i].path);
        for (const char *dot = path; dot; path = dot ? dot + 1 : NULL) {
            stance_spelling_offer(&spelling, path);
            dot = strchr(path, '.');
        }
    }
    stance_text_add(why, "machine '%s' has no state '%s'", core_text(core, chart->name),
                    spelling.wanted);
    const char *dot = strrchr(spelling.wanted, '.');
    StateId elsewhere = dot ? last_namesake(core, chart, target) : NO_STATE;
    if (!spelling.best && elsewhere != NO_STATE && elsewhere != ROOT) {
        spelling.best = core_text(core, chart->states.items[elsewhere].path);
    }
    stance_text_add_suggestion(why, &spelling);
}

StateId stance_chart_find(const Core *core, const Chart *chart, StateId from, Symbol target,
                          Text *why) {
    const State *states = chart->states.items;
    for (StateId scope = from; scope != NO_STATE; scope = states[scope].parent) {
        StateId found = descend(core, chart, scope, target);
        if (found != NO_STATE) return found;
    }
    /* Otherwise the path may start at any state, if only one matches, or failing that at the
     * machine's name. */
    StateId best = NO_STATE, rival = NO_STATE, from_root = NO_STATE;
    for (StateId state = last_namesake(core, chart, target); state != NO_STATE;
         state = states[state].namesake) {
        StateId start = path_start(core, chart, state, target);
        if (start == ROOT) {
            from_root = state;
        } else if (start != NO_STATE) {
            *(best == NO_STATE ? &best : &rival) = state;
        }
    }
    if (best == NO_STATE) best = from_root;
    if (best == NO_STATE) best = find_by_base(core, chart, from, target);
    if (best != NO_STATE && rival == NO_STATE) return best;
    if (!why) return NO_STATE;
    if (best == NO_STATE) {
        explain_unknown(core, chart, target, why);
    } else {
        stance_text_add(why, "'%s' is ambiguous in machine '%s': write '%s' or '%s'",
                        core_text(core, target), core_text(core, chart->name),
                        core_text(core, states[rival].path), core_text(core, states[best].path));
    }
    return NO_STATE;
}

bool stance_chart_can_push(const Core *core, const Chart *chart, StateId target, Text *why) {
    const State *state = &chart->states.items[target];
    const char *kind = NULL;
    if (target == ROOT) {
        kind = "the machine itself";
    } else if (state->flags & STATE_HISTORY) {
        kind = "a history";
    } else if (chart->states.items[state->parent].flags & STATE_PARALLEL) {
        kind = "a region";
    }
    if (kind) {
        stance_text_add(why, "cannot push or replace with '%s': it is %s, which is on no stack",
                        core_text(core, state->name), kind);
    }
    return !kind;
}

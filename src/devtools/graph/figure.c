#include "graph/figure.h"

#include "api/exact_time.h"
#include "seconds.h"
#include "utf8.h"

enum { LONGEST_QUOTE = 40 };

static void add_line(Buffer *lines, const char *line) {
    buffer_add(lines, line, strlen(line) + 1);
}

/* Rules with the same kind, source and target share an arrow. */
static FigureArrow *arrow_for(Figure *figure, ArrowKind kind, int from, int to) {
    uint64_t way = (uint64_t)(kind + 1) << 48 | (uint64_t)from << 24 | (uint64_t)to;
    uint32_t known = stance_index_map_get(&figure->ways, way);
    if (known) return &figure->arrows.items[known - 1];
    LIST_PUSH(figure->arrows, ((FigureArrow){kind, from, to, {0}}));
    require_memory(stance_index_map_put(&figure->ways, NULL, way, (uint32_t)figure->arrows.count));
    figure->boxes.items[to].has_parents_arrow |= figure->boxes.items[to].parent == from;
    return &figure->arrows.items[figure->arrows.count - 1];
}

/* ---- Labels --------------------------------------------------------------------------------- */

/* Uses `otherwise` if there is no source text to quote. */
static void add_quote(Buffer *label, const char *words, const char *otherwise) {
    if (!*words) words = otherwise;
    for (int count = 0; *words && count < LONGEST_QUOTE; count++)
        buffer_add_utf8(label, stance_utf8_next(&words));
    if (*words) buffer_print(label, "…");
}

static void add_seconds(Buffer *label, double seconds) {
    seconds_print(label, (int64_t)(seconds * STANCE_TICKS_PER_SECOND + 0.5));
    buffer_print(label, " s");
}

static void add_trigger(Buffer *label, const stance_rule_info *rule, const char *words) {
    static const char *const triggers[] = {
        [STANCE_TRIGGER_ON] = "",
        [STANCE_TRIGGER_AFTER] = "after ",
        [STANCE_TRIGGER_EVERY] = "every ",
        [STANCE_TRIGGER_WHEN] = "when ",
        [STANCE_TRIGGER_DONE] = "done",
        [STANCE_TRIGGER_LISTEN] = "listen ",
        [STANCE_TRIGGER_IGNORE] = "ignore ",
        [STANCE_TRIGGER_DEFER] = "defer ",
    };
    buffer_print(label, "%s", triggers[rule->trigger]);
    for (int i = 0; i < rule->event_count && rule->trigger != STANCE_TRIGGER_DONE; i++)
        buffer_print(label, "%s%s", i ? ", " : "", rule->events[i]);
    if (rule->seconds >= 0) {
        if (rule->trigger == STANCE_TRIGGER_DEFER) buffer_print(label, " for ");
        add_seconds(label, rule->seconds);
    } else if (rule->trigger == STANCE_TRIGGER_AFTER || rule->trigger == STANCE_TRIGGER_EVERY ||
               rule->trigger == STANCE_TRIGGER_WHEN) {
        add_quote(label, words, "…");
    }
}

void figure_describe_rule(Buffer *label, const stance_rule_info *rule,
                          const stance_rule_text *words) {
    static const char *const moves[] = {
        [STANCE_MOVE_NONE] = "",        [STANCE_MOVE_TO] = "",
        [STANCE_MOVE_PUSH] = " (push)", [STANCE_MOVE_REPLACE] = " (replace)",
        [STANCE_MOVE_POP] = "",
    };
    add_trigger(label, rule, words->trigger);
    if (rule->has_guard) {
        buffer_print(label, " [");
        add_quote(label, words->guard, "…");
        buffer_print(label, "]");
    }
    if (rule->has_action) {
        buffer_print(label, " / ");
        add_quote(label, words->action, "…");
    }
    buffer_print(label, "%s%s", moves[rule->move], rule->reenter ? " (reenter)" : "");
    if (rule->urgent) buffer_print(label, " (urgent)");
}

/* ---- Building a figure---------------------------------------------------------------------- */

static FigureShape shape_of(const stance_state_info *state) {
    if (state->history) return state->deep ? SHAPE_DEEP_HISTORY : SHAPE_HISTORY;
    if (state->final) return SHAPE_FINAL;
    return state->parallel ? SHAPE_PARALLEL : SHAPE_COMPOUND;
}

static void add_character_notes(Buffer *notes, const stance_state_info *state) {
    static const char *const picks[] = {[STANCE_PICK_BEST] = "pick best",
                                        [STANCE_PICK_RANDOM] = "pick random",
                                        [STANCE_PICK_VARIED] = "pick varied"};
    if (state->extends) {
        buffer_print(notes, "extends ");
        add_line(notes, state->extends);
    }
    for (int i = 0; i < state->tag_count; i++)
        buffer_print(notes, "%s %s", i ? "," : "tags", state->tags[i]);
    if (state->tag_count) add_line(notes, "");
    if (state->committed) add_line(notes, "committed");
    if (state->pick != STANCE_PICK_NONE) add_line(notes, picks[state->pick]);
}

static void add_candidate(Figure *figure, int index, const stance_state_info *state) {
    char buffer[64];
    Text label = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&label, state->weight_is_function ? "weight …" : "weight ");
    if (!state->weight_is_function) stance_text_add_number(&label, state->weight);
    add_line(&arrow_for(figure, ARROW_PICK, state->parent, index)->label, buffer);
    figure->boxes.items[state->parent].picks = true;
}

static void add_box(Figure *figure, const stance_state_info *state) {
    int index = (int)figure->boxes.count;
    StateBox box = {
        .shape = shape_of(state), .parent = state->parent, .is_committed = state->committed};
    add_line(&box.name, state->name);
    add_character_notes(&box.notes, state);
    if (state->scene) add_line(&box.notes, "scene");
    if (state->overlay) add_line(&box.notes, "overlay");
    if (state->sequence_count)
        add_line(&box.notes, state->sequence_count > 1 ? "sequences" : "sequence");
    LIST_PUSH(figure->boxes, box);
    for (int outer = index; outer != STANCE_NONE; outer = figure->boxes.items[outer].parent)
        figure->boxes.items[outer].end = index + 1;
}

static void add_entries(Figure *figure, int index, const stance_state_info *state) {
    StateBox *box = &figure->boxes.items[index];
    if (box_has_children(box) && box->end == index + 1) box->shape = SHAPE_LEAF;
    box->first_initial = (int)figure->arrows.count;
    for (int i = 0; i < state->initial_count; i++)
        arrow_for(figure, state->history ? ARROW_DEFAULT : ARROW_INITIAL, index, state->initial[i]);
    box->initial_count = (int)figure->arrows.count - box->first_initial;
    if (state->weight_is_function || state->weight > 0) add_candidate(figure, index, state);
}

static bool add_states(Figure *figure, stance_host *host, const stance_machine_info *machine) {
    const stance_state_info *state;
    for (int i = 0; i < machine->state_count; i++) {
        if (!(state = stance_state_at(host, machine->name, i))) return false;
        add_box(figure, state);
    }
    for (int i = 0; i < machine->state_count; i++) {
        if (!(state = stance_state_at(host, machine->name, i))) return false;
        add_entries(figure, i, state);
    }
    return true;
}

/* A state's `when` rules are priorities, so where it has several, each shows its rank. */
static void add_rule(Figure *figure, const stance_rule_info *rule, const stance_rule_text *words) {
    StateBox *box = &figure->boxes.items[rule->state];
    Buffer text = {0};
    if (rule->trigger == STANCE_TRIGGER_WHEN && box->when_count > 1)
        buffer_print(&text, "(%d) ", ++box->whens_drawn);
    figure_describe_rule(&text, rule, words);
    const char *label = buffer_text(&text);
    if (rule->move == STANCE_MOVE_NONE) add_line(&box->notes, label);
    if (rule->move == STANCE_MOVE_POP) {
        add_line(&arrow_for(figure, ARROW_POP, rule->state, rule->state)->label, label);
        box->pops = true;
    }
    ArrowKind kind = rule->move == STANCE_MOVE_TO ? ARROW_TO : ARROW_STACK;
    for (int i = 0; i < rule->target_count; i++)
        add_line(&arrow_for(figure, kind, rule->state, rule->targets[i])->label, label);
    box->leads_out |= rule->move != STANCE_MOVE_NONE;
    stance_buffer_free(&text);
}

bool figure_make(Figure *figure, stance_host *host, int machine) {
    *figure = (Figure){.number = machine};
    const stance_machine_info *info = stance_machine_at(host, machine);
    const stance_rule_info *rule;
    if (!add_states(figure, host, info)) return false;
    for (int i = 0; i < info->rule_count; i++) {
        if (!(rule = stance_rule_at(host, info->name, i))) return false;
        figure->boxes.items[rule->state].when_count += rule->trigger == STANCE_TRIGGER_WHEN;
    }
    for (int i = 0; i < info->rule_count; i++) {
        const stance_rule_text *words = stance_rule_text_at(host, info->name, i);
        if (!words || !(rule = stance_rule_at(host, info->name, i))) return false;
        add_rule(figure, rule, words);
    }
    return true;
}

void figure_free(Figure *figure) {
    for (size_t i = 0; i < figure->boxes.count; i++) {
        stance_buffer_free(&figure->boxes.items[i].name);
        stance_buffer_free(&figure->boxes.items[i].notes);
    }
    for (size_t i = 0; i < figure->arrows.count; i++)
        stance_buffer_free(&figure->arrows.items[i].label);
    LIST_FREE(NULL, figure->boxes);
    LIST_FREE(NULL, figure->arrows);
    stance_index_map_free(&figure->ways, NULL);
}

uint32_t figure_take_character(const char **text) {
    enum { FIRST_SIGN = 0x2400, REPLACEMENT = 0xfffd };
    uint32_t code = stance_utf8_next(text);
    if (code < ' ') return FIRST_SIGN + code;
    return utf8_is_control(code) || code == 0xfffe || code == 0xffff ? REPLACEMENT : code;
}

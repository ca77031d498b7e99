#include "graph/figure.h"

#include "api/exact_time.h"
#include "seconds.h"
#include "utf8.h"

enum { LONGEST_QUOTE = 40 };

static void add_line(Buffer *lines, const char *line) {
    if (!names_have(lines, line)) buffer_add(lines, line, strlen(line) + 1);
}

/* Rules that take the same way share an arrow. Those of one state are made one after another. */
static FigureArrow *arrow_for(Figure *figure, ArrowKind kind, int from, int to) {
    for (int i = figure->arrow_count - 1; i >= 0 && figure->arrows[i].from == from; i--)
        if (figure->arrows[i].kind == kind && figure->arrows[i].to == to) return &figure->arrows[i];
    buffer_add(&figure->arrow_list, &(FigureArrow){kind, from, to, {0}}, sizeof(FigureArrow));
    figure->arrows = (FigureArrow *)figure->arrow_list.bytes;
    return &figure->arrows[figure->arrow_count++];
}

/* ---- Labels --------------------------------------------------------------------------------- */

/* `otherwise` stands for what could not be quoted. */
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
    } else if (rule->trigger >= STANCE_TRIGGER_AFTER && rule->trigger <= STANCE_TRIGGER_WHEN) {
        add_quote(label, words, "…");
    }
}

/* As statecharts have it: "event [guard] / action". */
static void describe_rule(Buffer *label, const stance_rule_info *rule,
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
}

/* ---- Making one ----------------------------------------------------------------------------- */

static FigureShape shape_of(const stance_state_info *state) {
    if (state->history) return state->deep ? SHAPE_DEEP_HISTORY : SHAPE_HISTORY;
    if (state->final) return SHAPE_FINAL;
    return state->parallel ? SHAPE_PARALLEL : SHAPE_COMPOUND;
}

static void add_state(Figure *figure, int index, const stance_state_info *state) {
    StateBox *box = &figure->boxes[index];
    *box = (StateBox){.shape = shape_of(state), .parent = state->parent};
    buffer_add(&box->name, state->name, strlen(state->name) + 1);
    for (int outer = index; outer != STANCE_NONE; outer = figure->boxes[outer].parent)
        figure->boxes[outer].end = index + 1;
    if (state->scene) add_line(&box->notes, "scene");
    if (state->overlay) add_line(&box->notes, "overlay");
    if (state->sequence_count)
        add_line(&box->notes, state->sequence_count > 1 ? "sequences" : "sequence");
    for (int i = 0; i < state->initial_count; i++)
        arrow_for(figure, state->history ? ARROW_DEFAULT : ARROW_INITIAL, index, state->initial[i]);
}

static void add_rule(Figure *figure, const stance_rule_info *rule, const char *label) {
    StateBox *box = &figure->boxes[rule->state];
    if (rule->move == STANCE_MOVE_NONE) add_line(&box->notes, label);
    if (rule->move == STANCE_MOVE_POP) {
        add_line(&arrow_for(figure, ARROW_POP, rule->state, rule->state)->label, label);
        box->pops = true;
    }
    ArrowKind kind = rule->move == STANCE_MOVE_TO ? ARROW_TO : ARROW_STACK;
    for (int i = 0; i < rule->target_count; i++)
        add_line(&arrow_for(figure, kind, rule->state, rule->targets[i])->label, label);
    box->leads_out |= rule->move != STANCE_MOVE_NONE;
}

static bool add_states(Figure *figure, stance_host *host, const stance_machine_info *machine) {
    figure->boxes =
        buffer_extend(&figure->box_list, (size_t)machine->state_count * sizeof(StateBox));
    for (; figure->box_count < machine->state_count; figure->box_count++) {
        const stance_state_info *state = stance_state_at(host, machine->name, figure->box_count);
        if (!state) return false;
        add_state(figure, figure->box_count, state);
    }
    for (int i = 0; i < figure->box_count; i++) {
        StateBox *box = &figure->boxes[i];
        if (box_has_children(box) && box->end == i + 1) box->shape = SHAPE_LEAF;
    }
    return true;
}

bool figure_make(Figure *figure, stance_host *host, int machine) {
    *figure = (Figure){.number = machine};
    const stance_machine_info *info = stance_machine_at(host, machine);
    if (!add_states(figure, host, info)) return false;
    for (int i = 0; i < info->rule_count; i++) {
        const stance_rule_text *words = stance_rule_text_at(host, info->name, i);
        const stance_rule_info *rule = stance_rule_at(host, info->name, i);
        if (!rule || !words) return false;
        Buffer label = {0};
        describe_rule(&label, rule, words);
        add_rule(figure, rule, buffer_text(&label));
        stance_buffer_free(&label);
    }
    return true;
}

void figure_free(Figure *figure) {
    for (int i = 0; i < figure->box_count; i++) {
        stance_buffer_free(&figure->boxes[i].name);
        stance_buffer_free(&figure->boxes[i].notes);
    }
    for (int i = 0; i < figure->arrow_count; i++) stance_buffer_free(&figure->arrows[i].label);
    stance_buffer_free(&figure->box_list);
    stance_buffer_free(&figure->arrow_list);
}

uint32_t figure_take_character(const char **text) {
    enum { FIRST_SIGN = 0x2400, REPLACEMENT = 0xfffd };
    uint32_t code = stance_utf8_next(text);
    if (code < ' ') return FIRST_SIGN + code;
    return utf8_is_control(code) || code == 0xfffe || code == 0xffff ? REPLACEMENT : code;
}

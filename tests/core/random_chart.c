#include "random_chart.h"

#include <stdlib.h>

#define NO_NODE MAX_NODES

const char *const random_chart_events[EVENT_COUNT] = {"a", "b", "c", "d.x", "d.y"};

/* ---- The tree -------------------------------------------------------------------------------- */

static bool holds(const RandomChart *model, unsigned outer, unsigned inner) {
    while (inner != outer && inner != ROOT) inner = model->nodes[inner].parent;
    return inner == outer;
}

static bool is_child(const RandomChart *model, unsigned parent, unsigned node) {
    return node != ROOT && model->nodes[node].exists && model->nodes[node].parent == parent;
}

static unsigned first_child(const RandomChart *model, unsigned parent) {
    for (unsigned node = 1; node < model->count; node++) {
        if (is_child(model, parent, node)) return node;
    }
    return NO_NODE;
}

/* A first child is never a history, so that there is something to remember. */
static unsigned flags_of(const RandomChart *model, unsigned id) {
    const Node *node = &model->nodes[id];
    unsigned flags = node->flags;
    bool is_leaf = id != ROOT && first_child(model, id) == NO_NODE;
    if ((flags & STATE_HISTORY) && is_leaf && first_child(model, node->parent) != id) {
        return flags & (STATE_HISTORY | STATE_DEEP);
    }
    if (!is_leaf || (model->nodes[node->parent].flags & STATE_PARALLEL)) flags &= ~STATE_FINAL;
    return flags & ~(STATE_HISTORY | STATE_DEEP);
}

typedef bool (*Fits)(const RandomChart *model, unsigned around, unsigned node);

/* It draws one number, so that an edit elsewhere seldom changes the pick. */
static unsigned pick(const RandomChart *model, TestRandom *random, Fits fits, unsigned around) {
    uint64_t salt = random_next(random);
    uint64_t best_score = 0;
    unsigned best = NO_NODE;
    for (unsigned node = 0; node < model->count; node++) {
        uint64_t score = random_next(&(TestRandom){salt + node});
        if (score < best_score || !model->nodes[node].exists) continue;
        if (!fits(model, around, node)) continue;
        best_score = score;
        best = node;
    }
    return best;
}

static bool lies_inside(const RandomChart *model, unsigned around, unsigned node) {
    return node != around && holds(model, around, node);
}

static bool lies_outside(const RandomChart *model, unsigned around, unsigned node) {
    return !holds(model, around, node);
}

static bool is_state_in(const RandomChart *model, unsigned around, unsigned node) {
    return is_child(model, around, node) && !(flags_of(model, node) & STATE_HISTORY);
}

static bool can_be_default(const RandomChart *model, unsigned around, unsigned node) {
    return lies_inside(model, around, node) &&
           (!is_child(model, around, node) || is_state_in(model, around, node));
}

static bool can_be_pushed(const RandomChart *model, unsigned from, unsigned node) {
    unsigned parent = model->nodes[node].parent;
    return is_state_in(model, parent, node) && holds(model, parent, from) &&
           !(model->nodes[parent].flags & STATE_PARALLEL);
}

static bool is_parallel(const RandomChart *model, unsigned around, unsigned node) {
    return holds(model, around, node) && (flags_of(model, node) & STATE_PARALLEL);
}

static unsigned some_flags(TestRandom *random) {
    static const unsigned odds[] = {4, 9, 4, 3, 6, 2, 4}; /* STATE_PARALLEL to STATE_COMMITTED */
    unsigned flags = 0;
    for (unsigned i = 0; i < sizeof odds / sizeof *odds; i++) flags |= one_in(random, odds[i]) << i;
    return flags;
}

static void add_node(RandomChart *model, TestRandom *random, unsigned parent) {
    Node *node = &model->nodes[model->count++];
    *node = (Node){.exists = true, .parent = parent, .flags = some_flags(random)};
    node->rules = random_next(random);
}

RandomChart random_chart_make(TestRandom *random, unsigned machine) {
    RandomChart model = {.machine = machine, .seed = random_next(random)};
    add_node(&model, random, ROOT);
    for (unsigned left = 2 + random_below(random, 14); left; left--) {
        add_node(&model, random, random_below(random, model.count / 2 + 1));
    }
    return model;
}

static void remove_node(RandomChart *model, unsigned id, bool keeps_children) {
    for (unsigned child; (child = first_child(model, id)) != NO_NODE;) {
        if (keeps_children) {
            model->nodes[child].parent = model->nodes[id].parent;
        } else {
            remove_node(model, child, false);
        }
    }
    model->nodes[id].exists = false;
}

void random_chart_edit(RandomChart *model, TestRandom *random) {
    unsigned id = pick(model, random, holds, ROOT);
    Node *node = &model->nodes[id];
    bool has_room = model->count < MAX_NODES;
    switch (random_below(random, id == ROOT ? 4 : 8)) {
    case 0: node->flags ^= 1U << random_below(random, 7); break;
    case 1: node->rules = random_next(random); break;
    case 2: node->times = random_next(random); break;
    case 3:
        if (has_room) add_node(model, random, id);
        break;
    case 4: node->is_renamed = !node->is_renamed; break;
    case 5: remove_node(model, id, one_in(random, 2)); break;
    case 6: node->parent = pick(model, random, lies_outside, id); break;
    default:
        if (!has_room) break;
        add_node(model, random, node->parent);
        node->parent = model->count - 1;
    }
}

/* ---- Writing --------------------------------------------------------------------------------- */

typedef struct ChartWriter {
    const RandomChart *model;
    TestText *out;
    unsigned node;
    TestRandom rules, times;
} ChartWriter;

static void write_name(const ChartWriter *writer, const char *before, unsigned node) {
    int letter = node == ROOT ? 'm' : writer->model->nodes[node].is_renamed ? 't' : 's';
    test_text_add(writer->out, "%s%c%u", before, letter,
                  node == ROOT ? writer->model->machine : node);
}

static void write_callback(ChartWriter *writer, const char *before) {
    test_text_add(writer->out, " %s(random %u)", before, random_below(&writer->rules, 1000));
}

static void write_seconds(ChartWriter *writer, const char *before, bool may_be_zero) {
    static const char *const lengths[] = {"0.1", "0.25", "0.3", "0.5", "1", "1.5", "(random 0)"};
    bool is_zero = may_be_zero && one_in(&writer->times, 12);
    test_text_add(writer->out, " %s %s", before, is_zero ? "0" : PICK(&writer->times, lengths));
}

static void write_events(ChartWriter *writer, const char *before) {
    static const char *const others[] = {"a|b", "d.*", "done.*", "ended.*", "done.s1", "*"};
    bool is_plain = !one_in(&writer->rules, 6);
    test_text_add(writer->out, " %s %s", before,
                  is_plain ? PICK(&writer->rules, random_chart_events)
                           : PICK(&writer->rules, others));
}

/* One target inside `around`, or two in different regions. */
static void write_targets(ChartWriter *writer, const char *before, unsigned around) {
    const RandomChart *model = writer->model;
    unsigned parallel = pick(model, &writer->rules, is_parallel, around);
    unsigned first = pick(model, &writer->rules, is_state_in, parallel);
    unsigned second = pick(model, &writer->rules, is_state_in, parallel);
    if (one_in(&writer->rules, 2) && first != second) {
        write_name(writer, before, pick(model, &writer->rules, holds, first));
        write_name(writer, "|", pick(model, &writer->rules, holds, second));
        return;
    }
    unsigned target = pick(model, &writer->rules, lies_inside, around);
    write_name(writer, before, target == NO_NODE ? around : target);
}

static void write_move(ChartWriter *writer) {
    const RandomChart *model = writer->model;
    unsigned kind = random_below(&writer->rules, 12);
    unsigned pushed = pick(model, &writer->rules, can_be_pushed, writer->node);
    if (kind < 4 && pushed != NO_NODE) {
        write_name(writer, kind ? " push " : " replace ", pushed);
    } else if (kind == 4) {
        test_text_add(writer->out, " pop");
    } else if (kind == 5) {
        write_name(writer, " to ", writer->node);
    } else {
        write_targets(writer, " to ", kind < 9 ? model->nodes[writer->node].parent : ROOT);
        if (one_in(&writer->rules, 8)) test_text_add(writer->out, " reenter");
    }
}

static void write_beats(ChartWriter *writer, unsigned depth) {
    static const char *const laps[] = {"times 0", "times 2", "times 3", "times(random 0)", "loop"};
    test_text_add(writer->out, " [");
    for (unsigned left = 1 + random_below(&writer->rules, 3); left; left--) {
        unsigned kind = random_below(&writer->rules, depth < 2 ? 8 : 6);
        if (kind == 0) write_events(writer, "wait_for");
        if (kind == 1) write_callback(writer, "wait_until");
        if (kind == 2) write_seconds(writer, "during", true);
        if (kind == 2 || kind == 3) write_callback(writer, "");
        if (kind >= 3) write_seconds(writer, "wait", true);
        if (kind < 6) continue;
        test_text_add(writer->out, " %s", PICK(&writer->times, laps));
        if (one_in(&writer->rules, 4)) write_callback(writer, "if");
        write_beats(writer, depth + 1);
    }
    test_text_add(writer->out, " ]");
}

static void write_rule(ChartWriter *writer) {
    unsigned kind = random_below(&writer->rules, 19) % 17; /* `when` and `done` twice as often */
    switch (kind) {
    case 0: write_callback(writer, "when"); break;
    case 1: test_text_add(writer->out, " done"); break;
    case 2:
    case 3: write_seconds(writer, "after", true); break;
    case 4: write_seconds(writer, "every", false); break;
    case 5: write_events(writer, "ignore"); return;
    case 6:
        write_events(writer, "listen");
        write_callback(writer, "");
        return;
    case 7:
        write_events(writer, "defer");
        if (one_in(&writer->rules, 2)) test_text_add(writer->out, " 0.5");
        return;
    case 8:
    case 9:
        test_text_add(writer->out, " sequence");
        write_beats(writer, 0);
        return;
    default: write_events(writer, "on"); break;
    }
    if (one_in(&writer->rules, 4)) write_callback(writer, "if");
    if (one_in(&writer->rules, 2)) write_callback(writer, "do");
    if (kind == 0 && one_in(&writer->rules, 4)) test_text_add(writer->out, " urgent");
    if (kind == 0 || !one_in(&writer->rules, 5)) write_move(writer);
}

static void write_callbacks(ChartWriter *writer) {
    static const char *const hooks[] = {"enter", "exit", "suspend", "resume", "execute", "draw"};
    TestRandom lasting = {writer->model->seed + writer->node};
    if (one_in(&lasting, 6)) {
        test_text_add(writer->out, " bare");
        return;
    }
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++) {
        if (one_in(&lasting, 3)) write_callback(writer, hooks[i]);
    }
}

/* It follows the state's rules, so that an edit of those may change it. */
static Pick pick_of(const RandomChart *model, unsigned id) {
    TestRandom random = {~model->nodes[id].rules};
    bool can_pick = !(flags_of(model, id) & STATE_PARALLEL);
    return can_pick && one_in(&random, 2) ? (Pick)random_below(&random, PICK_COUNT) : PICK_NONE;
}

static void write_tags_and_picks(ChartWriter *writer) {
    static const char *const tags[] = {"a", "b", "a|c", "c|c"};
    static const char *const weights[] = {"0", "1", "2.5", "(random 1)", "(random 2)"};
    const RandomChart *model = writer->model;
    unsigned id = writer->node;
    if (one_in(&writer->rules, 3))
        test_text_add(writer->out, " tags %s", PICK(&writer->rules, tags));
    if (pick_of(model, id)) test_text_add(writer->out, " pick %s", pick_name(pick_of(model, id)));
    if (id != ROOT && pick_of(model, model->nodes[id].parent) && !one_in(&writer->times, 5)) {
        test_text_add(writer->out, " weight %s", PICK(&writer->times, weights));
    }
}

static void write_state(const RandomChart *model, TestText *out, unsigned id, int indent) {
    static const char *const names[] = {"parallel", "final", "scene",    "overlay",
                                        "history",  "deep",  "committed"};
    const Node *node = &model->nodes[id];
    ChartWriter writer = {model, out, id, {node->rules}, {node->rules + node->times + 1}};
    unsigned flags = flags_of(model, id);
    test_text_add(out, "\n%*s", indent, "");
    write_name(&writer, "", id);
    if (id != ROOT) test_text_add(out, " was %c%u", node->is_renamed ? 's' : 't', id);
    for (unsigned i = 0; i < sizeof names / sizeof *names; i++) {
        if (flags >> i & 1) test_text_add(out, " %s", names[i]);
    }
    bool has_initial = one_in(&writer.rules, 3);
    if (flags & STATE_HISTORY) {
        unsigned target = pick(model, &writer.rules, can_be_default, node->parent);
        if (has_initial) write_name(&writer, " default ", target);
        return;
    }
    if (has_initial && first_child(model, id) != NO_NODE) write_targets(&writer, " initial ", id);
    write_tags_and_picks(&writer);
    write_callbacks(&writer);
    test_text_add(out, " {");
    for (unsigned left = 1 + random_below(&writer.rules, 4); left; left--) write_rule(&writer);
    for (unsigned child = 1; child < model->count; child++) {
        if (is_child(model, id, child)) write_state(model, out, child, indent + 2);
    }
    test_text_add(out, " }");
}

void random_chart_write(const RandomChart *model, TestText *out) {
    write_state(model, out, ROOT, 0);
}

unsigned random_chart_node_of(const Core *core, const Chart *chart, StateId state) {
    const char *name = core_text(core, chart->states.items[state].name);
    return state == ROOT ? ROOT : (unsigned)strtoul(name + 1, NULL, 10);
}

#include "sketch.h"

#include <stdlib.h>

#define NO_NODE MAX_NODES

const char *const sketch_events[EVENT_COUNT] = {"a", "b", "c", "d.x", "d.y"};

/* ---- The tree ------------------------------------------------------------------------------- */

static bool holds(const Sketch *sketch, unsigned outer, unsigned inner) {
    while (inner != outer && inner != ROOT) inner = sketch->nodes[inner].parent;
    return inner == outer;
}

static bool is_child(const Sketch *sketch, unsigned parent, unsigned node) {
    return node != ROOT && sketch->nodes[node].exists && sketch->nodes[node].parent == parent;
}

static unsigned first_child(const Sketch *sketch, unsigned parent) {
    for (unsigned node = 1; node < sketch->count; node++) {
        if (is_child(sketch, parent, node)) return node;
    }
    return NO_NODE;
}

/* A first child is never a history, so that there is something to remember. */
static unsigned flags_of(const Sketch *sketch, unsigned id) {
    const Node *node = &sketch->nodes[id];
    unsigned flags = node->flags;
    bool is_leaf = id != ROOT && first_child(sketch, id) == NO_NODE;
    if ((flags & STATE_HISTORY) && is_leaf && first_child(sketch, node->parent) != id) {
        return flags & (STATE_HISTORY | STATE_DEEP);
    }
    if (!is_leaf || (sketch->nodes[node->parent].flags & STATE_PARALLEL)) flags &= ~STATE_FINAL;
    return flags & ~(STATE_HISTORY | STATE_DEEP);
}

typedef bool (*Fits)(const Sketch *sketch, unsigned around, unsigned node);

/* It takes one roll, so that an edit elsewhere seldom changes the pick. */
static unsigned pick(const Sketch *sketch, Dice *dice, Fits fits, unsigned around) {
    uint64_t salt = dice_next(dice);
    uint64_t best_score = 0;
    unsigned best = NO_NODE;
    for (unsigned node = 0; node < sketch->count; node++) {
        uint64_t score = dice_next(&(Dice){salt + node});
        if (score < best_score || !sketch->nodes[node].exists) continue;
        if (!fits(sketch, around, node)) continue;
        best_score = score;
        best = node;
    }
    return best;
}

static bool lies_inside(const Sketch *sketch, unsigned around, unsigned node) {
    return node != around && holds(sketch, around, node);
}

static bool lies_outside(const Sketch *sketch, unsigned around, unsigned node) {
    return !holds(sketch, around, node);
}

static bool is_state_in(const Sketch *sketch, unsigned around, unsigned node) {
    return is_child(sketch, around, node) && !(flags_of(sketch, node) & STATE_HISTORY);
}

static bool can_be_default(const Sketch *sketch, unsigned around, unsigned node) {
    return lies_inside(sketch, around, node) &&
           (!is_child(sketch, around, node) || is_state_in(sketch, around, node));
}

static bool can_be_pushed(const Sketch *sketch, unsigned from, unsigned node) {
    unsigned parent = sketch->nodes[node].parent;
    return is_state_in(sketch, parent, node) && holds(sketch, parent, from) &&
           !(sketch->nodes[parent].flags & STATE_PARALLEL);
}

static bool is_parallel(const Sketch *sketch, unsigned around, unsigned node) {
    return holds(sketch, around, node) && (flags_of(sketch, node) & STATE_PARALLEL);
}

static unsigned some_flags(Dice *dice) {
    static const unsigned odds[] = {4, 9, 4, 3, 6, 2}; /* from STATE_PARALLEL to STATE_DEEP */
    unsigned flags = 0;
    for (unsigned i = 0; i < sizeof odds / sizeof *odds; i++) flags |= one_in(dice, odds[i]) << i;
    return flags;
}

static void add_node(Sketch *sketch, Dice *dice, unsigned parent) {
    Node *node = &sketch->nodes[sketch->count++];
    *node = (Node){.exists = true, .parent = parent, .flags = some_flags(dice)};
    node->rules = dice_next(dice);
}

Sketch sketch_make(Dice *dice, unsigned machine) {
    Sketch sketch = {.machine = machine, .seed = dice_next(dice)};
    add_node(&sketch, dice, ROOT);
    for (unsigned left = 2 + roll(dice, 14); left; left--) {
        add_node(&sketch, dice, roll(dice, sketch.count / 2 + 1));
    }
    return sketch;
}

static void remove_node(Sketch *sketch, unsigned id, bool keeps_children) {
    for (unsigned child; (child = first_child(sketch, id)) != NO_NODE;) {
        if (keeps_children) {
            sketch->nodes[child].parent = sketch->nodes[id].parent;
        } else {
            remove_node(sketch, child, false);
        }
    }
    sketch->nodes[id].exists = false;
}

void sketch_edit(Sketch *sketch, Dice *dice) {
    unsigned id = pick(sketch, dice, holds, ROOT);
    Node *node = &sketch->nodes[id];
    bool has_room = sketch->count < MAX_NODES;
    switch (roll(dice, id == ROOT ? 4 : 8)) {
    case 0: node->flags ^= 1U << roll(dice, 6); break;
    case 1: node->rules = dice_next(dice); break;
    case 2: node->times = dice_next(dice); break;
    case 3:
        if (has_room) add_node(sketch, dice, id);
        break;
    case 4: node->is_renamed = !node->is_renamed; break;
    case 5: remove_node(sketch, id, one_in(dice, 2)); break;
    case 6: node->parent = pick(sketch, dice, lies_outside, id); break;
    default:
        if (!has_room) break;
        add_node(sketch, dice, node->parent);
        node->parent = sketch->count - 1;
    }
}

/* ---- Writing -------------------------------------------------------------------------------- */

typedef struct Pen {
    const Sketch *sketch;
    Page *page;
    unsigned node;
    Dice rules, times;
} Pen;

static void write_name(const Pen *pen, const char *before, unsigned node) {
    int letter = node == ROOT ? 'm' : pen->sketch->nodes[node].is_renamed ? 't' : 's';
    page_add(pen->page, "%s%c%u", before, letter, node == ROOT ? pen->sketch->machine : node);
}

static void write_whim(Pen *pen, const char *before) {
    page_add(pen->page, " %s(whim %u)", before, roll(&pen->rules, 1000));
}

static void write_seconds(Pen *pen, const char *before, bool may_be_zero) {
    static const char *const lengths[] = {"0.1", "0.25", "0.3", "0.5", "1", "1.5", "(whim 0)"};
    bool is_zero = may_be_zero && one_in(&pen->times, 12);
    page_add(pen->page, " %s %s", before, is_zero ? "0" : PICK(&pen->times, lengths));
}

static void write_events(Pen *pen, const char *before) {
    static const char *const others[] = {"a|b", "d.*", "done.*", "ended.*", "done.s1", "*"};
    bool is_plain = !one_in(&pen->rules, 6);
    page_add(pen->page, " %s %s", before,
             is_plain ? PICK(&pen->rules, sketch_events) : PICK(&pen->rules, others));
}

/* One target inside `around`, or two in different regions. */
static void write_targets(Pen *pen, const char *before, unsigned around) {
    const Sketch *sketch = pen->sketch;
    unsigned parallel = pick(sketch, &pen->rules, is_parallel, around);
    unsigned first = pick(sketch, &pen->rules, is_state_in, parallel);
    unsigned second = pick(sketch, &pen->rules, is_state_in, parallel);
    if (one_in(&pen->rules, 2) && first != second) {
        write_name(pen, before, pick(sketch, &pen->rules, holds, first));
        write_name(pen, "|", pick(sketch, &pen->rules, holds, second));
        return;
    }
    unsigned target = pick(sketch, &pen->rules, lies_inside, around);
    write_name(pen, before, target == NO_NODE ? around : target);
}

static void write_move(Pen *pen) {
    const Sketch *sketch = pen->sketch;
    unsigned kind = roll(&pen->rules, 12);
    unsigned pushed = pick(sketch, &pen->rules, can_be_pushed, pen->node);
    if (kind < 4 && pushed != NO_NODE) {
        write_name(pen, kind ? " push " : " replace ", pushed);
    } else if (kind == 4) {
        page_add(pen->page, " pop");
    } else if (kind == 5) {
        write_name(pen, " to ", pen->node);
    } else {
        write_targets(pen, " to ", kind < 9 ? sketch->nodes[pen->node].parent : ROOT);
        if (one_in(&pen->rules, 8)) page_add(pen->page, " reenter");
    }
}

static void write_beats(Pen *pen, unsigned depth) {
    static const char *const laps[] = {"times 0", "times 2", "times 3", "times(whim 0)", "loop"};
    page_add(pen->page, " [");
    for (unsigned left = 1 + roll(&pen->rules, 3); left; left--) {
        unsigned kind = roll(&pen->rules, depth < 2 ? 8 : 6);
        if (kind == 0) write_events(pen, "wait_for");
        if (kind == 1) write_whim(pen, "wait_until");
        if (kind == 2) write_seconds(pen, "during", true);
        if (kind == 2 || kind == 3) write_whim(pen, "");
        if (kind >= 3) write_seconds(pen, "wait", true);
        if (kind < 6) continue;
        page_add(pen->page, " %s", PICK(&pen->times, laps));
        if (one_in(&pen->rules, 4)) write_whim(pen, "if");
        write_beats(pen, depth + 1);
    }
    page_add(pen->page, " ]");
}

static void write_rule(Pen *pen) {
    unsigned kind = roll(&pen->rules, 17);
    switch (kind) {
    case 0: write_whim(pen, "when"); break;
    case 1: page_add(pen->page, " done"); break;
    case 2:
    case 3: write_seconds(pen, "after", true); break;
    case 4: write_seconds(pen, "every", false); break;
    case 5: write_events(pen, "ignore"); return;
    case 6:
        write_events(pen, "listen");
        write_whim(pen, "");
        return;
    case 7:
        write_events(pen, "defer");
        if (one_in(&pen->rules, 2)) page_add(pen->page, " 0.5");
        return;
    case 8:
    case 9:
        page_add(pen->page, " sequence");
        write_beats(pen, 0);
        return;
    default: write_events(pen, "on"); break;
    }
    if (one_in(&pen->rules, 4)) write_whim(pen, "if");
    if (one_in(&pen->rules, 2)) write_whim(pen, "do");
    if (kind == 0 || !one_in(&pen->rules, 5)) write_move(pen);
}

static void write_callbacks(Pen *pen) {
    static const char *const hooks[] = {"enter", "exit", "suspend", "resume", "execute", "draw"};
    Dice lasting = {pen->sketch->seed + pen->node};
    if (one_in(&lasting, 6)) {
        page_add(pen->page, " bare");
        return;
    }
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++) {
        if (one_in(&lasting, 3)) write_whim(pen, hooks[i]);
    }
}

static void write_state(const Sketch *sketch, Page *page, unsigned id, int indent) {
    static const char *const names[] = {"parallel", "final", "scene", "overlay", "history", "deep"};
    const Node *node = &sketch->nodes[id];
    Pen pen = {sketch, page, id, {node->rules}, {node->rules + node->times + 1}};
    unsigned flags = flags_of(sketch, id);
    page_add(page, "\n%*s", indent, "");
    write_name(&pen, "", id);
    if (id != ROOT) page_add(page, " was %c%u", node->is_renamed ? 's' : 't', id);
    for (unsigned i = 0; i < sizeof names / sizeof *names; i++) {
        if (flags >> i & 1) page_add(page, " %s", names[i]);
    }
    bool has_initial = one_in(&pen.rules, 3);
    if (flags & STATE_HISTORY) {
        unsigned target = pick(sketch, &pen.rules, can_be_default, node->parent);
        if (has_initial) write_name(&pen, " default ", target);
        return;
    }
    if (has_initial && first_child(sketch, id) != NO_NODE) write_targets(&pen, " initial ", id);
    write_callbacks(&pen);
    page_add(page, " {");
    for (unsigned left = 1 + roll(&pen.rules, 4); left; left--) write_rule(&pen);
    for (unsigned child = 1; child < sketch->count; child++) {
        if (is_child(sketch, id, child)) write_state(sketch, page, child, indent + 2);
    }
    page_add(page, " }");
}

void sketch_write(const Sketch *sketch, Page *page) {
    write_state(sketch, page, ROOT, 0);
}

unsigned sketch_node_of(const Core *core, const Chart *chart, StateId state) {
    const char *name = core_text(core, chart->states.items[state].name);
    return state == ROOT ? ROOT : (unsigned)strtoul(name + 1, NULL, 10);
}

#include "migrate/match.h"

#include <string.h>

#include "migrate/align.h"

/* ---- States --------------------------------------------------------------------------------- */

static StateId last_named(const Chart *chart, Symbol name) {
    return (StateId)(stance_index_map_get(&chart->names, name) - 1);
}

static bool can_pair(const Match *match, StateId old, StateId fresh) {
    unsigned flags = match->old->states.items[old].flags ^ match->fresh->states.items[fresh].flags;
    return match->new_state[old] == NO_STATE && !(flags & STATE_HISTORY);
}

/* The unmatched old state of this name whose parent is matched with that of `fresh`. */
static StateId under_same_parent(const Match *match, StateId fresh, Symbol name) {
    StateId parent = match->old_state[match->fresh->states.items[fresh].parent];
    StateId old = parent == NO_STATE ? NO_STATE : chart_child_named(match->old, parent, name);
    return old != NO_STATE && can_pair(match, old, fresh) ? old : NO_STATE;
}

/* The state of this name without a partner, if there is just one. */
static StateId only_unmatched(const Chart *chart, const StateId *partners, Symbol name) {
    StateId only = NO_STATE;
    StateId state = last_named(chart, name);
    for (; state != NO_STATE; state = chart->states.items[state].namesake) {
        if (partners[state] != NO_STATE) continue;
        if (only != NO_STATE) return NO_STATE;
        only = state;
    }
    return only;
}

static void pair_states(Match *match, StateId old, StateId fresh) {
    match->new_state[old] = fresh;
    match->old_state[fresh] = old;
    EACH_CHILD(child, match->fresh, fresh) {
        if (match->old_state[child] != NO_STATE) continue;
        StateId namesake = under_same_parent(match, child, match->fresh->states.items[child].name);
        if (namesake != NO_STATE) pair_states(match, namesake, child);
    }
}

static StateId by_was(const Core *core, const Match *match, StateId fresh) {
    Symbol was = match->fresh->states.items[fresh].was;
    if (!was) return NO_STATE;
    if (strchr(core_text(core, was), '.'))
        return stance_chart_find(core, match->old, ROOT, was, NULL);
    StateId old = under_same_parent(match, fresh, was);
    return old != NO_STATE ? old : only_unmatched(match->old, match->new_state, was);
}

static StateId by_lone_name(const Match *match, StateId fresh) {
    Symbol name = match->fresh->states.items[fresh].name;
    if (only_unmatched(match->fresh, match->old_state, name) != fresh) return NO_STATE;
    return only_unmatched(match->old, match->new_state, name);
}

/* One pass over the new states without a partner. False if it paired none. */
static bool pair_leftovers(const Core *core, Match *match, bool by_name_too) {
    bool has_paired = false;
    EACH_STATE(fresh, match->fresh) {
        if (match->old_state[fresh] != NO_STATE) continue;
        StateId old = by_was(core, match, fresh);
        if (by_name_too && (old == NO_STATE || !can_pair(match, old, fresh))) {
            old = by_lone_name(match, fresh);
        }
        if (old == NO_STATE || !can_pair(match, old, fresh)) continue;
        pair_states(match, old, fresh);
        has_paired = true;
    }
    return has_paired;
}

/* ---- Timers, sequences and `when`s ---------------------------------------------------------- */

typedef enum Likeness { UNLIKE, ALIKE, EQUAL } Likeness;
typedef Likeness (*Compare)(const Match *match, uint32_t old, uint32_t fresh);

static Likeness compare_rules(const Match *match, uint32_t old, uint32_t fresh) {
    const Rule *a = &match->old->rules.items[old];
    const Rule *b = &match->fresh->rules.items[fresh];
    if (a->trigger != b->trigger || a->move != b->move || a->targets.count != b->targets.count) {
        return UNLIKE;
    }
    for (uint32_t i = 0; i < a->targets.count; i++) {
        StateId target = match->new_state[match->old->targets.items[a->targets.first + i]];
        if (target != match->fresh->targets.items[b->targets.first + i]) return UNLIKE;
    }
    return amounts_are_equal(a->seconds, b->seconds) ? EQUAL : ALIKE;
}

static Likeness compare_timers(const Match *match, uint32_t old, uint32_t fresh) {
    return compare_rules(match, match->old->timers.items[old], match->fresh->timers.items[fresh]);
}

static Likeness compare_whens(const Match *match, uint32_t old, uint32_t fresh) {
    return compare_rules(match, match->old->whens.items[old], match->fresh->whens.items[fresh]);
}

static Likeness compare_sequences(const Match *match, uint32_t old, uint32_t fresh) {
    Range olds = match->old->sequences.items[old].beats;
    Range news = match->fresh->sequences.items[fresh].beats;
    if (olds.count != news.count) return UNLIKE;
    Likeness likeness = EQUAL;
    for (uint32_t i = 0; i < olds.count; i++) {
        const Beat *a = &match->old->beats.items[olds.first + i];
        const Beat *b = &match->fresh->beats.items[news.first + i];
        if (a->kind != b->kind) return UNLIKE;
        if (!stance_align_same_wait(match, a, b)) likeness = ALIKE;
    }
    return likeness;
}

/* Marks as taken, and returns, the first free old item that is similar enough. Taken items are
 * trimmed from the front of `olds`, so that an unchanged list takes linear time. */
static uint32_t take_like(Match *match, Range *olds, uint32_t fresh, Compare compare,
                          Likeness likeness) {
    for (; olds->count && match->taken[olds->first]; olds->count--) olds->first++;
    EACH_IN(old, *olds) {
        if (match->taken[old] || compare(match, old, fresh) < likeness) continue;
        match->taken[old] = true;
        return old;
    }
    return UNMATCHED;
}

/* Pairs the new items that have no partner yet. */
static void pair_rest(Match *match, Range olds, Range news, Compare compare, uint32_t *partners) {
    for (Likeness likeness = EQUAL; likeness != UNLIKE; likeness--) {
        EACH_IN(fresh, news) {
            if (partners[fresh] == UNMATCHED)
                partners[fresh] = take_like(match, &olds, fresh, compare, likeness);
        }
    }
}

static void pair_items(Match *match, Range olds, Range news, Compare compare, uint32_t *partners) {
    memset(match->taken + olds.first, false, olds.count);
    pair_rest(match, olds, news, compare, partners);
}

#define SEVERAL_OWNERS UINT32_MAX

/* Maps the fingerprint of each function to the one sequence that calls it, plus 1. */
static bool find_owners(Memory *memory, const Chart *chart, Range sequences, IndexMap *owners) {
    EACH_IN(sequence, sequences) {
        EACH_IN(beat, chart->sequences.items[sequence].beats) {
            uint32_t function = chart->beats.items[beat].fingerprint;
            if (!function) continue;
            uint32_t owner = stance_index_map_get(owners, function);
            owner = owner && owner != sequence + 1 ? SEVERAL_OWNERS : sequence + 1;
            if (!stance_index_map_put(owners, memory, function, owner)) return false;
        }
    }
    return true;
}

/* The old sequence that used to call the functions now unique to `fresh`. UNMATCHED unless there is
 * exactly one. */
static uint32_t former_owner(const Match *match, uint32_t fresh, const IndexMap *old_owners,
                             const IndexMap *new_owners) {
    uint32_t found = UNMATCHED;
    EACH_IN(beat, match->fresh->sequences.items[fresh].beats) {
        uint32_t function = match->fresh->beats.items[beat].fingerprint;
        if (!function || stance_index_map_get(new_owners, function) == SEVERAL_OWNERS) continue;
        uint32_t owner = stance_index_map_get(old_owners, function);
        if (!owner || owner == SEVERAL_OWNERS) continue;
        if (found != UNMATCHED && found != owner - 1) return UNMATCHED;
        found = owner - 1;
    }
    return found;
}

/* Functions identify a sequence better than its shape, which an edit can easily make equal to a
 * neighbour's. */
static bool pair_by_functions(Memory *memory, Match *match, Range olds, Range news) {
    if (!olds.count || !news.count || olds.count + news.count == 2) return true;
    IndexMap old_owners = {0}, new_owners = {0};
    bool has_memory = find_owners(memory, match->old, olds, &old_owners) &&
                      find_owners(memory, match->fresh, news, &new_owners);
    EACH_IN(fresh, news) {
        uint32_t old = former_owner(match, fresh, &old_owners, &new_owners);
        if (old == UNMATCHED || match->taken[old]) continue;
        match->taken[old] = true;
        match->old_sequence[fresh] = old;
    }
    stance_index_map_free(&old_owners, memory);
    stance_index_map_free(&new_owners, memory);
    return has_memory;
}

static bool has_aligned(const Match *match, Range olds) {
    EACH_IN(i, olds) {
        BeatKind kind = match->old->beats.items[i].kind;
        if (match->new_beat[i] != UNMATCHED && kind != BEAT_LIST && kind != BEAT_LIST_END)
            return true;
    }
    return false;
}

/* In two sequences of one shape: whether a function is now at another place nearby, as when one
 * beat was added and another removed. */
static bool has_shifted(const Match *match, Range olds, Range news) {
    enum { NEARBY = 32 };
    for (uint32_t i = 0; i < olds.count; i++) {
        const Beat *before = &match->old->beats.items[olds.first];
        const Beat *after = &match->fresh->beats.items[news.first];
        if (!before[i].fingerprint || before[i].fingerprint == after[i].fingerprint) continue;
        for (uint32_t j = i < NEARBY ? 0 : i - NEARBY; j < news.count && j < i + NEARBY; j++) {
            if (after[j].fingerprint == before[i].fingerprint &&
                before[j].fingerprint != after[j].fingerprint)
                return true;
        }
    }
    return false;
}

/* In sequences of one shape, each beat keeps its place. */
static bool pair_beats(Core *core, Match *match, uint32_t old, uint32_t fresh) {
    Range beats = match->old->sequences.items[old].beats;
    if (compare_sequences(match, old, fresh) == UNLIKE ||
        has_shifted(match, beats, match->fresh->sequences.items[fresh].beats)) {
        return stance_align_beats(core->memory, match, old, fresh);
    }
    EACH_IN(i, beats) match->new_beat[i] = i - beats.first;
    return true;
}

/* Pairs sequences by their functions, then by their shape. The rest pair up in order. */
static bool pair_sequences(Core *core, Match *match, Range olds, Range news) {
    memset(match->taken + olds.first, false, olds.count);
    if (!pair_by_functions(core->memory, match, olds, news)) return false;
    pair_rest(match, olds, news, compare_sequences, match->old_sequence);
    uint32_t old = olds.first, end = olds.first + olds.count;
    EACH_IN(fresh, news) {
        if (match->old_sequence[fresh] != UNMATCHED) {
            if (!pair_beats(core, match, match->old_sequence[fresh], fresh)) return false;
            continue;
        }
        while (old < end && match->taken[old]) old++;
        if (old == end) continue;
        if (!stance_align_beats(core->memory, match, old, fresh)) return false;
        match->restarts[fresh] = !has_aligned(match, match->old->sequences.items[old].beats);
        if (!match->restarts[fresh]) match->old_sequence[fresh] = old;
        old++;
    }
    return true;
}

/* ---- The whole ------------------------------------------------------------------------------ */

static size_t partner_count(const Match *match) {
    const Chart *fresh = match->fresh;
    return fresh->timers.count + fresh->sequences.count + fresh->whens.count +
           match->old->beats.count;
}

static size_t block_size(const Match *match) {
    const Chart *old = match->old;
    return partner_count(match) * sizeof(uint32_t) +
           (old->states.count + match->fresh->states.count) * sizeof(StateId) +
           (match->fresh->sequences.count + old->rules.count + old->sequences.count) * sizeof(bool);
}

bool stance_match_make(Core *core, Match *match) {
    const Chart *fresh = match->fresh;
    match->old_timer = stance_memory_new(core->memory, block_size(match), 1);
    if (!match->old_timer) return false;
    memset(match->old_timer, 0xFF, block_size(match)); /* UNMATCHED and NO_STATE */
    match->old_sequence = match->old_timer + fresh->timers.count;
    match->old_when = match->old_sequence + fresh->sequences.count;
    match->new_beat = match->old_when + fresh->whens.count;
    match->new_state = (void *)(match->old_timer + partner_count(match));
    match->old_state = match->new_state + match->old->states.count;
    match->restarts = (void *)(match->old_state + fresh->states.count);
    memset(match->restarts, false, fresh->sequences.count);
    match->taken = match->restarts + fresh->sequences.count;

    pair_states(match, ROOT, ROOT);
    do {
        while (pair_leftovers(core, match, false)) continue;
    } while (pair_leftovers(core, match, true));

    EACH_STATE(id, fresh) {
        if (match->old_state[id] == NO_STATE) continue;
        const State *old = &match->old->states.items[match->old_state[id]];
        const State *state = &fresh->states.items[id];
        pair_items(match, old->timers, state->timers, compare_timers, match->old_timer);
        if (!pair_sequences(core, match, old->sequences, state->sequences)) return false;
        pair_items(match, old->whens, state->whens, compare_whens, match->old_when);
    }
    return true;
}

void stance_match_free(Core *core, Match *match) {
    if (match->old_timer) stance_memory_free(core->memory, match->old_timer, block_size(match), 1);
}

/* ---- In words ------------------------------------------------------------------------------- */

static bool is_retimed(const Match *match, const State *old, const State *state) {
    if (old->timers.count != state->timers.count) return true;
    if (old->sequences.count != state->sequences.count) return true;
    EACH_IN(i, state->timers) {
        uint32_t partner = match->old_timer[i];
        if (partner == UNMATCHED || compare_timers(match, partner, i) != EQUAL) return true;
    }
    EACH_IN(i, state->sequences) {
        uint32_t partner = match->old_sequence[i];
        if (partner == UNMATCHED || compare_sequences(match, partner, i) != EQUAL) return true;
    }
    return false;
}

typedef struct Listing {
    const Core *core;
    Text *text;
    size_t count;
} Listing;

enum { CHANGES_LISTED = 8 };

static void list_change(Listing *listing, const char *what, const State *state, const State *to) {
    if (listing->count++ >= CHANGES_LISTED) return;
    stance_text_add(listing->text, "%s%s '%s'", listing->count > 1 ? ", " : "", what,
                    core_text(listing->core, state->path ? state->path : state->name));
    if (to) {
        stance_text_add(listing->text, " to '%s'",
                        core_text(listing->core, to->path ? to->path : to->name));
    }
}

void stance_match_describe(const Core *core, const Match *match, Text *text) {
    Listing listing = {core, text, 0};
    EACH_STATE(id, match->fresh) {
        const State *state = &match->fresh->states.items[id];
        if (match->old_state[id] == NO_STATE) {
            list_change(&listing, "added", state, NULL);
            continue;
        }
        const State *old = &match->old->states.items[match->old_state[id]];
        if (id != ROOT && match->new_state[old->parent] != state->parent) {
            list_change(&listing, "moved", old, state);
        } else if (old->name != state->name) {
            list_change(&listing, "renamed", old, state);
        }
        if (is_retimed(match, old, state))
            list_change(&listing, "changed the timing of", state, NULL);
    }
    EACH_STATE(id, match->old) {
        if (match->new_state[id] != NO_STATE) continue;
        list_change(&listing, "removed", &match->old->states.items[id], NULL);
    }
    if (listing.count > CHANGES_LISTED) {
        stance_text_add(text, ", and %zu more", listing.count - CHANGES_LISTED);
    }
}

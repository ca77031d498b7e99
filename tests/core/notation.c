/* Reads the notation that fixture.h describes into a draft. */
#include <ctype.h>
#include <stdlib.h>

#include "chart/draft.h"
#include "fixture.h"
#include "hash.h"

enum { LONGEST_LIST = 8 };

typedef struct Parser {
    CoreFixture *fixture;
    Draft *draft;
    const char *at; /* the next token */
    size_t length;
    Place place;
} Parser;

static void advance(Parser *parser) {
    const char *at = parser->at + parser->length;
    for (; *at == ' ' || *at == '\n'; at++) parser->place.line += *at == '\n';
    parser->at = at;
    parser->length = *at == '(' ? strcspn(at, ")") + 1 : strcspn(at, " \n(){}[]|");
    if (*at && !parser->length) parser->length = 1;
}

static bool takes(Parser *parser, const char *token) {
    if (*parser->at != *token || strlen(token) != parser->length) return false;
    if (memcmp(parser->at, token, parser->length) != 0) return false;
    advance(parser);
    return true;
}

static Symbol read_name(Parser *parser) {
    char name[NAME_SIZE] = "";
    if (!*parser->at || strchr("(){}[]|", *parser->at) || parser->length >= NAME_SIZE) {
        fail_msg("a name is missing at: %s", parser->at);
    }
    memcpy(name, parser->at, parser->length);
    advance(parser);
    return fixture_symbol(parser->fixture, name);
}

static size_t read_events(Parser *parser, Symbol *events) {
    size_t count = 0;
    do events[count++] = read_name(parser);
    while (count < LONGEST_LIST && takes(parser, "|"));
    return count;
}

static size_t read_targets(Parser *parser, Target *targets) {
    Symbol names[LONGEST_LIST];
    size_t count = read_events(parser, names);
    for (size_t i = 0; i < count; i++) targets[i] = (Target){.name = names[i]};
    return count;
}

static Slot read_signed_callback(Parser *parser, char sign) {
    if (*parser->at != '(') fail_msg("a callback is missing at: %s", parser->at);
    Slot slot =
        fixture_add_callback(parser->fixture, strndup(parser->at + 1, parser->length - 2), sign);
    advance(parser);
    return slot;
}

static Slot read_callback(Parser *parser) {
    return read_signed_callback(parser, 0);
}

static Amount read_amount(Parser *parser, double unit) {
    if (*parser->at == '(') return (Amount){.ask = read_callback(parser)};
    double rounded = strtod(parser->at, NULL) * unit + 0.5;
    advance(parser);
    return (Amount){.fixed = (int64_t)rounded};
}

/* ---- Rules ----------------------------------------------------------------------------------- */

static bool read_trigger(Parser *parser, RuleDraft *rule, Symbol *events) {
    while (!takes(parser, rule_kind(rule->trigger)->name)) {
        if (++rule->trigger == (Trigger)TRIGGER_COUNT) return false;
    }
    switch (rule->trigger) {
    case TRIGGER_AFTER:
    case TRIGGER_EVERY: rule->seconds = read_amount(parser, TICKS_PER_SECOND); break;
    case TRIGGER_WHEN: rule->condition = takes(parser, "true") ? 0 : read_callback(parser); break;
    case TRIGGER_DONE: break;
    default: rule->event_count = read_events(parser, events); break;
    }
    if (rule->trigger == TRIGGER_LISTEN) rule->action = read_callback(parser);
    if (rule->trigger == TRIGGER_DEFER) {
        rule->seconds.fixed = TICKS_NEVER;
        if (isdigit(*parser->at)) rule->seconds = read_amount(parser, TICKS_PER_SECOND);
    }
    return true;
}

static bool read_rule_part(Parser *parser, RuleDraft *rule, Target *targets) {
    static const char *const moves[] = {"", "to", "push", "replace", "pop"};
    for (Move move = MOVE_TO; move <= MOVE_POP; move++) {
        if (!takes(parser, moves[move])) continue;
        rule->move = move;
        if (move != MOVE_POP) rule->target_count = read_targets(parser, targets);
        return true;
    }
    if (takes(parser, "if")) return (rule->guard = read_callback(parser));
    if (takes(parser, "do")) return (rule->action = read_callback(parser));
    if (takes(parser, "urgent")) return rule->urgent = true;
    return takes(parser, "reenter") && (rule->reenter = true);
}

static bool read_rule(Parser *parser, StateId state) {
    Symbol events[LONGEST_LIST];
    Target targets[LONGEST_LIST];
    RuleDraft rule = {.events = events, .targets = targets, .place = parser->place};
    if (!read_trigger(parser, &rule, events)) return false;
    while (read_rule_part(parser, &rule, targets)) continue;
    stance_draft_rule(parser->draft, state, &rule);
    return true;
}

/* ---- Sequences ------------------------------------------------------------------------------- */

static void read_beats(Parser *parser);

static void read_list(Parser *parser, BeatDraft list) {
    list.kind = BEAT_LIST;
    list.amount.fixed = takes(parser, "loop") ? LAPS_FOREVER : 1;
    if (takes(parser, "times")) list.amount = read_amount(parser, 1);
    if (takes(parser, "if")) list.call = read_callback(parser);
    bool is_open = stance_draft_beat(parser->draft, &list);
    read_beats(parser);
    if (is_open) stance_draft_beat(parser->draft, &(BeatDraft){.kind = BEAT_LIST_END});
}

static void read_beat(Parser *parser) {
    Symbol events[LONGEST_LIST];
    BeatDraft beat = {.events = events, .place = parser->place};
    if (takes(parser, "wait")) {
        beat.kind = BEAT_WAIT;
    } else if (takes(parser, "during")) {
        beat.kind = BEAT_DURING;
    } else if (takes(parser, "wait_until")) {
        beat.kind = BEAT_WAIT_UNTIL;
    } else if (takes(parser, "wait_for")) {
        beat.kind = BEAT_WAIT_FOR;
        beat.event_count = read_events(parser, events);
    } else if (*parser->at != '(') {
        read_list(parser, beat);
        return;
    }
    if (beat.kind == BEAT_WAIT || beat.kind == BEAT_DURING) {
        beat.amount = read_amount(parser, TICKS_PER_SECOND);
    }
    if (beat.kind != BEAT_WAIT && beat.kind != BEAT_WAIT_FOR) {
        beat.fingerprint = (uint32_t)hash_bytes(HASH_START, parser->at, parser->length);
        beat.call = read_callback(parser);
    }
    stance_draft_beat(parser->draft, &beat);
}

static void read_beats(Parser *parser) {
    if (!takes(parser, "[")) fail_msg("beats are missing at: %s", parser->at);
    while (!takes(parser, "]")) read_beat(parser);
}

/* ---- States ---------------------------------------------------------------------------------- */

typedef struct Hook {
    const char *name;
    char sign;
    Slot *slot;
} Hook;

typedef struct StateLists {
    Target initial[LONGEST_LIST];
    Symbol tags[LONGEST_LIST];
} StateLists;

static bool read_pick(Parser *parser, StateDraft *state) {
    if (takes(parser, "pick")) {
        for (state->pick = PICK_BEST; !takes(parser, pick_name(state->pick)); state->pick++) {
            assert_true(state->pick + 1 < PICK_COUNT);
        }
        return true;
    }
    if (!takes(parser, "weight")) return false;
    if (*parser->at == '(') {
        state->weight.ask = read_callback(parser);
    } else {
        state->weight.fixed = strtod(parser->at, NULL);
        advance(parser);
    }
    return state->has_weight = true;
}

static bool read_field(Parser *parser, StateDraft *state, StateLists *lists) {
    static const char *const flags[] = {"parallel", "final", "scene",    "overlay",
                                        "history",  "deep",  "committed"};
    for (unsigned i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (takes(parser, flags[i])) return state->flags |= 1U << i;
    }
    if (read_pick(parser, state)) return true;
    if (takes(parser, "tags")) return (state->tag_count = read_events(parser, lists->tags));
    if (takes(parser, "was")) return (state->was = read_name(parser));
    return (takes(parser, "initial") || takes(parser, "default")) &&
           (state->initial_count = read_targets(parser, lists->initial));
}

static void read_fields(Parser *parser, StateDraft *state, StateLists *lists) {
    Callbacks *calls = &state->calls;
    const Hook hooks[] = {{"enter", '+', &calls->enter},        {"exit", '-', &calls->exit},
                          {"suspend", '<', &calls->suspend},    {"resume", '>', &calls->resume},
                          {"execute", 0, &calls->execute},      {"draw", 0, &calls->draw},
                          {"draw_after", 0, &calls->draw_after}};
    const Hook *end = hooks + sizeof hooks / sizeof *hooks;
    bool is_bare = false;
    for (const char *before = NULL; before != parser->at;) {
        before = parser->at;
        is_bare |= takes(parser, "bare");
        while (read_field(parser, state, lists)) continue;
        for (const Hook *hook = hooks; hook < end; hook++) {
            if (takes(parser, hook->name)) *hook->slot = read_signed_callback(parser, hook->sign);
        }
    }
    if (is_bare || (state->flags & STATE_HISTORY)) return;
    for (const Hook *hook = hooks; hook->sign; hook++) {
        if (!*hook->slot)
            *hook->slot = fixture_add_callback(parser->fixture, strdup(""), hook->sign);
    }
}

/* What lies inside a state that the draft refused is left out. */
static void skip_items(Parser *parser) {
    for (int depth = 1; depth && *parser->at; advance(parser)) {
        depth += (*parser->at == '{') - (*parser->at == '}');
    }
}

static void read_state(Parser *parser, StateId parent) {
    StateLists lists;
    StateDraft state = {.initial = lists.initial, .tags = lists.tags, .place = parser->place};
    state.name = read_name(parser);
    read_fields(parser, &state, &lists);
    StateId id = stance_draft_state(parser->draft, parent, &state);
    if (!takes(parser, "{")) return;
    if (id == NO_STATE) skip_items(parser);
    while (id != NO_STATE && !takes(parser, "}")) {
        if (takes(parser, "sequence")) {
            stance_draft_sequence(parser->draft, id, parser->place);
            read_beats(parser);
        } else if (!read_rule(parser, id)) {
            read_state(parser, id);
        }
    }
}

static void note_problem(void *context, Place place, const char *text, bool no_memory) {
    (void)no_memory;
    test_text_add(&((CoreFixture *)context)->messages, "%u: %s\n", (unsigned)place.line, text);
}

Chart *notation_read(CoreFixture *fixture, const char **text) {
    Parser parser = {fixture, stance_draft_begin(&fixture->core, note_problem, fixture), *text, 0,
                     (Place){fixture_symbol(fixture, "chart"), 1}};
    if (!parser.draft) return NULL;
    advance(&parser);
    read_state(&parser, NO_STATE);
    *text = parser.at;
    return stance_draft_finish(parser.draft);
}

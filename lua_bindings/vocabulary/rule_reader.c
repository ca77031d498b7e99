/* Reads on, after, every, when, done, listen, ignore and defer. */
#include "vocabulary/reader_context.h"

enum { TO, PUSH, REPLACE, POP, GUARD, ACTION, REENTER, RULE_FIELD_COUNT };

static const Field RULE_FIELDS[RULE_FIELD_COUNT] = {
    [TO] = {"to", FIELD_TARGETS},           [PUSH] = {"push", FIELD_TARGET},
    [REPLACE] = {"replace", FIELD_TARGET},  [POP] = {"pop", FIELD_BOOLEAN},
    [GUARD] = {"guard", FIELD_FUNCTION},    [ACTION] = {"action", FIELD_FUNCTION},
    [REENTER] = {"reenter", FIELD_BOOLEAN},
};

_Static_assert(MOVE_TO + POP == MOVE_POP, "the destinations are in the order of Move");
_Static_assert((int)WORD_DEFER == (int)TRIGGER_DEFER, "the rules are in the order of Trigger");

static void read_destination(ReaderContext *reading, int fields, RuleDraft *rule) {
    for (int field = TO; field <= POP; field++) {
        if (!lua_toboolean(reading->lua, fields + field)) continue;
        if (rule->move != MOVE_NONE) {
            stance_problems_add(reading->problems, rule->place,
                                "a rule has at most one destination, but this has '%s' and '%s'",
                                RULE_FIELDS[rule->move - MOVE_TO].name, RULE_FIELDS[field].name);
            return;
        }
        rule->move = (Move)(MOVE_TO + field);
        if (field != POP) {
            stance_reading_targets(reading, fields + field, RULE_FIELDS[field].name, rule->place);
        }
    }
}

static void read_rule_table(ReaderContext *reading, int table, RuleDraft *rule) {
    const Schema shape = {"a rule", RULE_FIELDS, RULE_FIELD_COUNT,
                          "write to = \"state\", to = { \"one\", \"other\" } or action = fn", 0};
    size_t errors = reading->problems->errors;
    int fields = lua_gettop(reading->lua) + 1;
    stance_reading_shape(reading, table, &shape, rule->place);
    read_destination(reading, fields, rule);
    rule->guard = stance_reading_slot(reading, fields + GUARD);
    rule->action = stance_reading_slot(reading, fields + ACTION);
    rule->reenter = lua_toboolean(reading->lua, fields + REENTER);
    if (rule->reenter && rule->move != MOVE_TO && reading->problems->errors == errors) {
        stance_problems_add(reading->problems, rule->place, "'reenter' goes only with 'to'");
    }
}

static void read_effect(ReaderContext *reading, const Item *item, int index, RuleDraft *rule) {
    switch (lua_type(reading->lua, index)) {
    case LUA_TSTRING:
        rule->move = MOVE_TO;
        stance_reading_targets(reading, index, "to", rule->place);
        break;
    case LUA_TFUNCTION: rule->action = stance_reading_slot(reading, index); break;
    case LUA_TTABLE: read_rule_table(reading, index, rule); break;
    default:
        stance_reading_refuse(reading, item, "a state's name, a function or a table as its rule",
                              index);
    }
}

static void read_trigger(ReaderContext *reading, const Item *item, int first, RuleDraft *rule) {
    lua_State *lua = reading->lua;
    if (item->word == WORD_AFTER || item->word == WORD_EVERY) {
        rule->seconds = stance_reading_seconds(reading, item, first);
    } else if (item->word == WORD_WHEN) {
        if (lua_isboolean(lua, first) && lua_toboolean(lua, first)) return;
        rule->condition =
            stance_reading_function(reading, item, "a function or true as its condition", first);
    } else if (item->word != WORD_DONE) {
        stance_reading_events(reading, item, first);
    }
}

static void read_response(ReaderContext *reading, const Item *item, int first, RuleDraft *rule) {
    if (item->word == WORD_LISTEN) {
        rule->action = stance_reading_function(reading, item, "a function to call", first + 1);
    } else if (item->word == WORD_DEFER) {
        rule->seconds = lua_isnil(reading->lua, first + 1)
                            ? (Amount){.fixed = TICKS_NEVER}
                            : stance_reading_seconds(reading, item, first + 1);
    } else if (item->word != WORD_IGNORE) {
        read_effect(reading, item, item->word == WORD_DONE ? first : first + 1, rule);
    }
}

void stance_reading_rule(ReaderContext *reading, StateId state, int index, const Item *item) {
    RuleDraft rule = {.trigger = (Trigger)item->word, .place = item->place};
    size_t errors = reading->problems->errors;
    int first = stance_reading_arguments(reading, index, item);
    read_trigger(reading, item, first, &rule);
    read_response(reading, item, first, &rule);
    /* A flawed rule still has its targets checked; one without any would only draw more blame. */
    bool flawed = reading->problems->errors > errors;
    if (!stance_reading_spend(reading, 1) || (flawed && reading->targets.count == 0)) {
        stance_reading_drop_slots(reading);
        return;
    }
    rule.events = reading->events.items;
    rule.event_count = reading->events.count;
    rule.targets = reading->targets.items;
    rule.target_count = reading->targets.count;
    stance_draft_rule(reading->draft, state, &rule);
    stance_reading_hand_over(reading);
}

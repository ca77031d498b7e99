/* Reads on, after, every, when, done, listen, ignore and defer. */
#include "hash.h"
#include "runtime/read_only.h"
#include "vocabulary/reader_context.h"

enum { TO, PUSH, REPLACE, POP, GUARD, ACTION, REENTER, URGENT, RULE_FIELD_COUNT };

static const Field RULE_FIELDS[RULE_FIELD_COUNT] = {
    [TO] = {"to", FIELD_TARGETS},           [PUSH] = {"push", FIELD_TARGET},
    [REPLACE] = {"replace", FIELD_TARGET},  [POP] = {"pop", FIELD_BOOLEAN},
    [GUARD] = {"guard", FIELD_FUNCTION},    [ACTION] = {"action", FIELD_FUNCTION},
    [REENTER] = {"reenter", FIELD_BOOLEAN}, [URGENT] = {"urgent", FIELD_BOOLEAN},
};

static const Move MOVES[POP + 1] = {
    [TO] = MOVE_TO, [PUSH] = MOVE_PUSH, [REPLACE] = MOVE_REPLACE, [POP] = MOVE_POP};

static void read_destination(ReaderContext *reading, int fields, RuleDraft *rule) {
    const char *first = NULL;
    for (int field = TO; field <= POP; field++) {
        if (!lua_toboolean(reading->lua, fields + field)) continue;
        if (first) {
            stance_problems_add(reading->problems, rule->place,
                                "a rule has at most one destination, but this has '%s' and '%s'",
                                first, RULE_FIELDS[field].name);
            return;
        }
        first = RULE_FIELDS[field].name;
        rule->move = MOVES[field];
        if (field != POP) {
            stance_reading_targets(reading, fields + field, RULE_FIELDS[field].name, rule->place);
        }
    }
}

static void read_rule_table(ReaderContext *reading, int table, RuleDraft *rule) {
    const Schema schema = {"a rule", RULE_FIELDS, RULE_FIELD_COUNT,
                           "write to = \"state\", to = { \"one\", \"other\" } or action = fn", 0};
    size_t errors = reading->problems->errors;
    int fields = lua_gettop(reading->lua) + 1;
    stance_reading_fields(reading, table, &schema, rule->place);
    read_destination(reading, fields, rule);
    rule->guard = stance_reading_slot(reading, fields + GUARD);
    rule->action = stance_reading_slot(reading, fields + ACTION);
    rule->reenter = lua_toboolean(reading->lua, fields + REENTER);
    rule->urgent = lua_toboolean(reading->lua, fields + URGENT);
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

static void read_argument(ReaderContext *reading, const Item *item, ArgumentKind kind, int index,
                          RuleDraft *rule) {
    lua_State *lua = reading->lua;
    switch (kind) {
    case ARGUMENT_EVENTS: stance_reading_events(reading, item, index); break;
    case ARGUMENT_SECONDS:
        rule->seconds = stance_reading_seconds(reading, item, index, true);
        break;
    case ARGUMENT_TIME_LIMIT:
        rule->seconds = lua_isnil(lua, index) ? (Amount){.fixed = TICKS_NEVER}
                                              : stance_reading_seconds(reading, item, index, false);
        break;
    case ARGUMENT_CONDITION:
        if (lua_isboolean(lua, index) && lua_toboolean(lua, index)) break;
        rule->condition =
            stance_reading_function(reading, item, "a function or true as its condition", index);
        break;
    case ARGUMENT_FUNCTION:
        rule->action = stance_reading_function(reading, item, "a function to call", index);
        break;
    case ARGUMENT_RULE: read_effect(reading, item, index, rule); break;
    default: break;
    }
}

void stance_reading_rule(ReaderContext *reading, StateId state, Member member) {
    const Item *item = member.item;
    const WordInfo *info = stance_vocabulary_info(item->word);
    RuleDraft rule = {
        .trigger = info->trigger, .base_depth = member.base_depth, .place = item->place};
    size_t errors = reading->problems->errors;
    int first = stance_reading_arguments(reading, item);
    for (int i = 0; i < MAX_WORD_ARGUMENTS; i++) {
        read_argument(reading, item, info->arguments[i], first + i, &rule);
    }
    /* A rule with errors still has its targets checked. If it has no targets, adding it would only
     * cause spurious errors. */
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

/* ---- Which rule a variant's replaces -------------------------------------------------------- */

static uint64_t hash_name(ReaderContext *reading, int index) {
    const char *name = stance_schema_text(reading->lua, index);
    size_t length = name ? strlen(name) : 0;
    stance_reading_spend(reading, 1 + length / BYTES_PER_WORK);
    return hash_text(HASH_START, name ? name : "");
}

/* A sum, so that the order of a list makes no difference, and a single name hashes like a list of
 * that name. */
static uint64_t hash_names(ReaderContext *reading, int index) {
    lua_State *lua = reading->lua;
    if (!lua_istable(lua, index)) return hash_name(reading, index);
    stance_read_only_unwrap(lua, index);
    uint64_t sum = 0;
    int name = lua_gettop(lua) + 1;
    for (lua_Integer i = 1; !reading->gave_up && lua_rawgeti(lua, index, i) != LUA_TNIL; i++) {
        sum += hash_name(reading, name);
        lua_pop(lua, 1);
    }
    lua_settop(lua, name - 1);
    return sum;
}

static uint64_t hash_destination(ReaderContext *reading, int index) {
    lua_State *lua = reading->lua;
    if (lua_type(lua, index) == LUA_TSTRING) return hash_number(hash_name(reading, index), MOVE_TO);
    for (int field = TO; lua_istable(lua, index) && field <= POP; field++) {
        lua_pushstring(lua, RULE_FIELDS[field].name);
        lua_rawget(lua, index);
        if (lua_toboolean(lua, -1)) {
            return hash_number(hash_names(reading, lua_gettop(lua)), MOVES[field]);
        }
    }
    return 0;
}

uint64_t stance_reading_rule_identity(ReaderContext *reading, const Item *item) {
    const WordInfo *info = stance_vocabulary_info(item->word);
    int first = stance_reading_peek(reading, item);
    uint64_t events = 0, destination = 0;
    for (int i = 0; i < MAX_WORD_ARGUMENTS; i++) {
        if (info->arguments[i] == ARGUMENT_EVENTS) events = hash_names(reading, first + i);
        if (info->arguments[i] == ARGUMENT_RULE) destination = hash_destination(reading, first + i);
    }
    lua_settop(reading->lua, first - 1);
    return destination ? hash_number(hash_number(destination, item->word), events) | 1 : 0;
}

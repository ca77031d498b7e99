/* Reads a sequence and its beats. */
#include "vocabulary/fingerprint.h"
#include "vocabulary/reader_context.h"

enum { TIMES, LOOP, GUARD, LIST_FIELD_COUNT };

static const Field LIST_FIELDS[LIST_FIELD_COUNT] = {
    [TIMES] = {"times", FIELD_AMOUNT},
    [LOOP] = {"loop", FIELD_BOOLEAN},
    [GUARD] = {"guard", FIELD_FUNCTION},
};

static bool add_beat(ReaderContext *reading, BeatDraft beat) {
    beat.events = reading->events.items;
    beat.event_count = reading->events.count;
    stance_values_push_slot(reading->lua, beat.call);
    beat.fingerprint = stance_fingerprint_of(reading->lua, -1);
    lua_pop(reading->lua, 1);
    bool added = stance_draft_beat(reading->draft, &beat);
    stance_reading_hand_over(reading);
    return added;
}

static void read_argument(ReaderContext *reading, const Item *item, ArgumentKind kind, int index,
                          BeatDraft *beat) {
    switch (kind) {
    case ARGUMENT_EVENTS: stance_reading_events(reading, item, index); break;
    case ARGUMENT_SECONDS: beat->amount = stance_reading_seconds(reading, item, index, true); break;
    case ARGUMENT_CONDITION:
        beat->call = stance_reading_function(reading, item, "a function as its condition", index);
        break;
    case ARGUMENT_FUNCTION:
        beat->call = stance_reading_function(reading, item, "a function to call", index);
        break;
    default: break;
    }
}

static void read_wait(ReaderContext *reading, const Item *item) {
    const WordInfo *info = stance_vocabulary_info(item->word);
    BeatDraft beat = {.kind = info->beat, .place = item->place};
    size_t errors = reading->problems->errors;
    int first = stance_reading_arguments(reading, item);
    for (int i = 0; i < MAX_WORD_ARGUMENTS; i++) {
        read_argument(reading, item, info->arguments[i], first + i, &beat);
    }
    if (reading->problems->errors > errors) {
        stance_reading_drop_slots(reading);
        beat = (BeatDraft){.kind = BEAT_WAIT, .amount.fixed = 1, .place = item->place};
    }
    add_beat(reading, beat);
}

static Amount read_laps(ReaderContext *reading, int fields, Place place) {
    lua_State *lua = reading->lua;
    Problems *problems = reading->problems;
    bool loops = lua_toboolean(lua, fields + LOOP);
    if (lua_isnil(lua, fields + TIMES)) return (Amount){.fixed = loops ? LAPS_FOREVER : 1};
    if (loops) stance_problems_add(problems, place, "a list takes 'times' or 'loop', not both");
    if (lua_isfunction(lua, fields + TIMES)) {
        return (Amount){.ask = stance_reading_slot(reading, fields + TIMES)};
    }
    int is_whole = 0;
    lua_Integer times = lua_tointegerx(lua, fields + TIMES, &is_whole);
    if (is_whole && times >= 0) return (Amount){.fixed = times};
    stance_problems_add(problems, stance_problems_field(problems, place, "times"),
                        "'times' must be a whole number, 0 or more, not %s",
                        stance_schema_describe(lua, fields + TIMES).text);
    return (Amount){.fixed = 1};
}

static void read_list(ReaderContext *reading, int list, Place place, const Item *sequence);

static void read_beat(ReaderContext *reading, int index, Place place) {
    lua_State *lua = reading->lua;
    const Item *item = stance_reading_item(reading, index);
    if (item && item_class(item) == CLASS_BEAT) {
        read_wait(reading, item);
    } else if (item) {
        stance_problems_add(reading->problems, item->place, "%s is not a beat; %s",
                            stance_vocabulary_info(item->word)->usage,
                            item->word == WORD_SEQUENCE
                                ? "inside a sequence, group beats in a plain list"
                                : "put it in the state, beside the sequence");
    } else if (lua_isfunction(lua, index)) {
        Slot call = stance_reading_slot(reading, index);
        add_beat(reading, (BeatDraft){.kind = BEAT_CALL, .call = call, .place = place});
    } else if (lua_istable(lua, index)) {
        read_list(reading, index, place, NULL);
    } else if (!lua_isnil(lua, index)) {
        stance_problems_add(reading->problems, place,
                            "a beat is a function, wait, wait_for, wait_until, during or a list of "
                            "beats, not %s",
                            stance_schema_describe(lua, index).text);
    }
}

static bool begin_list(ReaderContext *reading, int fields, Place place) {
    BeatDraft beat = {.kind = BEAT_LIST, .place = place};
    beat.amount = read_laps(reading, fields, place);
    beat.call = stance_reading_slot(reading, fields + GUARD);
    return add_beat(reading, beat);
}

/* The body of a `sequence` is a list of its own only if it repeats or has a guard. */
static void read_list(ReaderContext *reading, int list, Place place, const Item *sequence) {
    lua_State *lua = reading->lua;
    if (!stance_reading_open(reading, list, place)) return;
    const Schema schema = {sequence ? "a sequence" : "a list of beats", LIST_FIELDS,
                           LIST_FIELD_COUNT, NULL, 0};
    int fields = lua_gettop(lua) + 1;
    lua_Integer length = stance_reading_fields(reading, list, &schema, place);
    if (sequence) stance_reading_check_end(reading, sequence, list, length);
    bool is_list = !sequence || !lua_isnil(lua, fields + TIMES) ||
                   lua_toboolean(lua, fields + LOOP) || !lua_isnil(lua, fields + GUARD);
    if (!is_list || begin_list(reading, fields, place)) {
        for (lua_Integer i = 1; i <= length && stance_reading_spend(reading, 0); i++) {
            lua_settop(lua, fields - 1);
            lua_rawgeti(lua, list, i);
            read_beat(reading, fields, place);
        }
        if (is_list) add_beat(reading, (BeatDraft){.kind = BEAT_LIST_END, .place = place});
    }
    stance_reading_close(reading, list);
}

void stance_reading_sequence(ReaderContext *reading, StateId state, const Item *item) {
    int body = stance_reading_arguments(reading, item);
    if (!lua_istable(reading->lua, body)) {
        stance_reading_refuse(reading, item, "a list of beats in { }", body);
        return;
    }
    stance_draft_sequence(reading->draft, state, item->place);
    read_list(reading, body, item->place, item);
}

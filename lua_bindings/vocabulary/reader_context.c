#include "vocabulary/reader_context.h"

#include <lauxlib.h>
#include <string.h>

#include "diagnostics/locate.h"
#include "runtime/read_only.h"

enum { MAX_WORK = 1000000, DEEPEST = 500, MAX_SEARCHED = 1 << 20 };

bool stance_reading_spend(ReaderContext *reading, size_t work) {
    reading->work += work;
    if (reading->work > MAX_WORK && !reading->gave_up) {
        stance_problems_add(reading->problems, reading->place,
                            "this machine is too large: with each shared part counted wherever it "
                            "is used, it has over %d items and fields",
                            MAX_WORK);
    }
    if (reading->work > MAX_WORK || problems_overflow(reading->problems)) reading->gave_up = true;
    return !reading->gave_up;
}

lua_Integer stance_reading_fields(ReaderContext *reading, int table, const Schema *schema,
                                  Place place) {
    Extent extent = stance_schema_read(reading->lua, reading->problems, table, schema, place);
    return stance_reading_spend(reading, extent.keys) ? extent.length : 0;
}

static void mark_open(ReaderContext *reading, int table, bool is_open) {
    lua_pushvalue(reading->lua, table);
    lua_pushboolean(reading->lua, is_open);
    lua_rawset(reading->lua, reading->open_tables);
    reading->depth += is_open ? 1 : -1;
}

bool stance_reading_open(ReaderContext *reading, int table, Place place) {
    lua_State *lua = reading->lua;
    lua_pushvalue(lua, table);
    lua_rawget(lua, reading->open_tables);
    bool is_open = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    if (is_open) {
        stance_problems_add(reading->problems, place, "a list or state here contains itself");
    } else if (reading->depth == DEEPEST) {
        stance_problems_add(reading->problems, place, "lists here are nested more than %d deep",
                            DEEPEST);
    } else {
        mark_open(reading, table, true);
        return true;
    }
    return false;
}

void stance_reading_close(ReaderContext *reading, int table) {
    mark_open(reading, table, false);
}

const Item *stance_reading_item(ReaderContext *reading, int index) {
    const Item *item = stance_vocabulary_item(reading->lua, index);
    if (!item) return NULL;
    lua_pushvalue(reading->lua, index);
    lua_rawsetp(reading->lua, reading->items, item);
    return item;
}

int stance_reading_peek(const ReaderContext *reading, const Item *item) {
    lua_State *lua = reading->lua;
    luaL_checkstack(lua, LUA_MINSTACK, "tables nested too deep");
    lua_rawgetp(lua, reading->items, item);
    lua_getiuservalue(lua, -1, 1);
    lua_getiuservalue(lua, -2, 2);
    lua_remove(lua, -3);
    stance_read_only_unwrap(lua, lua_gettop(lua)); /* a body or a rule may come from read_data */
    return lua_gettop(lua) - 1;
}

static void refuse_extra_arguments(ReaderContext *reading, const Item *item) {
    const WordInfo *info = stance_vocabulary_info(item->word);
    int most = info->arguments[1] == ARGUMENT_NONE ? 1 : 2;
    if (item->argument_count <= most) return;
    const char *advice = "";
    if (info->arguments[most - 1] == ARGUMENT_RULE) {
        advice = "; a rule of several parts is one table, as in "
                 "{ guard = fn, action = fn, to = \"state\" }";
    } else if (info->arguments[most - 1] == ARGUMENT_EVENTS) {
        advice = "; several events are one list, as in { \"hit\", \"seen\" }";
    }
    stance_problems_add(reading->problems, item->place, "%s is given %d arguments%s", info->usage,
                        item->argument_count, advice);
}

int stance_reading_arguments(ReaderContext *reading, const Item *item) {
    stance_shared_parts_note(&reading->uses, reading->problems, item->place, reading->use);
    refuse_extra_arguments(reading, item);
    return stance_reading_peek(reading, item);
}

void stance_reading_refuse(ReaderContext *reading, const Item *item, const char *wanted,
                           int index) {
    stance_problems_add(reading->problems, item->place, "%s wants %s, not %s",
                        stance_vocabulary_info(item->word)->usage, wanted,
                        stance_schema_describe(reading->lua, index).text);
}

static int step_from_key(lua_State *lua) {
    lua_next(lua, 1);
    return 0;
}

/* Detects a trailing nil in a body. A table constructor allocates exactly the values written, and
 * `next` rejects an index that a table has no room for. Spare room means nothing in a table that a
 * script has modified, so the source must also show that the constructor was passed directly to the
 * word. */
void stance_reading_check_end(ReaderContext *reading, const Item *item, int body,
                              lua_Integer length) {
    lua_State *lua = reading->lua;
    if (reading->gave_up) return;
    lua_pushcfunction(lua, step_from_key);
    lua_pushvalue(lua, body);
    lua_pushinteger(lua, length + 1);
    if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
        lua_pop(lua, 1);
        return;
    }
    const char *word = stance_vocabulary_info(item->word)->name;
    const Source *source =
        stance_sources_find(reading->problems->sources, core_text(reading->core, item->place.file));
    if (!source || reading->searched > MAX_SEARCHED) return;
    reading->searched += source->size;
    if (stance_locate_literal_body(source, item->place.line, word)) {
        stance_problems_add(reading->problems, item->place,
                            "item %lld of a %s is nil; is a name misspelt, or a return missing?",
                            (long long)length + 1, word);
    }
}

Slot stance_reading_slot(ReaderContext *reading, int index) {
    if (lua_type(reading->lua, index) != LUA_TFUNCTION) return NO_SLOT;
    Slot slot = stance_values_to_slot(reading->lua, index);
    reading->loose[reading->loose_count++] = slot;
    return slot;
}

Slot stance_reading_function(ReaderContext *reading, const Item *item, const char *wanted,
                             int index) {
    Slot slot = stance_reading_slot(reading, index);
    if (slot == NO_SLOT) stance_reading_refuse(reading, item, wanted, index);
    return slot;
}

void stance_reading_hand_over(ReaderContext *reading) {
    reading->loose_count = 0;
    reading->events.count = 0;
    reading->tags.count = 0;
    reading->bases.count = 0;
    reading->targets.count = 0;
}

void stance_reading_drop_slots(ReaderContext *reading) {
    const Scripts *scripts = &reading->core->scripts;
    for (int i = 0; i < reading->loose_count; i++) {
        scripts->forget_slot(scripts->context, reading->loose[i]);
    }
    stance_reading_hand_over(reading);
}

Symbol stance_reading_name(ReaderContext *reading, int index, const char *noun, Place place) {
    lua_State *lua = reading->lua;
    if (!stance_schema_text(lua, index)) {
        stance_problems_add(reading->problems, place, "%s must be a name in quotes, not %s", noun,
                            stance_schema_describe(lua, index).text);
        return 0;
    }
    if (!stance_reading_spend(reading, lua_rawlen(lua, index) / BYTES_PER_WORK)) return 0;
    return stance_values_to_symbol(lua, index);
}

Amount stance_reading_seconds(ReaderContext *reading, const Item *item, int index, bool may_ask) {
    lua_State *lua = reading->lua;
    if (may_ask && lua_type(lua, index) == LUA_TFUNCTION) {
        return (Amount){.ask = stance_reading_slot(reading, index)};
    }
    Amount amount = {.fixed = TICKS_PER_SECOND};
    if (lua_type(lua, index) != LUA_TNUMBER) {
        stance_reading_refuse(reading, item,
                              may_ask ? "a number of seconds, or a function that gives one"
                                      : "a number of seconds",
                              index);
    } else if (!ticks_from_seconds(lua_tonumber(lua, index), &amount.fixed)) {
        stance_reading_refuse(reading, item, "a finite time of 0 seconds or more", index);
    }
    return amount;
}

static void add_event(ReaderContext *reading, int index, Place place) {
    Symbol event = stance_reading_name(reading, index, "an event", place);
    if (!event) return;
    const char *name = core_text(reading->core, event);
    const char *star = strchr(name, '*');
    if (!*name) {
        stance_problems_add(reading->problems, place, "an event's name cannot be empty");
    } else if (star && star[1]) {
        stance_problems_add(reading->problems, place,
                            "the event '%.200s' would never match: '*' works only at the end",
                            name);
    } else if (!LIST_APPEND(reading->core->memory, reading->events, event)) {
        reading->problems->no_memory = true;
    }
}

static void add_tag(ReaderContext *reading, int index, Place place) {
    Symbol tag = stance_reading_name(reading, index, "a tag", place);
    if (tag && !*core_text(reading->core, tag)) {
        stance_problems_add(reading->problems, place, "a tag's name cannot be empty");
    } else if (tag && !LIST_APPEND(reading->core->memory, reading->tags, tag)) {
        reading->problems->no_memory = true;
    }
}

static void add_target(ReaderContext *reading, int index, Place place) {
    Target target = {stance_reading_name(reading, index, "a target", place), NO_STATE};
    if (target.name && !LIST_APPEND(reading->core->memory, reading->targets, target)) {
        reading->problems->no_memory = true;
    }
}

/* False for an empty list. */
static bool read_names(ReaderContext *reading, int index, const char *noun, Place place,
                       void (*add)(ReaderContext *reading, int index, Place place)) {
    lua_State *lua = reading->lua;
    if (!lua_istable(lua, index)) {
        add(reading, index, place);
        return true;
    }
    stance_read_only_unwrap(lua, index);
    size_t errors = reading->problems->errors;
    lua_Integer length = stance_reading_fields(reading, index, &(Schema){.noun = noun}, place);
    for (lua_Integer i = 1; i <= length && stance_reading_spend(reading, 0); i++) {
        if (lua_rawgeti(lua, index, i) != LUA_TNIL) add(reading, lua_gettop(lua), place);
        lua_pop(lua, 1);
    }
    return length > 0 || reading->gave_up || reading->problems->errors > errors;
}

void stance_reading_events(ReaderContext *reading, const Item *item, int index) {
    int type = lua_type(reading->lua, index);
    if (type != LUA_TSTRING && type != LUA_TTABLE) {
        stance_reading_refuse(reading, item, "an event's name or a list of names", index);
    } else if (!read_names(reading, index, "a list of events", item->place, add_event)) {
        stance_problems_add(reading->problems, item->place, "%s is given an empty list of events",
                            stance_vocabulary_info(item->word)->usage);
    }
}

void stance_reading_tags(ReaderContext *reading, int index, Place place) {
    if (!lua_isnil(reading->lua, index))
        read_names(reading, index, "a list of tags", place, add_tag);
}

void stance_reading_targets(ReaderContext *reading, int index, const char *field, Place place) {
    if (lua_isnil(reading->lua, index)) return;
    if (!read_names(reading, index, "a list of targets", place, add_target)) {
        stance_problems_add(reading->problems,
                            stance_problems_field(reading->problems, place, field),
                            "'%s' is an empty list, and must name a state", field);
    }
}

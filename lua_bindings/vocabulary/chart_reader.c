#include "vocabulary/chart_reader.h"

#include "vocabulary/reader_context.h"

enum {
    ENTER,
    EXIT,
    EXECUTE,
    SUSPEND,
    RESUME,
    DRAW,
    DRAW_AFTER,
    INITIAL,
    PARALLEL,
    FINAL,
    SCENE,
    OVERLAY,
    WAS,
    DATA,
    STATE_FIELD_COUNT
};

static const Field STATE_FIELDS[STATE_FIELD_COUNT] = {
    [ENTER] = {"enter", FIELD_FUNCTION},
    [EXIT] = {"exit", FIELD_FUNCTION},
    [EXECUTE] = {"execute", FIELD_FUNCTION},
    [SUSPEND] = {"suspend", FIELD_FUNCTION},
    [RESUME] = {"resume", FIELD_FUNCTION},
    [DRAW] = {"draw", FIELD_FUNCTION},
    [DRAW_AFTER] = {"draw_after", FIELD_FUNCTION},
    [INITIAL] = {"initial", FIELD_TARGETS},
    [PARALLEL] = {"parallel", FIELD_BOOLEAN},
    [FINAL] = {"final", FIELD_BOOLEAN},
    [SCENE] = {"scene", FIELD_BOOLEAN},
    [OVERLAY] = {"overlay", FIELD_BOOLEAN},
    [WAS] = {"was", FIELD_STRING},
    [DATA] = {"data", FIELD_TABLE},
};

enum { DEEP, DEFAULT, HISTORY_WAS, HISTORY_FIELD_COUNT };

static const Field HISTORY_FIELDS[HISTORY_FIELD_COUNT] = {
    [DEEP] = {"deep", FIELD_BOOLEAN},
    [DEFAULT] = {"default", FIELD_TARGETS},
    [HISTORY_WAS] = {"was", FIELD_STRING},
};

static unsigned flag_if(const ReaderContext *reading, int index, StateFlag flag) {
    return lua_toboolean(reading->lua, index) ? (unsigned)flag : 0;
}

static Symbol read_was(ReaderContext *reading, int index, Place place) {
    return lua_isnil(reading->lua, index) ? 0 : stance_reading_name(reading, index, "'was'", place);
}

/* A copy, so that what callbacks do to the script's own table changes no default. */
static void read_data(ReaderContext *reading, const Item *item, int index) {
    lua_State *lua = reading->lua;
    if (lua_isnil(lua, index)) return;
    if (item->word != WORD_MACHINE) {
        stance_problems_add(
            reading->problems, stance_problems_field(reading->problems, item->place, "data"),
            "only a machine has 'data', not a state in it; move these fields there");
        return;
    }
    stance_values_push_table_copy(lua, index, 0);
    reading->data = stance_values_to_payload(lua, lua_gettop(lua));
    lua_pop(lua, 1);
}

/* Returns the length of the body's list. */
static lua_Integer read_state_fields(ReaderContext *reading, const Item *item, int body,
                                     StateDraft *state) {
    const Schema shape = {item->word == WORD_MACHINE ? "a machine" : "a state", STATE_FIELDS,
                          STATE_FIELD_COUNT, NULL, item->word != WORD_MACHINE};
    int fields = lua_gettop(reading->lua) + 1;
    lua_Integer length = stance_reading_shape(reading, body, &shape, item->place);
    stance_reading_check_end(reading, item, body, length);
    state->calls.enter = stance_reading_slot(reading, fields + ENTER);
    state->calls.exit = stance_reading_slot(reading, fields + EXIT);
    state->calls.execute = stance_reading_slot(reading, fields + EXECUTE);
    state->calls.suspend = stance_reading_slot(reading, fields + SUSPEND);
    state->calls.resume = stance_reading_slot(reading, fields + RESUME);
    state->calls.draw = stance_reading_slot(reading, fields + DRAW);
    state->calls.draw_after = stance_reading_slot(reading, fields + DRAW_AFTER);
    state->flags = flag_if(reading, fields + PARALLEL, STATE_PARALLEL) |
                   flag_if(reading, fields + FINAL, STATE_FINAL) |
                   flag_if(reading, fields + SCENE, STATE_SCENE) |
                   flag_if(reading, fields + OVERLAY, STATE_OVERLAY);
    state->was = read_was(reading, fields + WAS, item->place);
    stance_reading_targets(reading, fields + INITIAL, "initial", item->place);
    read_data(reading, item, fields + DATA);
    lua_settop(reading->lua, fields - 1);
    return length;
}

static void read_history_fields(ReaderContext *reading, const Item *item, int body,
                                StateDraft *state) {
    const Schema shape = {"a history", HISTORY_FIELDS, HISTORY_FIELD_COUNT,
                          "it is never active, so it has no children or rules", 0};
    int fields = lua_gettop(reading->lua) + 1;
    stance_reading_shape(reading, body, &shape, item->place);
    state->flags |= flag_if(reading, fields + DEEP, STATE_DEEP);
    state->was = read_was(reading, fields + HISTORY_WAS, item->place);
    stance_reading_targets(reading, fields + DEFAULT, "default", item->place);
}

/* A history may go without one. */
static bool check_body(ReaderContext *reading, const Item *item, Symbol name, int body) {
    if (lua_istable(reading->lua, body)) return true;
    if (item->argument_count > 1) {
        stance_reading_refuse(reading, item, "a table as its body", body);
    } else if (item->word != WORD_HISTORY) {
        stance_problems_add(reading->problems, item->place,
                            "%s \"%.200s\" has no body; write { } after its name, with no comma "
                            "between",
                            stance_vocabulary_info(item->word)->name,
                            core_text(reading->core, name));
    }
    return false;
}

static void read_items(ReaderContext *reading, StateId state, int list, lua_Integer length,
                       Place place);

/* A flawed state is still added, so that rules which name it are not blamed too. */
static void read_state(ReaderContext *reading, StateId parent, int index, const Item *item) {
    int name = stance_reading_arguments(reading, index, item);
    int body = name + 1;
    if (!stance_schema_text(reading->lua, name)) {
        stance_reading_refuse(reading, item, "a name in quotes", name);
        return;
    }
    StateDraft state = {.flags = item->word == WORD_HISTORY ? STATE_HISTORY : 0,
                        .place = item->place};
    state.name = stance_reading_name(reading, name, "a state", item->place);
    if (!state.name) return;
    bool opened = check_body(reading, item, state.name, body) &&
                  stance_reading_open(reading, body, item->place);
    lua_Integer length = 0;
    if (opened && item->word == WORD_HISTORY) {
        read_history_fields(reading, item, body, &state);
    } else if (opened) {
        length = read_state_fields(reading, item, body, &state);
    }
    state.initial = reading->targets.items;
    state.initial_count = reading->targets.count;
    StateId id = stance_draft_state(reading->draft, parent, &state);
    stance_reading_hand_over(reading);
    reading->has_root |= id == ROOT;
    if (id != NO_STATE) read_items(reading, id, body, length, item->place);
    if (opened) stance_reading_close(reading, body);
}

static void read_item(ReaderContext *reading, StateId state, int index, const Item *item) {
    if (item->word <= WORD_DEFER) {
        stance_reading_rule(reading, state, index, item);
    } else if (item->word == WORD_STATE || item->word == WORD_HISTORY) {
        read_state(reading, state, index, item);
    } else if (item->word == WORD_SEQUENCE) {
        stance_reading_sequence(reading, state, index, item);
    } else if (item->word == WORD_MACHINE) {
        stance_problems_add(reading->problems, item->place,
                            "a machine cannot lie inside another; make it a state, or return it "
                            "from a file of its own and spawn it");
    } else {
        stance_problems_add(reading->problems, item->place,
                            "%s is a beat, and belongs inside sequence { ... }",
                            stance_vocabulary_info(item->word)->usage);
    }
}

static void splice_list(ReaderContext *reading, StateId state, int list, Place place) {
    if (!stance_reading_open(reading, list, place)) return;
    const Schema shape = {.noun = "a plain list (which holds only states and rules)"};
    read_items(reading, state, list, stance_reading_shape(reading, list, &shape, place), place);
    stance_reading_close(reading, list);
}

static void refuse_value(ReaderContext *reading, int index, lua_Integer position, Place place) {
    const char *advice = lua_isfunction(reading->lua, index)
                             ? "; call it, or give it a field such as 'enter ='"
                             : "";
    stance_problems_add(reading->problems, place,
                        "item %lld here must be a state, a rule, a sequence or a list of them, not "
                        "%s%s",
                        (long long)position, stance_schema_describe(reading->lua, index).text,
                        advice);
}

static void read_items(ReaderContext *reading, StateId state, int list, lua_Integer length,
                       Place place) {
    lua_State *lua = reading->lua;
    int index = lua_gettop(lua) + 1;
    for (lua_Integer i = 1; i <= length && stance_reading_spend(reading, 0); i++) {
        int type = lua_rawgeti(lua, list, i);
        const Item *item = stance_vocabulary_item(lua, index);
        if (item) {
            read_item(reading, state, index, item);
        } else if (type == LUA_TTABLE) {
            splice_list(reading, state, index, place);
        } else if (type != LUA_TNIL) {
            refuse_value(reading, index, i, place);
        }
        lua_settop(lua, index - 1);
    }
}

static int read_machine(lua_State *lua) {
    ReaderContext *reading = lua_touserdata(lua, 1);
    lua_newtable(lua);
    reading->open_tables = lua_gettop(lua);
    read_state(reading, NO_STATE, 2, lua_touserdata(lua, 2));
    return 0;
}

static void report(void *context, Place place, const char *text, bool no_memory) {
    Problems *problems = context;
    stance_problems_add(problems, place, "%s", text);
    problems->no_memory |= no_memory;
}

static void fill_draft(ReaderContext *reading, int index) {
    lua_State *lua = reading->lua;
    lua_pushcfunction(lua, read_machine);
    lua_pushlightuserdata(lua, reading);
    lua_pushvalue(lua, index);
    int status = lua_pcall(lua, 2, 0, 0);
    if (status == LUA_ERRRUN) {
        stance_problems_add(reading->problems, reading->place, "%s", lua_tostring(lua, -1));
    }
    if (status != LUA_OK) {
        lua_pop(lua, 1);
        reading->gave_up = true;
        reading->problems->no_memory |= status != LUA_ERRRUN;
    }
    stance_reading_drop_slots(reading);
    LIST_FREE(reading->core->memory, reading->events);
    LIST_FREE(reading->core->memory, reading->targets);
}

Chart *stance_chart_reader_read(lua_State *lua, int index, Problems *problems) {
    const Item *item = lua_touserdata(lua, index);
    Core *core = problems->core;
    size_t errors = problems->errors;
    ReaderContext reading = {.lua = lua, .core = core, .problems = problems, .place = item->place};
    reading.draft = stance_draft_begin(core, report, problems);
    if (!reading.draft) {
        problems->no_memory = true;
        return NULL;
    }
    fill_draft(&reading, lua_absindex(lua, index));
    Chart *chart = NULL;
    if (reading.gave_up || problems->no_memory || !reading.has_root) {
        stance_draft_cancel(reading.draft);
    } else {
        chart = stance_draft_finish(reading.draft);
    }
    if (!chart || problems->errors > errors) {
        problems->no_memory |= problems->errors == errors && !problems_overflow(problems);
        stance_chart_free(core, chart);
        payload_release(&core->payloads, reading.data);
        return NULL;
    }
    chart->file = item->returned_by;
    chart->data = reading.data;
    return chart;
}

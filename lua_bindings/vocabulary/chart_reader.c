#include "vocabulary/chart_reader.h"

#include "vocabulary/state_body.h"

static void read_member(ReaderContext *reading, StateId state, Member member);

/* A state with errors is still added, so that rules which name it do not report errors too. */
static void read_state(ReaderContext *reading, StateId parent, Member member) {
    const Item *item = member.item;
    int name = stance_reading_arguments(reading, item);
    int body = name + 1;
    if (!stance_schema_text(reading->lua, name)) {
        stance_reading_refuse(reading, item, "a name in quotes", name);
        return;
    }
    StateDraft state = {.is_inherited = member.base_depth > 0, .place = item->place};
    state.name = stance_reading_name(reading, name, "a state", item->place);
    if (!state.name) return;
    size_t outer_members = reading->members.count;
    Range members = {0};
    bool opened = false;
    if (item->word == WORD_HISTORY) {
        stance_state_body_read_history(reading, member, &state);
    } else if (stance_state_body_check(reading, item, name)) {
        opened = stance_reading_open(reading, body, item->place);
        if (opened) members = stance_state_body_read(reading, member, &state);
    }
    state.initial = reading->targets.items;
    state.initial_count = reading->targets.count;
    state.tags = reading->tags.items;
    state.tag_count = reading->tags.count;
    state.bases = reading->bases.items;
    state.base_count = reading->bases.count;
    StateId id = stance_draft_state(reading->draft, parent, &state);
    stance_reading_hand_over(reading);
    reading->has_root |= id == ROOT;
    EACH_IN(i, members) {
        if (id == NO_STATE || !stance_reading_spend(reading, 0)) break;
        read_member(reading, id, reading->members.items[i]);
        lua_settop(reading->lua, body);
    }
    reading->members.count = outer_members;
    if (opened) stance_reading_close(reading, body);
}

static void read_member(ReaderContext *reading, StateId state, Member member) {
    const Item *item = member.item;
    reading->use = member.use;
    if (item_class(item) == CLASS_RULE) {
        stance_reading_rule(reading, state, member);
    } else if (item_class(item) == CLASS_SEQUENCE) {
        stance_reading_sequence(reading, state, item);
    } else if (item_class(item) == CLASS_BEAT) {
        stance_reading_arguments(reading, item);
        stance_problems_add(reading->problems, item->place,
                            "%s is a beat, and belongs inside sequence { ... }",
                            stance_vocabulary_info(item->word)->usage);
    } else if (item->word == WORD_MACHINE) {
        stance_reading_arguments(reading, item);
        stance_problems_add(reading->problems, item->place,
                            "a machine cannot lie inside another; make it a state, or return it "
                            "from a file of its own and spawn it");
    } else {
        read_state(reading, state, member);
    }
}

static int read_machine(lua_State *lua) {
    ReaderContext *reading = lua_touserdata(lua, 1);
    lua_newtable(lua);
    reading->open_tables = lua_gettop(lua);
    lua_newtable(lua);
    reading->items = lua_gettop(lua);
    read_state(reading, NO_STATE, (Member){.item = stance_reading_item(reading, 2)});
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
    LIST_FREE(reading->core->memory, reading->tags);
    LIST_FREE(reading->core->memory, reading->bases);
    LIST_FREE(reading->core->memory, reading->targets);
    LIST_FREE(reading->core->memory, reading->members);
}

/* NULL if there is any problem. */
static Chart *make_chart(ReaderContext *reading, int index) {
    Problems *problems = reading->problems;
    Chart *chart = NULL;
    reading->draft = stance_draft_begin(reading->core, report, problems);
    if (reading->draft) {
        fill_draft(reading, index);
        if (reading->gave_up || problems->no_memory || !reading->has_root) {
            stance_draft_cancel(reading->draft);
        } else {
            chart = stance_draft_finish(reading->draft);
        }
    }
    if (chart && !problems->errors) return chart;
    problems->no_memory |= !problems->errors;
    stance_chart_free(reading->core, chart);
    return NULL;
}

Chart *stance_chart_reader_read(lua_State *lua, int index, Problems *problems) {
    const Item *item = lua_touserdata(lua, index);
    Core *core = problems->core;
    Problems own = {.core = core, .sources = problems->sources};
    ReaderContext reading = {.lua = lua, .core = core, .problems = &own, .place = item->place};
    Chart *chart = make_chart(&reading, lua_absindex(lua, index));
    if (chart) {
        chart->file = item->returned_by;
        chart->data = reading.data;
    } else {
        payload_release(&core->payloads, reading.data);
    }
    lua_getiuservalue(lua, index, 1);
    const char *name = stance_schema_text(lua, -1);
    stance_shared_parts_report(&reading.uses, name ? name : "", item->returned_by, &own, problems);
    lua_pop(lua, 1);
    LIST_FREE(core->memory, reading.uses);
    return chart;
}

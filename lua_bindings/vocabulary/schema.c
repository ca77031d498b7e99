#include "vocabulary/schema.h"

#include <lauxlib.h>
#include <string.h>

#include "vocabulary/vocabulary.h"

/* A list with wider gaps than this is read only as far as it has items. */
enum { WIDEST_GAP = 64 };

static const struct {
    unsigned lua_types;
    char words[40];
} TYPES[] = {
    [FIELD_BOOLEAN] = {1U << LUA_TBOOLEAN, "true or false"},
    [FIELD_NUMBER] = {1U << LUA_TNUMBER, "a number"},
    [FIELD_STRING] = {1U << LUA_TSTRING, "a string"},
    [FIELD_TABLE] = {1U << LUA_TTABLE, "a table"},
    [FIELD_FUNCTION] = {1U << LUA_TFUNCTION, "a function"},
    [FIELD_TARGET] = {1U << LUA_TSTRING, "a state's name"},
    [FIELD_TARGETS] = {1U << LUA_TSTRING | 1U << LUA_TTABLE, "a state's name or a list of names"},
    [FIELD_AMOUNT] = {1U << LUA_TNUMBER | 1U << LUA_TFUNCTION, "a number or a function"},
    [FIELD_NAMES] = {1U << LUA_TSTRING | 1U << LUA_TTABLE, "a name or a list of names"},
    [FIELD_WEIGHT] = {1U << LUA_TNUMBER | 1U << LUA_TFUNCTION | 1U << LUA_TBOOLEAN,
                      "a number, a function, true or false"},
    [FIELD_BASE] = {1U << LUA_TUSERDATA, "a machine or a state"},
};

const char *stance_schema_text(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING) return NULL;
    size_t length = 0;
    const char *text = lua_tolstring(lua, index, &length);
    return strlen(text) == length ? text : NULL;
}

static void describe_number(Text *text, lua_State *lua, int index) {
    double number = lua_tonumber(lua, index);
    if (number != number) {
        stance_text_add(text, "NaN");
    } else if (number - number != 0) {
        stance_text_add(text, number < 0 ? "minus infinity" : "infinity");
    } else {
        stance_text_add_number(text, number);
    }
}

Description stance_schema_describe(lua_State *lua, int index) {
    Description description;
    Text text = stance_text_over(description.text, sizeof description.text);
    const Item *item = stance_vocabulary_item(lua, index);
    int type = lua_type(lua, index);
    if (item) {
        stance_text_add(&text, "%s", stance_vocabulary_info(item->word)->usage);
    } else if (type == LUA_TNUMBER) {
        describe_number(&text, lua, index);
    } else if (type == LUA_TSTRING && lua_rawlen(lua, index) > 60) {
        stance_text_add(&text, "a long string");
    } else if (type == LUA_TSTRING) {
        const char *string = stance_schema_text(lua, index);
        stance_text_add(&text, string ? "the string \"%s\"" : "a string with a NUL in it", string);
    } else if (type == LUA_TBOOLEAN) {
        stance_text_add(&text, lua_toboolean(lua, index) ? "true" : "false");
    } else {
        stance_text_add(&text, type == LUA_TNIL ? "%s" : "a %s", lua_typename(lua, type));
    }
    return description;
}

static int find_field(lua_State *lua, int key, const Schema *schema) {
    if (lua_type(lua, key) != LUA_TSTRING) return -1;
    size_t length = 0;
    const char *name = lua_tolstring(lua, key, &length);
    for (int i = 0; i < schema->field_count; i++) {
        if (strcmp(schema->fields[i].name, name) == 0) return strlen(name) == length ? i : -1;
    }
    return -1;
}

static bool fits(lua_State *lua, int value, const Field *field) {
    return TYPES[field->type].lua_types >> lua_type(lua, value) & 1;
}

static lua_Integer list_position(lua_State *lua, int key) {
    return lua_isinteger(lua, key) && lua_tointeger(lua, key) > 0 ? lua_tointeger(lua, key) : 0;
}

static void report_unknown(Problems *problems, const Schema *schema, Place place,
                           const char *name) {
    char buffer[MESSAGE_SIZE];
    Text advice = stance_text_over(buffer, sizeof buffer);
    Spelling spelling = {.wanted = name};
    int offered = schema->field_count - schema->unoffered;
    for (int i = 0; i < offered; i++) {
        stance_spelling_offer(&spelling, schema->fields[i].name);
    }
    stance_text_add_suggestion(&advice, &spelling);
    for (int i = 0; !spelling.best && i < offered; i++) {
        stance_text_add(&advice, "%s%s", i ? ", " : "; it takes ", schema->fields[i].name);
    }
    stance_problems_add(problems, stance_problems_field(problems, place, name),
                        "unknown field '%.200s' in %s%s", name, schema->noun, buffer);
}

/* The key and its value are on top. */
static void check_field(lua_State *lua, Problems *problems, const Schema *schema, Place place) {
    if (list_position(lua, -2)) return;
    const char *name = stance_schema_text(lua, -2);
    int field = find_field(lua, -2, schema);
    if (!name) {
        stance_problems_add(problems, place, "%s cannot have %s as a key", schema->noun,
                            stance_schema_describe(lua, -2).text);
    } else if (field < 0) {
        report_unknown(problems, schema, place, name);
    } else if (!fits(lua, -1, &schema->fields[field])) {
        stance_problems_add(
            problems, stance_problems_field(problems, place, name), "'%s' must be %s, not %s", name,
            TYPES[schema->fields[field].type].words, stance_schema_describe(lua, -1).text);
    }
}

/* In a fixed order, so that the same problems are kept when there are too many. */
static void report_fields(lua_State *lua, Problems *problems, int table, const Schema *schema,
                          Place place) {
    stance_order_push_keys(lua, table);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
    for (lua_Integer i = 1; i <= count && !problems_overflow(problems); i++) {
        lua_rawgeti(lua, -1, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        check_field(lua, problems, schema, place);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

static void report_gap(lua_State *lua, Problems *problems, int table, const Schema *schema,
                       Place place) {
    lua_Integer position = 1;
    for (; lua_rawgeti(lua, table, position) != LUA_TNIL; position++) lua_pop(lua, 1);
    lua_pop(lua, 1);
    stance_problems_add(problems, place,
                        "item %lld of %s is nil; is a name misspelt, or a return missing?",
                        (long long)position, schema->noun);
}

Extent stance_schema_read(lua_State *lua, Problems *problems, int table, const Schema *schema,
                          Place place) {
    luaL_checkstack(lua, schema->field_count + LUA_MINSTACK, "tables nested too deep");
    int first = lua_gettop(lua) + 1;
    lua_settop(lua, first + schema->field_count - 1);
    Extent extent = {0};
    lua_Integer items = 0;
    bool flawed = false;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        lua_Integer position = list_position(lua, -2);
        int field = position ? -1 : find_field(lua, -2, schema);
        extent.keys++;
        if (position) {
            items++;
            if (position > extent.length) extent.length = position;
        } else if (field >= 0 && fits(lua, -1, &schema->fields[field])) {
            lua_copy(lua, -1, first + field);
        } else {
            flawed = true;
        }
    }
    if (flawed) report_fields(lua, problems, table, schema, place);
    if (items && schema->no_list) {
        stance_problems_add(problems, place, "%s holds only named fields; %s", schema->noun,
                            schema->no_list);
        extent.length = 0;
    } else if (extent.length > items) {
        report_gap(lua, problems, table, schema, place);
        if (extent.length - items > WIDEST_GAP) extent.length = items;
    }
    return extent;
}

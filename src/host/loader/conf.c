#include "loader/conf.h"

#include <lauxlib.h>

#include "diagnostics/lexer.h"
#include "host.h"
#include "loading/modules.h"
#include "runtime/read_only.h"
#include "tables/raw.h"
#include "vocabulary/schema.h"

enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 540, LARGEST_SIDE = 16384 };
enum { MAX_ACTIONS = 512, MAX_KEYS = 64, MAX_STAND_INS = 4096, LONGEST_IDENTITY = 100 };

enum {
    TITLE,
    IDENTITY,
    WIDTH,
    HEIGHT,
    INPUT,
    TOOLS,
    WATCH,
    STAND_INS,
    PLAYERS,
    ICON,
    FULLSCREEN,
    EXPLORE,
    CONF_FIELD_COUNT
};

static const Field CONF_FIELDS[CONF_FIELD_COUNT] = {
    [TITLE] = {"title", FIELD_STRING},
    [IDENTITY] = {"identity", FIELD_STRING},
    [WIDTH] = {"width", FIELD_NUMBER},
    [HEIGHT] = {"height", FIELD_NUMBER},
    [INPUT] = {"input", FIELD_TABLE},
    [TOOLS] = {"tools", FIELD_BOOLEAN},
    [WATCH] = {"watch", FIELD_BOOLEAN},
    [STAND_INS] = {"stand_ins", FIELD_TABLE},
    [PLAYERS] = {"players", FIELD_TABLE},
    [ICON] = {"icon", FIELD_STRING},
    [FULLSCREEN] = {"fullscreen", FIELD_BOOLEAN},
    [EXPLORE] = {"explore", FIELD_TABLE},
};

typedef struct ConfReading {
    lua_State *lua;
    Conf *conf;
    const Player *player;
    Problems *problems;
    Place file; /* line 0, meaning the whole file */
    int fields; /* the index of the first field's value */
    int owner;  /* the player whose actions are being read, or 0 */
} ConfReading;

static Place place_of(const ConfReading *reading, int field) {
    return stance_problems_field(reading->problems, reading->file, CONF_FIELDS[field].name);
}

/* NULL for anything but a string without a NUL. */
static const char *lasting_text(const ConfReading *reading, int index) {
    if (!stance_schema_text(reading->lua, index)) return NULL;
    return core_text(reading->problems->core, stance_values_to_symbol(reading->lua, index));
}

static void refuse(const ConfReading *reading, int field, const char *wanted) {
    stance_problems_add(reading->problems, place_of(reading, field), "'%s' must be %s, not %s",
                        CONF_FIELDS[field].name, wanted,
                        stance_schema_describe(reading->lua, reading->fields + field).text);
}

static const char *read_text(const ConfReading *reading, int field) {
    const char *text = lasting_text(reading, reading->fields + field);
    if (!text && !lua_isnil(reading->lua, reading->fields + field)) refuse(reading, field, "text");
    return text;
}

static const char *read_identity(const ConfReading *reading) {
    if (lua_isnil(reading->lua, reading->fields + IDENTITY)) return NULL;
    const char *name = lasting_text(reading, reading->fields + IDENTITY);
    if (!name || !*name || *name == '.' || strpbrk(name, "/\\") ||
        strlen(name) > LONGEST_IDENTITY) {
        refuse(reading, IDENTITY, "a short name for a folder, with no slash and no dot in front");
    }
    return name;
}

static void read_side(const ConfReading *reading, int field, int *side) {
    if (lua_isnil(reading->lua, reading->fields + field)) return;
    lua_Integer pixels = lua_tointeger(reading->lua, reading->fields + field);
    if (pixels < 1 || pixels > LARGEST_SIDE) {
        refuse(reading, field, "a whole number from 1 to 16384");
    } else {
        *side = (int)pixels;
    }
}

static bool read_switch(const ConfReading *reading, int field) {
    int index = reading->fields + field;
    return lua_isnil(reading->lua, index) || lua_toboolean(reading->lua, index);
}

/* Calls `visit` for each entry of a table, in order of name, with the value on top of the stack. */
static void each_named(const ConfReading *reading, int field, int table, lua_Integer most,
                       void (*visit)(const ConfReading *reading, const char *name, Place table)) {
    lua_State *lua = reading->lua;
    if (lua_isnil(lua, table)) return;
    stance_read_only_unwrap(lua, table);
    Place place = place_of(reading, field);
    stance_order_push_keys(lua, table);
    int keys = lua_gettop(lua);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, keys);
    if (count > most) {
        stance_problems_add(reading->problems, place, "'%s' has more than %d names",
                            CONF_FIELDS[field].name, (int)most);
        count = 0;
    }
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        const char *name = lasting_text(reading, keys + 1);
        if (name && *name) {
            lua_rawget(lua, table);
            visit(reading, name, place);
        } else {
            stance_problems_add(reading->problems, place,
                                "each entry of '%s' must be written name = value, but one has %s "
                                "as its key",
                                CONF_FIELDS[field].name, stance_schema_describe(lua, -1).text);
        }
    }
    lua_pop(lua, 1);
}

/* ---- input ---------------------------------------------------------------------------------- */

static void add_key(const ConfReading *reading, stance_binding *binding, int index, Place place) {
    Problems *problems = reading->problems;
    const Player *player = reading->player;
    const char *key = lasting_text(reading, index);
    const char number[] = {(char)('0' + binding->player), ':', '\0'};
    const char *owner = binding->player ? number : "";
    if (!key) {
        stance_problems_add(problems, place,
                            "the action '%s%s' wants keys' names in quotes, such as { \"space\", "
                            "\"pad:a\" }, not %s",
                            owner, binding->action,
                            stance_schema_describe(reading->lua, index).text);
    } else if (player->is_key && !player->is_key(key)) {
        char buffer[MESSAGE_SIZE];
        Text advice = stance_text_over(buffer, sizeof buffer);
        stance_text_add_suggestion(
            &advice, &(Spelling){.best = player->nearest ? player->nearest(key) : NULL});
        stance_problems_add(problems, place,
                            "the action '%s%s' is bound to '%s', which is no key%s", owner,
                            binding->action, key, buffer);
    } else if (LIST_APPEND(problems->core->memory, reading->conf->keys, key)) {
        binding->key_count++;
    } else {
        problems->no_memory = true;
    }
}

static void read_binding(const ConfReading *reading, const char *action, Place table) {
    lua_State *lua = reading->lua;
    Problems *problems = reading->problems;
    Place place = stance_problems_field(problems, table, action);
    stance_binding binding = {.action = action, .line = (int)place.line, .player = reading->owner};
    int keys = lua_gettop(lua);
    lua_Integer count = 0;
    if (lua_istable(lua, keys)) {
        stance_read_only_unwrap(lua, keys);
        count = stance_schema_read(lua, problems, keys, &(Schema){.noun = "a list of keys"}, place)
                    .length;
    } else {
        add_key(reading, &binding, keys, place);
    }
    if (count > MAX_KEYS) {
        stance_problems_add(problems, place, "the action '%s' has more than %d keys", action,
                            MAX_KEYS);
        return;
    }
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, keys, i) != LUA_TNIL) add_key(reading, &binding, keys + 1, place);
    }
    if (strchr(action, '*')) {
        stance_problems_add(problems, place, "the name of the action '%s' cannot hold a '*'",
                            action);
    }
    if (!LIST_APPEND(problems->core->memory, reading->conf->bindings, binding)) {
        problems->no_memory = true;
    }
}

static void read_players(const ConfReading *reading) {
    lua_State *lua = reading->lua;
    int list = reading->fields + PLAYERS;
    if (lua_isnil(lua, list)) return;
    Place place = place_of(reading, PLAYERS);
    stance_read_only_unwrap(lua, list);
    lua_Integer count = stance_schema_read(lua, reading->problems, list,
                                           &(Schema){.noun = "the list of players"}, place)
                            .length;
    if (count > MAX_CONF_PLAYERS) {
        stance_problems_add(reading->problems, place, "'players' has more than %d players",
                            MAX_CONF_PLAYERS);
        return;
    }
    reading->conf->view.player_count = (int)count;
    ConfReading of_player = *reading;
    for (of_player.owner = 1; of_player.owner <= count; of_player.owner++, lua_pop(lua, 1)) {
        int type = lua_rawgeti(lua, list, of_player.owner);
        if (type == LUA_TTABLE) {
            each_named(&of_player, PLAYERS, lua_gettop(lua), MAX_ACTIONS, read_binding);
        } else if (type != LUA_TNIL) {
            stance_problems_add(
                reading->problems, place,
                "player %d must be a table of actions, such as { jump = \"w\" }, not %s",
                of_player.owner, stance_schema_describe(lua, -1).text);
        }
    }
}

/* Call once `keys` is complete, and so will not be reallocated. */
static void link_bindings(Conf *conf) {
    size_t first = 0;
    for (size_t i = 0; i < conf->bindings.count; i++) {
        stance_binding *binding = &conf->bindings.items[i];
        if (binding->key_count) binding->keys = conf->keys.items + first;
        first += binding->key_count;
    }
    conf->view.bindings = conf->bindings.items;
    conf->view.binding_count = conf->bindings.count;
}

/* ---- explore -------------------------------------------------------------------------------- */

enum { IGNORE_ACTIONS, IGNORE_FIELDS, EXPLORE_FIELD_COUNT };

static const Field EXPLORE_FIELDS[EXPLORE_FIELD_COUNT] = {
    [IGNORE_ACTIONS] = {"ignore_actions", FIELD_NAMES},
    [IGNORE_FIELDS] = {"ignore_fields", FIELD_NAMES}};

static void check_action_exists(const ConfReading *reading, const char *name, Place place) {
    const stance_conf *conf = &reading->conf->view;
    Spelling spelling = {.wanted = name};
    for (size_t i = 0; i < conf->binding_count; i++) {
        const stance_binding *binding = &conf->bindings[i];
        bool has_number = binding->player && name[0] == '0' + binding->player && name[1] == ':';
        if (strcmp(binding->action, has_number ? name + 2 : name) == 0) return;
        stance_spelling_offer(&spelling, binding->action);
    }
    char buffer[MESSAGE_SIZE];
    Text advice = stance_text_over(buffer, sizeof buffer);
    stance_text_add_suggestion(&advice, &spelling);
    stance_problems_add(reading->problems, place, "'explore' names '%s', which is no action%s",
                        name, buffer);
}

/* Reads a name or a list of them, and returns how many. */
static size_t read_hints(const ConfReading *reading, int field, int index, Place table) {
    lua_State *lua = reading->lua;
    Problems *problems = reading->problems;
    Place place = stance_problems_field(problems, table, EXPLORE_FIELDS[field].name);
    size_t before = reading->conf->unexplored.count;
    bool is_list = lua_istable(lua, index);
    lua_Integer count = !lua_isnil(lua, index);
    if (is_list)
        count =
            stance_schema_read(lua, problems, index, &(Schema){.noun = "a list of names"}, place)
                .length;
    for (lua_Integer i = 1; i <= count && !problems_overflow(problems); i++, lua_pop(lua, 1)) {
        if (is_list) {
            lua_rawgeti(lua, index, i);
        } else {
            lua_pushvalue(lua, index);
        }
        const char *name = lasting_text(reading, lua_gettop(lua));
        if (!name) {
            stance_problems_add(problems, place, "'%s' wants names in quotes, not %s",
                                EXPLORE_FIELDS[field].name, stance_schema_describe(lua, -1).text);
            continue;
        }
        if (field == IGNORE_ACTIONS) check_action_exists(reading, name, place);
        if (!LIST_APPEND(problems->core->memory, reading->conf->unexplored, name))
            problems->no_memory = true;
    }
    return reading->conf->unexplored.count - before;
}

static void read_explore(const ConfReading *reading) {
    lua_State *lua = reading->lua;
    stance_conf *view = &reading->conf->view;
    if (lua_isnil(lua, reading->fields + EXPLORE)) return;
    Place place = place_of(reading, EXPLORE);
    const Schema schema = {"the table 'explore'", EXPLORE_FIELDS, EXPLORE_FIELD_COUNT,
                           "write ignore_actions = { \"pause\" }", 0};
    int first = lua_gettop(lua) + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    stance_schema_read(lua, reading->problems, reading->fields + EXPLORE, &schema, place);
    view->unexplored_action_count =
        read_hints(reading, IGNORE_ACTIONS, first + IGNORE_ACTIONS, place);
    view->unexplored_field_count = read_hints(reading, IGNORE_FIELDS, first + IGNORE_FIELDS, place);
    if (reading->conf->unexplored.count == 0) return;
    view->unexplored_actions = reading->conf->unexplored.items;
    view->unexplored_fields = view->unexplored_actions + view->unexplored_action_count;
}

/* ---- stand_ins ------------------------------------------------------------------------------ */

/* Replaces the table or nil on top with a shallow copy. A global may outlive this load, so the load
 * must not modify it. */
static void copy_top(lua_State *lua) {
    lua_newtable(lua);
    if (lua_istable(lua, -2)) {
        stance_raw_copy_fields(lua, -2);
        if (lua_getmetatable(lua, -2)) stance_raw_set_metatable(lua, -2);
    }
    lua_remove(lua, -2);
}

/* Makes the function on top a global. */
static bool define(lua_State *lua, const char *name) {
    /* The stand-in for a C function checks its arguments as the real function does. */
    if (host_of(lua)->stand_ins.wrap_function) host_of(lua)->stand_ins.wrap_function(lua, name);
    int function = lua_gettop(lua);
    stance_modules_push_globals(lua);
    int holder = lua_gettop(lua);
    for (const char *part = name;; part++) {
        size_t length = strcspn(part, ".");
        lua_pushlstring(lua, part, length);
        if (!part[length]) break;
        lua_pushvalue(lua, -1);
        lua_rawget(lua, holder);
        if (!lua_isnil(lua, -1) && !lua_istable(lua, -1)) return false;
        copy_top(lua);
        lua_pushvalue(lua, -1);
        lua_insert(lua, holder);
        lua_rawset(lua, holder + 1);
        lua_settop(lua, holder);
        part += length;
    }
    lua_pushvalue(lua, function);
    lua_rawset(lua, holder);
    return true;
}

static void read_stand_in(const ConfReading *reading, const char *name, Place table) {
    lua_State *lua = reading->lua;
    const char *flaw = NULL;
    if (!stance_lexer_is_dotted_name(name)) {
        flaw = "needs a name that scripts can call, such as \"beep\" or \"level.is_wall\"";
    } else if (!lua_isfunction(lua, -1)) {
        flaw = "must be a function; for one in a table, write [\"level.is_wall\"] = function";
    } else if (reading->player->is_present && !define(lua, name)) {
        flaw = "lies inside something that is no table";
    }
    if (!flaw) return;
    stance_problems_add(reading->problems, stance_problems_field(reading->problems, table, name),
                        "the stand-in '%s' %s", name, flaw);
}

/* ---- The whole ------------------------------------------------------------------------------ */

Conf stance_conf_defaults(void) {
    return (Conf){
        .view = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT, .tools = true, .watch = true}};
}

void stance_conf_read(lua_State *lua, Conf *conf, Symbol file, const Player *player,
                      Problems *problems) {
    int table = lua_gettop(lua);
    const ConfReading reading = {lua, conf, player, problems, {file, 0}, table + 1, 0};
    if (!lua_istable(lua, table)) {
        stance_problems_add(problems, reading.file,
                            "conf.lua must return a table, as in: return { title = \"Orcs\" }");
        return;
    }
    luaL_checkstack(lua, CONF_FIELD_COUNT + LUA_MINSTACK, NULL);
    const Schema shape = {"conf.lua's table", CONF_FIELDS, CONF_FIELD_COUNT,
                          "write title = \"Orcs\", width = 960 and so on", 0};
    stance_schema_read(lua, problems, table, &shape, reading.file);
    conf->view.title = read_text(&reading, TITLE);
    conf->view.icon = read_text(&reading, ICON);
    conf->view.fullscreen = lua_toboolean(lua, reading.fields + FULLSCREEN);
    conf->view.identity = read_identity(&reading);
    read_side(&reading, WIDTH, &conf->view.width);
    read_side(&reading, HEIGHT, &conf->view.height);
    conf->view.tools = read_switch(&reading, TOOLS);
    conf->view.watch = read_switch(&reading, WATCH);
    each_named(&reading, INPUT, reading.fields + INPUT, MAX_ACTIONS, read_binding);
    read_players(&reading);
    link_bindings(conf);
    read_explore(&reading);
    each_named(&reading, STAND_INS, reading.fields + STAND_INS, MAX_STAND_INS, read_stand_in);
    lua_settop(lua, table);
}

void stance_conf_free(Conf *conf, Memory *memory) {
    LIST_FREE(memory, conf->bindings);
    LIST_FREE(memory, conf->keys);
    LIST_FREE(memory, conf->unexplored);
}

#include "vocabulary/state_body.h"

#include <lauxlib.h>

#include "vocabulary/callback_chain.h"
#include "vocabulary/variants.h"

enum { MAX_BASES = 100 };

/* The callbacks come first, in the core's order. A plain list takes the fields up to TAGS. */
enum {
    TAGS = CALLBACK_COUNT,
    INITIAL,
    PARALLEL,
    FINAL,
    SCENE,
    OVERLAY,
    COMMITTED,
    PICK,
    WEIGHT,
    EXTENDS,
    FRESH,
    WAS,
    DATA,
    STATE_FIELD_COUNT
};

static const Field SETTINGS[STATE_FIELD_COUNT] = {
    [TAGS] = {"tags", FIELD_NAMES},
    [INITIAL] = {"initial", FIELD_TARGETS},
    [PARALLEL] = {"parallel", FIELD_BOOLEAN},
    [FINAL] = {"final", FIELD_BOOLEAN},
    [SCENE] = {"scene", FIELD_BOOLEAN},
    [OVERLAY] = {"overlay", FIELD_BOOLEAN},
    [COMMITTED] = {"committed", FIELD_BOOLEAN},
    [PICK] = {"pick", FIELD_STRING},
    [WEIGHT] = {"weight", FIELD_WEIGHT},
    [EXTENDS] = {"extends", FIELD_BASE},
    [FRESH] = {"fresh", FIELD_BOOLEAN},
    [WAS] = {"was", FIELD_STRING},
    [DATA] = {"data", FIELD_TABLE},
};

enum { DEEP, DEFAULT, HISTORY_FRESH, HISTORY_WAS, HISTORY_FIELD_COUNT };

static const Field HISTORY_FIELDS[HISTORY_FIELD_COUNT] = {
    [DEEP] = {"deep", FIELD_BOOLEAN},
    [DEFAULT] = {"default", FIELD_TARGETS},
    [HISTORY_FRESH] = {"fresh", FIELD_BOOLEAN},
    [HISTORY_WAS] = {"was", FIELD_STRING},
};

/* A state's body while it is read. Its layers are its bases, the most distant first, and then its
 * own table. */
typedef struct StateBody {
    Field schema[STATE_FIELD_COUNT];
    bool is_root;
    int fields;    /* the index of the values so far, in the order of the schema */
    int callbacks; /* the same for those of plain lists: nil, or a list of functions */
    Place places[STATE_FIELD_COUNT]; /* of the layer that gave each */
    Range members;
} StateBody;

static void describe_fields(Field fields[STATE_FIELD_COUNT]) {
    memcpy(fields, SETTINGS, sizeof SETTINGS);
    for (int i = 0; i < CALLBACK_COUNT; i++) {
        fields[i].type = FIELD_FUNCTION;
        memcpy(fields[i].name, state_callback(i)->name, sizeof fields[i].name);
    }
}

bool stance_state_body_check(ReaderContext *reading, const Item *item, int name) {
    if (lua_istable(reading->lua, name + 1)) return true;
    const char *text = stance_schema_text(reading->lua, name);
    if (item->argument_count > 1 || !text) {
        stance_reading_refuse(reading, item, "a table as its body", name + 1);
    } else if (item->word != WORD_HISTORY) {
        stance_problems_add(reading->problems, item->place,
                            "%s \"%.200s\" has no body; write { } after its name, with no comma "
                            "between",
                            stance_vocabulary_info(item->word)->name, text);
    }
    return false;
}

/* ---- A layer's list ------------------------------------------------------------------------- */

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

/* `site` is the position in the layer's own list of the item, or of the plain list that contains
 * it. */
static void add_member(ReaderContext *reading, const Member *layer, const Item *item,
                       UseSite site) {
    Member member = {.item = item, .use = layer->use, .base_depth = layer->base_depth};
    bool is_in_place = item->place.file == site.state.file && item->place.line >= site.state.line;
    if (!member.use.state.file && !is_in_place) member.use = site;
    if (!LIST_APPEND(reading->core->memory, reading->members, member)) {
        reading->problems->no_memory = true;
    }
}

static void add_entry(ReaderContext *reading, StateBody *body, const Member *layer,
                      lua_Integer position, UseSite site);

/* A list's own callbacks come after those of the lists in it, as a state's do. */
static void add_plain_list(ReaderContext *reading, StateBody *body, const Member *layer, int list,
                           UseSite site) {
    lua_State *lua = reading->lua;
    if (!stance_reading_open(reading, list, site.state)) return;
    const Schema schema = {.noun = "a plain list", body->schema, TAGS + 1};
    int fields = lua_gettop(lua) + 1;
    lua_Integer length = stance_reading_fields(reading, list, &schema, site.state);
    for (lua_Integer i = 1; i <= length && stance_reading_spend(reading, 0); i++) {
        lua_rawgeti(lua, list, i);
        add_entry(reading, body, layer, i, site);
    }
    for (int field = 0; field < CALLBACK_COUNT; field++) {
        stance_callback_chain_add(lua, body->callbacks + field, fields + field);
    }
    stance_reading_tags(reading, fields + TAGS, site.state);
    stance_reading_close(reading, list);
}

/* Pops an entry of a list. */
static void add_entry(ReaderContext *reading, StateBody *body, const Member *layer,
                      lua_Integer position, UseSite site) {
    lua_State *lua = reading->lua;
    int index = lua_gettop(lua);
    const Item *item = stance_reading_item(reading, index);
    if (item) {
        add_member(reading, layer, item, site);
    } else if (lua_istable(lua, index)) {
        add_plain_list(reading, body, layer, index, site);
    } else if (!lua_isnil(lua, index)) {
        refuse_value(reading, index, position, site.state);
    }
    lua_settop(lua, index - 1);
}

static void add_list(ReaderContext *reading, StateBody *body, const Member *layer, int table,
                     lua_Integer length) {
    Range own = {.first = (uint32_t)reading->members.count};
    for (lua_Integer i = 1; i <= length && stance_reading_spend(reading, 0); i++) {
        lua_rawgeti(reading->lua, table, i);
        add_entry(reading, body, layer, i, (UseSite){layer->item->place, i});
    }
    own.count = (uint32_t)reading->members.count - own.first;
    body->members = stance_variants_merge_members(reading, body->members, own);
}

/* ---- A layer's fields ----------------------------------------------------------------------- */

/* A copy, so that what callbacks do to the script's own table changes no default. */
static void add_data(ReaderContext *reading, StateBody *body, const Item *item, int index) {
    lua_State *lua = reading->lua;
    if (!body->is_root) {
        stance_problems_add(
            reading->problems, stance_problems_field(reading->problems, item->place, "data"),
            "only a machine has 'data', not a state in it; move these fields there");
        return;
    }
    stance_values_push_table_copy(lua, index, 0);
    if (!lua_isnil(lua, body->fields + DATA)) {
        stance_variants_merge_data(reading, body->fields + DATA);
    }
    lua_replace(lua, body->fields + DATA);
}

static void add_fields(ReaderContext *reading, StateBody *body, const Item *item, int fields) {
    for (int field = 0; field < STATE_FIELD_COUNT; field++) {
        if (lua_isnil(reading->lua, fields + field)) continue;
        body->places[field] = item->place;
        if (field == TAGS) {
            stance_reading_tags(reading, fields + field, item->place);
        } else if (field == DATA) {
            add_data(reading, body, item, fields + field);
        } else {
            lua_copy(reading->lua, fields + field, body->fields + field);
        }
    }
}

/* ---- Layers --------------------------------------------------------------------------------- */

static void add_layer(ReaderContext *reading, StateBody *body, Member layer, int depth);

/* Adds the base that `extends` names. The base's `was` is its own former name, so it is not
 * inherited. */
static void add_base(ReaderContext *reading, StateBody *body, Member layer, int index, int depth) {
    const Item *base = stance_reading_item(reading, index);
    if (base && (base->word == WORD_MACHINE || base->word == WORD_STATE)) {
        UseSite use = layer.use.state.file ? layer.use : (UseSite){layer.item->place, 0};
        add_layer(reading, body,
                  (Member){base, use, .base_depth = (uint16_t)(layer.base_depth + 1)}, depth + 1);
        const char *name = stance_schema_text(reading->lua, stance_reading_peek(reading, base));
        Symbol symbol = name ? stance_values_to_symbol(reading->lua, -2) : 0;
        if (symbol && !LIST_APPEND(reading->core->memory, reading->bases, symbol)) {
            reading->problems->no_memory = true;
        }
        lua_pop(reading->lua, 2);
        lua_pushnil(reading->lua);
        lua_replace(reading->lua, body->fields + WAS);
    } else {
        stance_problems_add(reading->problems,
                            stance_problems_field(reading->problems, layer.item->place, "extends"),
                            "'extends' must be a machine or a state, not %s",
                            stance_schema_describe(reading->lua, index).text);
    }
}

static bool allows_depth(ReaderContext *reading, const Item *item, int depth) {
    if (depth <= MAX_BASES) return true;
    stance_problems_add(reading->problems, item->place,
                        "this is built on more than %d bases; does it extend itself?", MAX_BASES);
    reading->gave_up = true;
    return false;
}

static void add_layer(ReaderContext *reading, StateBody *body, Member layer, int depth) {
    lua_State *lua = reading->lua;
    const Item *item = layer.item;
    reading->use = layer.use;
    int name = stance_reading_arguments(reading, item), table = name + 1, fields = name + 2;
    if (allows_depth(reading, item, depth) && stance_state_body_check(reading, item, name)) {
        const Schema schema = {item->word == WORD_MACHINE ? "a machine" : "a state", body->schema,
                               STATE_FIELD_COUNT, NULL, item->word != WORD_MACHINE};
        lua_Integer length = stance_reading_fields(reading, table, &schema, item->place);
        stance_reading_check_end(reading, item, table, length);
        if (!lua_isnil(lua, fields + EXTENDS)) {
            add_base(reading, body, layer, fields + EXTENDS, depth);
        } else if (layer.base && !lua_toboolean(lua, fields + FRESH)) {
            add_layer(reading, body, reading->members.items[layer.base - 1], depth + 1);
        }
        add_fields(reading, body, item, fields);
        add_list(reading, body, &layer, table, length);
    }
    lua_settop(lua, name - 1);
}

/* ---- The result ----------------------------------------------------------------------------- */

static unsigned flag_if(const ReaderContext *reading, int index, StateFlag flag) {
    return lua_toboolean(reading->lua, index) ? (unsigned)flag : 0;
}

static Symbol read_was(ReaderContext *reading, int index, Place place) {
    return lua_isnil(reading->lua, index) ? 0 : stance_reading_name(reading, index, "'was'", place);
}

static Pick read_pick(ReaderContext *reading, int index, Place place) {
    if (lua_isnil(reading->lua, index)) return PICK_NONE;
    const char *name = stance_schema_text(reading->lua, index);
    for (int pick = PICK_BEST; name && pick < PICK_COUNT; pick++) {
        if (strcmp(name, pick_name((Pick)pick)) == 0) return (Pick)pick;
    }
    stance_problems_add(reading->problems, stance_problems_field(reading->problems, place, "pick"),
                        "'pick' must be \"best\", \"random\" or \"varied\", not %s",
                        stance_schema_describe(reading->lua, index).text);
    return PICK_BEST; /* so that the children's weights are not reported too */
}

static void read_weight(ReaderContext *reading, int index, Place place, StateDraft *state) {
    lua_State *lua = reading->lua;
    state->has_weight = !lua_isnil(lua, index);
    state->weight.ask = stance_reading_slot(reading, index);
    double fixed = lua_isboolean(lua, index) ? lua_toboolean(lua, index) : lua_tonumber(lua, index);
    if (fixed == fixed) {
        state->weight.fixed = fixed;
    } else {
        stance_problems_add(reading->problems,
                            stance_problems_field(reading->problems, place, "weight"),
                            "'weight' must be a number, not NaN");
    }
}

static Slot read_callback(ReaderContext *reading, const StateBody *body, int field) {
    lua_State *lua = reading->lua;
    int index = body->fields + field, chain = body->callbacks + field;
    if (!lua_isnil(lua, chain)) {
        stance_callback_chain_add(lua, chain, index);
        stance_callback_chain_push(lua, chain, state_callback(field)->runs_in_reverse);
        lua_replace(lua, index);
    }
    return stance_reading_slot(reading, index);
}

Range stance_state_body_read(ReaderContext *reading, Member member, StateDraft *state) {
    lua_State *lua = reading->lua;
    int fields = lua_gettop(lua) + 1;
    StateBody body = {.is_root = member.item->word == WORD_MACHINE,
                      .fields = fields,
                      .callbacks = fields + STATE_FIELD_COUNT};
    luaL_checkstack(lua, STATE_FIELD_COUNT + CALLBACK_COUNT + LUA_MINSTACK, NULL);
    lua_settop(lua, body.callbacks + CALLBACK_COUNT - 1);
    describe_fields(body.schema);
    add_layer(reading, &body, member, 0);

    for (int i = 0; i < CALLBACK_COUNT; i++)
        state->calls.slots[i] = read_callback(reading, &body, i);
    state->pick = read_pick(reading, fields + PICK, body.places[PICK]);
    read_weight(reading, fields + WEIGHT, body.places[WEIGHT], state);
    state->flags = flag_if(reading, fields + PARALLEL, STATE_PARALLEL) |
                   flag_if(reading, fields + FINAL, STATE_FINAL) |
                   flag_if(reading, fields + SCENE, STATE_SCENE) |
                   flag_if(reading, fields + OVERLAY, STATE_OVERLAY) |
                   flag_if(reading, fields + COMMITTED, STATE_COMMITTED);
    state->was = read_was(reading, fields + WAS, body.places[WAS]);
    stance_reading_targets(reading, fields + INITIAL, "initial", body.places[INITIAL]);
    if (body.is_root) reading->data = stance_values_to_payload(lua, fields + DATA);
    lua_settop(lua, fields - 1);
    return body.members;
}

/* Reads the layers from the variant to its most distant base, each filling in what is still
 * missing. */
void stance_state_body_read_history(ReaderContext *reading, Member member, StateDraft *state) {
    lua_State *lua = reading->lua;
    const Schema schema = {"a history", HISTORY_FIELDS, HISTORY_FIELD_COUNT,
                           "it is never active, so it has no children or rules", 0};
    int merged = lua_gettop(lua) + 1, top = merged + HISTORY_FIELD_COUNT - 1;
    for (Member layer = member;; layer = reading->members.items[layer.base - 1]) {
        lua_settop(lua, top);
        reading->use = layer.use;
        int name = stance_reading_arguments(reading, layer.item), fields = name + 2;
        if (stance_state_body_check(reading, layer.item, name)) {
            stance_reading_fields(reading, name + 1, &schema, layer.item->place);
            for (int field = 0; field < HISTORY_FIELD_COUNT; field++) {
                if (lua_isnil(lua, merged + field)) lua_copy(lua, fields + field, merged + field);
            }
            if (lua_toboolean(lua, fields + HISTORY_FRESH)) break;
        }
        if (!layer.base) break;
    }
    state->flags = STATE_HISTORY | flag_if(reading, merged + DEEP, STATE_DEEP);
    state->was = read_was(reading, merged + HISTORY_WAS, member.item->place);
    stance_reading_targets(reading, merged + DEFAULT, "default", member.item->place);
    lua_settop(lua, merged - 1);
}

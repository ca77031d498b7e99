#include "vocabulary/variants.h"

#include <lauxlib.h>

#include "hash.h"
#include "tables/raw.h"

/* ---- Children, rules and sequences ---------------------------------------------------------- */

/* Equal for members that may override each other. 0 for a member that overrides nothing. */
static lua_Integer identity_of(ReaderContext *reading, const Item *item) {
    uint64_t identity = 0;
    if (item_class(item) == CLASS_RULE) {
        identity = stance_reading_rule_identity(reading, item);
    } else if (item_class(item) == CLASS_STATE) {
        const char *name = stance_schema_text(reading->lua, stance_reading_peek(reading, item));
        if (name && stance_reading_spend(reading, 1 + strlen(name) / BYTES_PER_WORK)) {
            identity = hash_text(HASH_START, name) | 1;
        }
        lua_pop(reading->lua, 2);
    }
    return (lua_Integer)(identity & (uint64_t)LUA_MAXINTEGER);
}

/* The table on top maps an identity to the base's first unpaired member that has it. */
static uint32_t first_alike(lua_State *lua, lua_Integer identity) {
    lua_rawgeti(lua, -1, identity);
    uint32_t link = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return link;
}

static void set_first_alike(lua_State *lua, lua_Integer identity, uint32_t link) {
    lua_pushinteger(lua, link);
    lua_rawseti(lua, -2, identity);
}

/* Members with the same identity pair up in order. */
static void pair_up(ReaderContext *reading, Range base, Range own) {
    lua_State *lua = reading->lua;
    Member *members = reading->members.items;
    lua_newtable(lua);
    for (uint32_t link = base.first + base.count; link > base.first; link--) {
        lua_Integer identity = identity_of(reading, members[link - 1].item);
        if (!identity) continue;
        members[link - 1].next_alike = first_alike(lua, identity);
        set_first_alike(lua, identity, link);
    }
    EACH_IN(i, own) {
        lua_Integer identity = identity_of(reading, members[i].item);
        uint32_t link = first_alike(lua, identity);
        if (!link) continue;
        Member *match = &members[link - 1];
        set_first_alike(lua, identity, match->next_alike);
        match->partner = i + 1;
        members[i].partner = link;
        bool merges = match->item->word == members[i].item->word && match->item != members[i].item;
        if (merges) members[i].base = link;
    }
    lua_pop(lua, 1);
}

static void keep(ReaderContext *reading, uint32_t index) {
    Member member = reading->members.items[index];
    member.partner = member.next_alike = 0;
    if (!LIST_APPEND(reading->core->memory, reading->members, member)) {
        reading->problems->no_memory = true;
    }
}

static WordClass class_at(const ReaderContext *reading, uint32_t index) {
    return item_class(reading->members.items[index].item);
}

static uint32_t partner_at(const ReaderContext *reading, uint32_t index) {
    return reading->members.items[index].partner;
}

Range stance_variants_merge_members(ReaderContext *reading, Range base, Range own) {
    if (!own.count) return base;
    if (!base.count || !stance_reading_spend(reading, base.count)) return own;
    pair_up(reading, base, own);
    Range merged = {.first = (uint32_t)reading->members.count};
    bool has_sequence = false;
    EACH_IN(i, own) {
        has_sequence |= class_at(reading, i) == CLASS_SEQUENCE;
        if (class_at(reading, i) == CLASS_RULE && !partner_at(reading, i)) keep(reading, i);
    }
    EACH_IN(i, base) {
        if (has_sequence && class_at(reading, i) == CLASS_SEQUENCE) continue;
        keep(reading, partner_at(reading, i) ? partner_at(reading, i) - 1 : i);
    }
    EACH_IN(i, own) {
        if (class_at(reading, i) != CLASS_RULE && !partner_at(reading, i)) keep(reading, i);
    }
    merged.count = (uint32_t)reading->members.count - merged.first;
    return merged;
}

/* ---- data ----------------------------------------------------------------------------------- */

/* Deeper than this, the variant's table replaces the base's whole. That also ends a cycle. */
enum { DEEPEST_MERGE = 100 };

/* Whether a table merges key by key. A list, an object and a registered table are each replaced
 * whole. */
static bool is_record(lua_State *lua, int index) {
    if (!stance_values_is_plain(lua, index)) return false;
    bool is_object = lua_getmetatable(lua, index);
    bool is_list = lua_rawgeti(lua, index, 1) != LUA_TNIL;
    lua_pop(lua, 1 + is_object);
    return !is_object && !is_list;
}

/* Merges into a new table, since the base's table may appear in several places in its `data`. */
static void merge_table(ReaderContext *reading, int base, int depth) {
    lua_State *lua = reading->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int own = lua_gettop(lua), merged = own + 1, key = own + 2, inherited = own + 3;
    lua_newtable(lua);
    stance_raw_copy_fields(lua, base);
    if (lua_getmetatable(lua, own) || lua_getmetatable(lua, base)) {
        stance_raw_set_metatable(lua, merged);
    }
    stance_reading_spend(reading, stance_raw_count_keys(lua, base));
    for (lua_pushnil(lua); stance_reading_spend(reading, 1) && lua_next(lua, own);) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, base);
        lua_insert(lua, inherited);
        if (depth < DEEPEST_MERGE && is_record(lua, inherited) && is_record(lua, inherited + 1)) {
            merge_table(reading, inherited, depth + 1);
        }
        lua_copy(lua, key, inherited);
        lua_rawset(lua, merged);
    }
    lua_copy(lua, merged, own);
    lua_settop(lua, own);
}

void stance_variants_merge_data(ReaderContext *reading, int base) {
    merge_table(reading, base, 0);
}

/* Decides which functions and tables are written by name. */
#include "names/name_syntax.h"
#include "names/names.h"
#include "runtime/read_only.h"
#include "serialize/packer.h"

/* A larger part of a data file, in bytes as parsed, is saved without its content. */
enum { LARGEST_SAVED_PART = 4096 };

/* Pops the name. */
static uint32_t take_name(Packer *packer) {
    size_t length;
    const char *text = lua_tolstring(packer->lua, -1, &length);
    uint32_t id = stance_packer_intern(packer, text, length);
    lua_pop(packer->lua, 1);
    return id;
}

/* `map` is by address, for the value on top. */
static uint32_t remember(Packer *packer, IndexMap *map, uint32_t name) {
    uintptr_t address = (uintptr_t)lua_topointer(packer->lua, -1);
    if (name) packer_got_memory(packer, stance_index_map_put(map, packer->memory, address, name));
    return name;
}

static uint32_t recall(const Packer *packer, const IndexMap *map) {
    return stance_index_map_get(map, (uintptr_t)lua_topointer(packer->lua, -1));
}

PackItem stance_packer_function(Packer *packer) {
    PackItem item = {.tag = TAG_NAMED_FUNCTION, .as.id = recall(packer, &packer->name_ids)};
    if (item.as.id) return item;
    NameKind naming =
        packer->roots->plain ? NAMING_NONE : stance_names_push(packer->lua, -1, false);
    if (!naming) return packer_refused(REFUSED_FUNCTION);
    uint32_t text = take_name(packer);
    if (naming == NAMING_CHANGED) {
        return (PackItem){.tag = TAG_REFUSED, .as.refusal = {REFUSED_CLOSURE, text}};
    }
    item.as.id = remember(packer, &packer->name_ids, text);
    return item;
}

uint32_t stance_packer_table_name(Packer *packer, bool *has_content) {
    lua_State *lua = packer->lua;
    *has_content = true;
    if (packer->roots->plain || !stance_names_pass_filter(lua, packer->filter, -1)) return 0;
    uint32_t name = recall(packer, &packer->name_ids);
    NameKind naming = name ? NAMING_CODE : stance_names_push(lua, -1, false);
    if (!naming) return 0;
    if (!name) name = take_name(packer);
    *has_content = naming == NAMING_ENTRY ||
                   (naming == NAMING_DATA && stance_read_only_size(lua, -1) <= LARGEST_SAVED_PART);
    return *has_content ? name : remember(packer, &packer->name_ids, name);
}

uint32_t stance_packer_metatable_name(Packer *packer) {
    lua_State *lua = packer->lua;
    uint32_t name = recall(packer, &packer->metatable_ids);
    if (name || packer->roots->plain) return name;
    bool is_named = stance_names_push_weak_mode(lua, -1) || stance_names_push(lua, -1, true);
    return is_named ? remember(packer, &packer->metatable_ids, take_name(packer)) : 0;
}

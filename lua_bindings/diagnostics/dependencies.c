#include "diagnostics/dependencies.h"

/* Marks a use made by a callback. A later load would not see it again, so it never expires. */
#define IN_A_CALLBACK UINT32_MAX

Symbol stance_dependencies_add(lua_State *lua, Dependencies *dependencies, Symbol file) {
    Runtime *runtime = runtime_of(lua);
    Symbol user = dependencies->running ? dependencies->running : stance_runtime_place(lua).file;
    if (!user) return 0;
    uint64_t pair = (uint64_t)user << 32 | file;
    uint32_t seen = runtime->core->call.entity ? IN_A_CALLBACK : dependencies->load;
    if (seen > stance_index_map_get(&dependencies->uses, pair)) {
        stance_index_map_put(&dependencies->uses, runtime->heap.memory, pair, seen);
    }
    return user;
}

bool stance_dependencies_add_users(const Dependencies *dependencies, Memory *memory,
                                   IndexMap *files) {
    for (size_t known = 0; known != files->count;) {
        known = files->count;
        for (size_t i = 0; i < dependencies->uses.capacity; i++) {
            const IndexMapEntry *use = &dependencies->uses.entries[i];
            if (use->key_high && use->value >= dependencies->last_good_load &&
                stance_index_map_get(files, use->key_low) &&
                !stance_index_map_put(files, memory, use->key_high, 1)) {
                return false;
            }
        }
    }
    return true;
}

#include "serialize/lasting_data.h"

#include <inttypes.h>

#include "names/overwrite.h"

/* The roots are `world`, each `self`, and then the snapshot's objects. */
typedef struct Origin {
    const Core *core;
    const Snapshot *snapshot;
    const Chart *chart;
} Origin;

static size_t leading_count(const Snapshot *snapshot) {
    return 1 + snapshot->entities.count;
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void push_root(void *context, lua_State *lua, size_t root) {
    const Snapshot *snapshot = ((const Origin *)context)->snapshot;
    size_t leading = leading_count(snapshot);
    if (root == 0) {
        stance_values_push_world(lua);
    } else if (root < leading) {
        stance_entity_tables_push(lua, snapshot->entities.items[root - 1]);
    } else {
        stance_values_push_payload(lua, snapshot->objects.items[root - leading].payload);
    }
}

static void name_entity(const Core *core, const Entity *entity, Text *path) {
    stance_text_add(path, "%.80s#%" PRIu64, core_text(core, entity->chart->name), entity->number);
}

static void name_object(const Core *core, const Object *object, Text *path) {
    const char *name = core_text(core, object->name);
    name_entity(core, object->entity, path);
    switch (object->use) {
    case USE_ENTRY: stance_text_add(path, ".(entry of '%.80s')", name); break;
    case USE_SEQUENCE: stance_text_add(path, ".(sequence in '%.80s')", name); break;
    case USE_EVENT: stance_text_add(path, ".(event '%.80s')", name); break;
    case USE_MOVE: stance_text_add(path, ".(pending move)"); break;
    case USE_SPAWNER: stance_text_add(path, ".(spawner)"); break;
    }
}

static void name_root(void *context, size_t root, Text *path) {
    const Origin *origin = context;
    const Snapshot *snapshot = origin->snapshot;
    size_t leading = leading_count(snapshot);
    if (root == 0) {
        stance_text_add(path, "world");
    } else if (root < leading) {
        name_entity(origin->core, snapshot->entities.items[root - 1], path);
    } else {
        name_object(origin->core, &snapshot->objects.items[root - leading], path);
    }
}

bool stance_lasting_pack(lua_State *lua, Packer *packer, const Snapshot *snapshot, Buffer *out,
                         Text *why) {
    Origin origin = {.core = runtime_of(lua)->core, .snapshot = snapshot};
    Roots roots = {.context = &origin,
                   .count = leading_count(snapshot) + snapshot->objects.count,
                   .leading = leading_count(snapshot),
                   .push = push_root,
                   .name = name_root};
    return stance_pack(lua, packer, &roots, out, why);
}

static void push_defaults(void *context, lua_State *lua, size_t root) {
    (void)root;
    stance_values_push_payload(lua, ((const Origin *)context)->chart->data);
}

static void name_defaults(void *context, size_t root, Text *path) {
    const Origin *origin = context;
    (void)root;
    stance_text_add(path, "%.80s.data", core_text(origin->core, origin->chart->name));
}

bool stance_lasting_pack_defaults(lua_State *lua, Packer *packer, const Chart *chart, Buffer *out,
                                  Text *why) {
    Origin origin = {.core = runtime_of(lua)->core, .chart = chart};
    Roots roots = {.context = &origin, .count = 1, .push = push_defaults, .name = name_defaults};
    return stance_pack(lua, packer, &roots, out, why);
}

/* ---- Restoring ------------------------------------------------------------------------------ */

void stance_lasting_unpack_defaults(lua_State *lua, Reader *in, NameLookup *names, Chart *outline) {
    int top = lua_gettop(lua);
    if (!stance_unpack(lua, in, &(Unpacking){.root_count = 1, .names = names})) return;
    int type = lua_rawgeti(lua, top + 1 + UNPACKED_ROOTS, 1);
    if (reader_check(in, type == LUA_TTABLE || type == LUA_TNIL, "a machine's data is no table")) {
        outline->data = stance_values_to_payload(lua, lua_gettop(lua));
    }
    lua_settop(lua, top);
}

/* These payloads belong only to the new game, so filling them has no visible effect if the restore
 * fails. */
static void fill_payloads(lua_State *lua, Reader *in, const Snapshot *snapshot, int unpacked) {
    for (size_t i = 0; i < snapshot->objects.count; i++) {
        int type = lua_rawgeti(lua, unpacked + UNPACKED_ROOTS, (lua_Integer)i + 1);
        if (!reader_check(in, type >= LUA_TSTRING, "a payload is of the wrong kind")) return;
        stance_values_set_payload(lua, snapshot->objects.items[i].payload);
    }
    for (size_t i = 0; i < snapshot->entities.count; i++) {
        Payload payload = snapshot->entities.items[i]->as_payload;
        if (!payload) continue;
        lua_rawgeti(lua, unpacked + UNPACKED_TABLES, (lua_Integer)i + 2);
        stance_values_set_payload(lua, payload);
    }
}

/* `world` keeps its identity. */
static void plan_new_world(lua_State *lua, int tables, int overwrites) {
    stance_values_push_world(lua);
    int world = lua_gettop(lua);
    lua_rawgeti(lua, tables, 1);
    if (!lua_getmetatable(lua, -1)) lua_pushnil(lua);
    stance_overwrite_plan(lua, overwrites, world);
}

void stance_lasting_restore(lua_State *lua, Reader *in, NameLookup *names, const Snapshot *snapshot,
                            uint32_t index_count) {
    int unpacked = lua_gettop(lua) + 1;
    Unpacking unpacking = {.root_count = leading_count(snapshot) + snapshot->objects.count,
                           .leading = leading_count(snapshot),
                           .names = names};
    if (!stance_unpack(lua, in, &unpacking)) return;
    fill_payloads(lua, in, snapshot, unpacked);
    if (!reader_check(in, !reader_left(in), "it goes on after its end")) return;
    stance_entity_tables_prepare_swap(lua, snapshot->entities.count, index_count);
    plan_new_world(lua, unpacked + UNPACKED_TABLES, names->overwrites);
    stance_overwrite_all(lua, names->overwrites);
    stance_entity_tables_swap(lua, snapshot->entities.items, snapshot->entities.count,
                              unpacked + UNPACKED_TABLES, 2);
}

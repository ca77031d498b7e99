#include "save/plain_data.h"

#include "save/saver.h"
#include "serialize/pack.h"

typedef struct Encoding {
    Packer *packer;
    Buffer *out;
    const char *name;
    Text why;
    bool packed;
} Encoding;

/* Calls `function(argument, context)`, and pops the argument. The stack must have room for two
 * more. It leaves one result unless it fails, which means that memory ran out. */
static bool call_protected(lua_State *lua, lua_CFunction function, void *context) {
    lua_pushcfunction(lua, function);
    lua_insert(lua, -2);
    lua_pushlightuserdata(lua, context);
    if (lua_pcall(lua, 2, 1, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}

static void push_root(void *context, lua_State *lua, size_t root) {
    (void)context, (void)root;
    lua_pushvalue(lua, 1);
}

static void name_root(void *context, size_t root, Text *path) {
    (void)root;
    stance_text_add(path, "%s", ((const Encoding *)context)->name);
}

static int encode(lua_State *lua) {
    Encoding *encoding = lua_touserdata(lua, 2);
    Roots roots = {
        .context = encoding, .count = 1, .plain = true, .push = push_root, .name = name_root};
    stance_envelope_begin(encoding->out, ENVELOPE_STORAGE);
    encoding->packed = stance_pack(lua, encoding->packer, &roots, encoding->out, &encoding->why);
    if (stance_packer_fits_version_1(encoding->packer))
        stance_envelope_set_version(encoding->out, 1);
    stance_envelope_end(encoding->out);
    return 0;
}

stance_status stance_plain_data_encode(stance_host *host, lua_State *lua, int index,
                                       const char *name, const void **bytes, size_t *size) {
    char why[MESSAGE_SIZE];
    Saver *saver = stance_saver_of(host);
    Encoding encoding = {.name = name, .why = stance_text_over(why, sizeof why)};
    encoding.packer = stance_packer_create(&host->memory);
    bool ran = saver && encoding.packer && lua_checkstack(lua, 3);
    if (ran) {
        encoding.out = &saver->storage;
        lua_pushvalue(lua, index);
        ran = call_protected(lua, encode, &encoding);
        if (ran) lua_pop(lua, 1);
    }
    stance_packer_destroy(encoding.packer);
    if (!ran || encoding.out->no_memory) {
        return stance_host_fail(host, STANCE_NO_MEMORY, "out of memory while writing %s", name);
    }
    if (!encoding.packed) return stance_host_fail(host, STANCE_BAD_DATA, "%s", why);
    *bytes = encoding.out->bytes;
    *size = encoding.out->size;
    return STANCE_OK;
}

static int decode(lua_State *lua) {
    Reader *in = lua_touserdata(lua, 2);
    int first = lua_gettop(lua) + 1;
    if (!stance_unpack(lua, in, &(Unpacking){.root_count = 1})) return 0;
    reader_check(in, !reader_left(in), "it goes on after its end");
    lua_rawgeti(lua, first + UNPACKED_ROOTS, 1);
    return 1;
}

stance_status stance_plain_data_decode(stance_host *host, lua_State *lua, const void *bytes,
                                       size_t size) {
    Reader in;
    stance_status status = stance_saver_open(host, ENVELOPE_STORAGE, bytes, size, &in);
    if (status != STANCE_OK) return status;
    int top = lua_gettop(lua);
    if (reader_check_memory(&in, lua_checkstack(lua, 3))) {
        lua_pushnil(lua);
        if (reader_check_memory(&in, call_protected(lua, decode, &in))) return STANCE_OK;
    }
    lua_settop(lua, top);
    return stance_saver_refuse(host, ENVELOPE_STORAGE, &in);
}

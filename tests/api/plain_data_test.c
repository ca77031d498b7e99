#include <lauxlib.h>

#include "save/envelope.h"
#include "save/plain_data.h"
#include "saved.h"
#include "stance_lua.h"

/* encode(value) and decode(bytes), for scripts. Each returns its result, or nil and why not. */
static int push_failure(lua_State *lua) {
    lua_pushnil(lua);
    lua_pushstring(lua, stance_error(stance_lua_host(lua)));
    return 2;
}

static int encode(lua_State *lua) {
    const void *bytes;
    size_t size;
    stance_status status =
        stance_plain_data_encode(stance_lua_host(lua), lua, -1, "storage", &bytes, &size);
    assert_int_equal(lua_gettop(lua), 1);
    if (status != STANCE_OK) return push_failure(lua);
    lua_pushlstring(lua, bytes, size);
    return 1;
}

static int decode(lua_State *lua) {
    size_t size;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    stance_status status = stance_plain_data_decode(stance_lua_host(lua), lua, bytes, size);
    assert_int_equal(lua_gettop(lua), status == STANCE_OK ? 2 : 1);
    return status == STANCE_OK ? 1 : push_failure(lua);
}

static void run(Game *game, const char *script) {
    lua_State *lua = stance_lua(game->host);
    lua_pushcfunction(lua, encode);
    stance_lua_define(lua, "encode");
    lua_pushcfunction(lua, decode);
    stance_lua_define(lua, "decode");
    game_write(game, "check.lua", script);
    game_play(game, LUA(return machine "main" { enter = require "check" }));
}

static void a_list_with_a_gap_keeps_its_length_in_version_2(void **state) {
    Game *game = *state;
    run(game, LUA(return function()
        local written = "STANCEST\2\0\0\0\0\0\0\0"
        print(encode({ "axe", nil, "map" }):sub(1, 16) == written, #decode(encode({ "axe", nil, "map" })))
    end));
    assert_printed(game, "true\t3\n");
}

static void plain_data_comes_back_as_it_was(void **state) {
    Game *game = *state;
    run(game,
        LUA(return function()
        local shared = { 1, 2.0, "three" }
        local data = { a = shared, b = shared, [true] = false, [-1.5] = math.mininteger }
        data.all = data
        local copy = decode(encode(data))
        print(copy.a == copy.b, copy.a ~= shared, copy.all == copy, table.unpack(copy.a))
        print(copy[true], copy[-1.5], decode(encode("a\0b")) == "a\0b", decode(encode(nil)))
    end));
    assert_printed(game, "true\ttrue\ttrue\t1\t2.0\tthree\n"
                         "false\t-9223372036854775808\ttrue\tnil\n");
}

static void equal_data_gives_equal_bytes_however_it_was_built(void **state) {
    Game *game = *state;
    run(game,
        LUA(
        local function build(first, last, step, litter)
            local data = {}
            for i = 1, litter do data["litter" .. i] = i end
            for i = first, last, step do
                data[i], data[i * 1.5], data[-i], data["key" .. i] = {}, {}, i, { ("x"):rep(50) }
                data[("long"):rep(20) .. i] = { [i % 3 .. ""] = i, y = 1 }
            end
            for i = 1, litter do data["litter" .. i] = nil end
            return encode(data)
        end
        return function()
            print(build(1, 50, 1, 0) == build(50, 1, -1, 300), build(1, 50, 1, 0) == build(1, 49, 1, 0))
            local long = ("x"):rep(50)
            print(encode { long, long } == encode { long, ("x"):rep(50) }, encode(1) == encode(1.0))
        end));
    assert_printed(game, "true\tfalse\ntrue\tfalse\n");
}

static void what_is_not_plain_is_refused_with_its_path(void **state) {
    Game *game = *state;
    run(game, LUA(
        local function named() end
        register("named", named)
        local function try(value) print(select(2, encode(value))) end
        return function(self)
            try { keys = { named } }
            try { ["best run"] = { by = self } }
            try { [0.5] = setmetatable({}, {}) }
            try { [true] = { [{}] = 1 } }
        end));
    assert_printed(game, "storage.keys[1] is a function, which is not plain data\n"
                         "storage[\"best run\"].by is an entity, which is not plain data\n"
                         "storage[0.5] has a metatable, which is not plain data\n"
                         "storage[true] has a key that is not a number, a string or a boolean\n");
}

/* The example in docs/formats.md. */
static const uint8_t VERSION_1[] = {
    0x53, 0x54, 0x41, 0x4e, 0x43, 0x45, 0x53, 0x54, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x50, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x27, 0x76, 0xab, 0xb6, 0xac, 0x92, 0x9f, 0x29,
    0x09, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x06, 0x01, 0x03, 0xc8, 0x01, 0x06, 0x02, 0x05,
    0x03, 0x03, 0x04, 0x62, 0x65, 0x73, 0x74, 0x05, 0x6e, 0x61, 0x6d, 0x65, 0x73, 0x03, 0x41, 0x64,
    0x61, 0x01, 0x02, 0x01, 0x02, 0x02, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x00};

static void version_1_of_the_format_opens(void **state) {
    Game *game = *state;
    lua_State *lua = stance_lua(game->host);
    assert_ok(game, stance_plain_data_decode(game->host, lua, VERSION_1, sizeof VERSION_1));
    lua_getfield(lua, -1, "best");
    assert_int_equal(lua_tointeger(lua, -1), 100);
    lua_getfield(lua, -2, "names");
    lua_rawgeti(lua, -1, 1);
    assert_string_equal(lua_tostring(lua, -1), "Ada");
    lua_pop(lua, 4);
}

static void a_save_and_a_storage_file_are_foreign_to_each_other(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {}));
    Saved saved = saved_game(game);
    assert_fails(
        game, stance_plain_data_decode(game->host, stance_lua(game->host), saved.bytes, saved.size),
        STANCE_BAD_DATA, "not a Stance storage file");
    assert_fails(game, stance_restore(game->host, VERSION_1, sizeof VERSION_1), STANCE_BAD_DATA,
                 "not a Stance save");
    saved_free(saved);
}

static void any_byte_under_a_right_checksum_is_read_or_refused(void **state) {
    Game *game = *state;
    lua_State *lua = stance_lua(game->host);
    int top = lua_gettop(lua);
    for (size_t at = 0; at < sizeof VERSION_1; at++) {
        for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
            Saved file = saved_copy(VERSION_1, sizeof VERSION_1);
            file.bytes[at] = (uint8_t)byte;
            stance_envelope_seal(file.bytes, file.size);
            stance_status status = stance_plain_data_decode(game->host, lua, file.bytes, file.size);
            assert_true(status == STANCE_OK || status == STANCE_BAD_DATA);
            assert_int_equal(lua_gettop(lua), top + (status == STANCE_OK));
            lua_settop(lua, top);
            saved_free(file);
        }
    }
}

static void any_allocation_may_fail(void **state) {
    Game *game = *state;
    lua_State *lua = stance_lua(game->host);
    int top = lua_gettop(lua);
    const void *bytes = NULL;
    size_t size = 0;
    stance_status status = STANCE_NO_MEMORY;
    for (size_t granted = 0; status == STANCE_NO_MEMORY; granted++) {
        game_refuse_memory(game, granted, 2);
        status = stance_plain_data_decode(game->host, lua, VERSION_1, sizeof VERSION_1);
        bool decoded = status == STANCE_OK;
        if (decoded)
            status = stance_plain_data_encode(game->host, lua, -1, "storage", &bytes, &size);
        game_grant_memory(game);
        assert_int_equal(lua_gettop(lua), top + decoded);
        lua_settop(lua, top);
    }
    assert_ok(game, status);
    assert_int_equal(size, sizeof VERSION_1);
    assert_memory_equal(bytes, VERSION_1, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_list_with_a_gap_keeps_its_length_in_version_2),
        GAME_TEST(plain_data_comes_back_as_it_was),
        GAME_TEST(equal_data_gives_equal_bytes_however_it_was_built),
        GAME_TEST(what_is_not_plain_is_refused_with_its_path),
        GAME_TEST(version_1_of_the_format_opens),
        GAME_TEST(a_save_and_a_storage_file_are_foreign_to_each_other),
        GAME_TEST(any_byte_under_a_right_checksum_is_read_or_refused),
        GAME_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

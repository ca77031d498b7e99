/* The sandbox's string patterns, against those of plain Lua. */
#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#include "game.h"

/* Makes `lines`: what each function gives, or its error, for searches both odd and random. */
static const char SEARCHES[] =
    "local lines, seed = {}, 1\n"
    "local function pick(list) seed = seed * 48271 % 2147483647 return list[seed % #list + 1] end\n"
    "local function join(list, most) local s = ''\n"
    "  for _ = 1, pick { 0, 1, 2, 3, most - 1, most, most } do s = s .. pick(list) end return s "
    "end\n"
    "local function note(name, ok, ...) local t = table.pack(...)\n"
    "  if not ok then t[1] = t[1]:match 'invalid capture index' or t[1]:gsub('^.-:%d+: ', '') end\n"
    "  for i = 1, t.n do t[i] = ('%q'):format(t[i]) end\n"
    "  lines[#lines + 1] = name .. ' ' .. table.concat(t, ' ') end\n"
    "local function all(s, p, from) local t = {}\n"
    "  for a, b in s:gmatch(p, from) do t[#t + 1] = a .. ':' .. (b or '') end\n"
    "  return table.concat(t, '|') end\n"
    "local function try(s, p, from, with)\n"
    "  local name = ('%q %q %q'):format(s, p, from)\n"
    "  note(name, pcall(string.find, s, p, from))\n"
    "  note(name, pcall(string.find, s, p, from, true))\n"
    "  note(name, pcall(string.match, s, p, from))\n"
    "  note(name, pcall(all, s, p, from))\n"
    "  note(name, pcall(string.gsub, s, p, with, from or nil)) end\n"
    "local BYTES = { 'a', 'a', 'a', 'b', 'b', 'B', '1', ' ', '(', ')', ']', '-', '^', '\\0', "
    "'\\233' }\n"
    "local PARTS = { 'a', 'a', 'b', '.', '.', '*', '*', '+', '-', '?', '(', ')', '()', '(.)', "
    "'(a*)',\n"
    "  '^', '$', '%', '[', ']', '[^', '[ab]', '[^a]', '[a-c]', '[]]', '[%d-]', '[a-]', '%a', "
    "'%A',\n"
    "  '%c', '%d', '%g', '%l', '%p', '%s', '%S', '%u', '%w', '%x', '%z', '%(', '%1', '%2', '%0', "
    "'%b',\n"
    "  '%b()', '%baa', '%f', '%f[%w]', '%f[%W]', '%f[%z]', '\\0', '\\233' }\n"
    "local WITH = { '', 'x', '%0%0', '<%1>', '%2', '%%', '%', '%x', 7, { a = 'A', b = false, {} "
    "},\n"
    "  function(a, b) return b end, function(a) return a == 'b' or a end }\n"
    "for _ = 1, 2500 do\n"
    "  try(join(BYTES, 9), join(PARTS, 5), pick { 9, 9, 1, 1, 2, 0, -1, -3, -20, 20 }, "
    "pick(WITH))\n"
    "  try(join(BYTES, 9), join(PARTS, 3), nil, pick(WITH))\n"
    "end\n"
    "for _, n in ipairs { 32, 33, 198, 199, 200, 201 } do\n"
    "  for _, part in ipairs { '(a)', 'a?', '()', 'ab*', 'a' } do\n"
    "    try(('a'):rep(n), part:rep(n), 1, '')\n"
    "  end\n"
    "end\n"
    "try(123, 2, math.mininteger, 4) try('a', 'a', math.maxinteger, 'b')\n";

static void every_search_gives_what_lua_gives(void **state) {
    Game *game = *state;
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    const char *script = lua_pushfstring(plain, "%s return table.concat(lines, '\\n')", SEARCHES);
    assert_int_equal(luaL_dostring(plain, script), LUA_OK);
    const char *expected = lua_tostring(plain, -1);

    game_write(game, "searches.lua", script);
    game_play(game, "print((require 'searches')) return machine 'main' {}");
    const char *found = game_log(game, STANCE_PRINT);
    while (*expected) {
        size_t length = strcspn(expected, "\n");
        if (strncmp(expected, found, length) != 0 || found[length] != '\n') {
            fail_msg("Lua: %.*s\nhere: %.*s", (int)length, expected, (int)strcspn(found, "\n"),
                     found);
        }
        found += length + 1;
        expected += length + (expected[length] != '\0');
    }
    assert_string_equal(found, "");
    lua_close(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(every_search_gives_what_lua_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

-- Stance in a game that has a Lua of its own, and in one that binds to Stance's by hand.
local t = require "tests.harness"
local support = require "tests.package.support"

-- pkg-config's name for each, and what it says of itself.
local OTHERS = { { "luajit", "LuaJIT" }, { "lua5.1", "Lua 5.1" }, { "lua5.3", "Lua 5.3" } }

local FILES = {
  ["game/main.lua"] = [[
return machine "main" { enter = function() print(_VERSION, twice and twice(21)) end }
]],
  ["main.c"] = [[
#include <stance.h>
#include <stdio.h>

void use_own_lua(void);
void bind_by_hand(stance_host *host);

static void show(void *context, stance_level level, const char *text) {
    (void)context, (void)level;
    puts(text);
}

int main(void) {
    use_own_lua();
    stance_config config = STANCE_CONFIG_INIT;
    config.log = show;
    stance_host *host = stance_create(&config);
    if (!host) return 3;
    bind_by_hand(host);
    stance_load(host, "game");
    stance_spawn(host, "main", NULL, NULL, 0);
    use_own_lua();
    stance_destroy(host);
}
]],
  ["own.c"] = [[
#include <lauxlib.h>
#include <lualib.h>

void use_own_lua(void) {
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    (void)luaL_dostring(lua, "print(jit and 'LuaJIT' or _VERSION)");
    lua_close(lua);
}
]],
  ["tools.c"] = [[
#include <stance_debug.h>

bool plays(void) { return stance_debug_frame(NULL); }
]],
  ["no_own.c"] = "void use_own_lua(void) {}\n",
  ["by_hand.c"] = [[
#include <stance_lua.h>

#include <lauxlib.h>

static int twice(lua_State *lua) {
    lua_pushinteger(lua, 2 * luaL_checkinteger(lua, 1));
    return 1;
}

void bind_by_hand(stance_host *host) {
    lua_pushcfunction(stance_lua(host), twice);
    stance_lua_define(stance_lua(host), "twice");
}
]],
  ["defined.c"] = [[
#include <stance.h>

static stance_status twice(stance_call *call, void *context) {
    (void)context;
    return stance_call_return(call, stance_integer(2 * (int)stance_call_number(call, 0)));
}

void bind_by_hand(stance_host *host) { stance_define(host, "twice", twice, NULL); }
]],
}
local PLAYED = "Lua 5.4\t42\n"

local function project()
  local folder = t.folder()
  for name, text in pairs(FILES) do t.write(folder .. "/" .. name, text) end
  return folder
end

local function play(folder, program, env) return t.execute { program, cwd = folder, env = env } end

local function both_played(version) return version .. "\n" .. PLAYED .. version .. "\n" end

for _, other in ipairs(OTHERS) do
  local package, version = table.unpack(other)
  local function link(folder, libraries, env)
    support.shell(("cc -I%s/src/include main.c own.c defined.c $(pkg-config --cflags %s) %s -lm")
      :format(t.quote(t.root), package, libraries), { cwd = folder, env = env })
  end

  t.test("libstance-private.a plays beside " .. version, function()
    support.make("private-library")
    local folder, private = project(), t.quote(support.build .. "/libstance-private.a")
    link(folder, ("%s $(pkg-config --libs %s)"):format(private, package))
    t.expect(play(folder, "./a.out"), { stdout = both_played(version) })
  end)

  t.test("libstance.a refuses to start on " .. version, function()
    local folder = project()
    link(folder, ("%s $(pkg-config --libs %s $(%s/mk/packages.sh lua-module))"):format(
      t.quote(support.build .. "/libstance.a"), package, t.quote(t.root)))
    local result = t.expect(play(folder, "./a.out"), { status = 3 })
    t.contains(result.stdout, "stance_create: this program has another Lua")
  end)

  -- Which it is depends on whether the system gives that Lua's symbols a version.
  t.test("libstance.so plays or refuses beside " .. version .. ", and never crashes", function()
    local folder, env = project(), select(2, support.install())
    link(folder, ("$(pkg-config --libs stance %s)"):format(package), env)
    local result = play(folder, "./a.out", env)
    if result.status == 0 then return t.equal(result.stdout, both_played(version)) end
    t.contains(t.expect(result, { status = 3 }).stdout, "this program has another Lua")
  end)
end

t.test("as a subproject it has a private Lua, which the game can still bind to by hand", function()
  local folder = project()
  t.write(folder .. "/CMakeLists.txt", ([[
cmake_minimum_required(VERSION 3.16)
project(probe C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JIT REQUIRED luajit)
include_directories(${JIT_INCLUDE_DIRS})
include(FetchContent)
FetchContent_Declare(stance SOURCE_DIR "%s")
FetchContent_MakeAvailable(stance)
add_executable(with_shared main.c own.c by_hand.c tools.c)
target_link_libraries(with_shared stance::debug stance::stance ${JIT_LIBRARIES})
add_executable(with_static main.c own.c by_hand.c)
target_link_libraries(with_static libluajit-5.1.a stance::stance dl)
]]):format(t.root))
  support.shell("cmake -B out -DCMAKE_C_FLAGS='-Wall -Wextra -Werror' && cmake --build out -j2",
    { cwd = folder, env = support.fresh {} })
  t.expect(play(folder, "out/with_shared"), { stdout = both_played("LuaJIT") })
  t.expect(play(folder, "out/with_static"), { stdout = both_played("LuaJIT") })
end)

t.test("an installed stance_lua.h comes with its flags, by pkg-config and by CMake", function()
  local folder, prefix, env = project(), support.install()
  env.CMAKE_PREFIX_PATH = prefix
  t.write(folder .. "/CMakeLists.txt", [[
cmake_minimum_required(VERSION 3.16)
project(probe C)
find_package(stance REQUIRED)
add_executable(probe main.c no_own.c by_hand.c)
target_link_libraries(probe stance::stance)
]])
  support.shell([[
    cc main.c no_own.c by_hand.c $(pkg-config --cflags --libs stance-lua)
    cmake -B out && cmake --build out ]], { cwd = folder, env = env })
  t.expect(play(folder, "./a.out", env), { stdout = PLAYED })
  t.expect(play(folder, "out/probe", env), { stdout = PLAYED })
end)

t.test("stance_lua.h refuses the headers of another Lua", function()
  local folder = t.folder()
  t.write(folder .. "/mixed.c", "#include <lua.h>\n#include <stance_lua.h>\n")
  local line = "cc -fsyntax-only -Isrc/include $(pkg-config --cflags luajit) "
  local result = t.execute { "sh", "-c", line .. t.quote(folder .. "/mixed.c") }
  t.contains(t.expect(result, { status = 1 }).stderr, "needs the headers of Lua 5.4")
end)

t.finish()

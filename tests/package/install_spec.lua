-- make install, make uninstall and make dist.
local t = require "tests.harness"
local support = require "tests.package.support"

local version = support.version

t.test("install stages every file under DESTDIR, and uninstall removes just those", function()
  local stage = t.folder() .. "/a stage"
  local prefix = stage .. "/opt/my games"
  t.write(prefix .. "/lib/libother.so", "")
  support.make("install", "DESTDIR=" .. stage, "PREFIX=/opt/my games", "PLAYERS=" .. t.folder())

  local wanted = {
    "bin/stance",
    "include/stance.h",
    "include/stance_debug.h",
    "include/stance_lua.h",
    "lib/cmake/stance/stance-config-version.cmake",
    "lib/cmake/stance/stance-config.cmake",
    "lib/libother.so",
    "lib/libstance-debug.a",
    "lib/libstance.a",
    "lib/libstance.so",
    "lib/libstance.so." .. version:match("%d+"),
    "lib/libstance.so." .. version,
    "lib/pkgconfig/stance-debug.pc",
    "lib/pkgconfig/stance-lua.pc",
    "lib/pkgconfig/stance.pc",
  }
  for _, name in ipairs(support.files_under("lua_bindings/definitions")) do
    wanted[#wanted + 1] = "share/stance/definitions/" .. name
  end
  t.equal(support.files_under(prefix), wanted)

  local pc = t.read(prefix .. "/lib/pkgconfig/stance.pc")
  t.contains(pc, "libdir=/opt/my games/lib\n")
  t.contains(pc, "Version: " .. version .. "\n")
  t.lacks(pc, stage)

  support.make("uninstall", "DESTDIR=" .. stage, "PREFIX=/opt/my games")
  t.equal(support.files_under(stage), { "opt/my games/lib/libother.so" })
  t.equal(t.exists(prefix .. "/share/stance"), false, "share/stance")
end)

t.test("CMake finds a moved install, and refuses one that is too old", function()
  local prefix = support.install()
  local moved, project = t.folder() .. "/moved", t.folder()
  assert(os.rename(prefix, moved))
  t.write(project .. "/main.c", [[
#include <stance.h>
int main(void) { stance_destroy(stance_create(NULL)); }
]])
  t.write(project .. "/CMakeLists.txt", [[
cmake_minimum_required(VERSION 3.16)
project(probe C)
find_package(stance 0.999 QUIET)
if(stance_FOUND)
  message(FATAL_ERROR "a later version was found")
endif()
find_package(stance REQUIRED)
add_executable(probe main.c)
target_link_libraries(probe stance::static)
]])
  local result = support.shell(
    "cmake -B out && cmake --build out && out/probe && readelf -d out/probe",
    { cwd = project, env = support.fresh { CMAKE_PREFIX_PATH = moved } })
  t.lacks(result.stdout, "libstance.so")
end)

t.test("the archive builds, the library without SDL, and its player needs no checkout", function()
  support.make("dist")
  local home = t.folder()
  t.expect(t.execute { "tar", "-xzf", ("%s/stance-%s.tar.gz"):format(support.build, version),
    cwd = home })
  local source = home .. "/stance-" .. version

  -- pkg-config knows of Lua alone.
  support.shell([[
    lua=$(mk/packages.sh lua-module)
    mkdir ../lua_alone && cp "$(pkg-config --variable=pcfiledir "$lua")/$lua.pc" ../lua_alone
    PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=../lua_alone make -j2 install-library PREFIX="$PWD/../prefix"
    make -j2 install PREFIX="$PWD/../prefix"
    mv scripts ../game && rm -rf "$PWD"
  ]], { cwd = source, env = support.fresh { CFLAGS = "-O0" } })

  local player = home .. "/prefix/bin/stance"
  t.contains(t.expect(t.execute { player, "--version", cwd = home }).stdout, version)
  t.expect(t.execute {
    player, "run", "game", "--headless", "--frames", 30, "--screenshot", "shot.png", cwd = home,
  })
  t.equal(t.read(home .. "/shot.png"):sub(2, 4), "PNG")
end)

t.finish()

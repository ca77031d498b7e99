-- What a game that links the library can count on.
local t = require "tests.harness"
local support = require "tests.package.support"

local static = support.build .. "/libstance.a"
local shared = support.build .. "/libstance.so." .. support.version

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

-- "object: name" for each symbol that `is_wrong`.
local function offenders(symbols, is_wrong)
  local found = {}
  for _, symbol in ipairs(symbols) do
    if is_wrong(symbol) then found[#found + 1] = symbol.object .. ": " .. symbol.name end
  end
  return found
end

t.test("every global symbol of the static library begins with stance_", function()
  local symbols = support.symbols("-g --defined-only", static)
  t.equal(offenders(symbols, function(symbol) return not symbol.name:find("^stance_") end), {})
end)

t.test("libstance-debug.a has no global name but its own, and needs no SDL or Lua", function()
  local debug = support.build .. "/libstance-debug.a"
  local declared = {}
  for name in t.read("src/include/stance_debug.h"):gmatch("stance_debug_[%w_]+") do
    declared[name] = true
  end
  local globals, needs = support.symbols("-g --defined-only", debug), support.symbols("-u", debug)
  t.equal(offenders(globals, function(symbol) return not declared[symbol.name] end), {})
  t.equal(offenders(needs, function(s) return s.name:find("^SDL_") or s.name:find("^lua") end), {})
end)

t.test("the shared library exports what the headers declare, and nothing else", function()
  local headers = t.read("src/include/stance.h") .. t.read("src/include/stance_lua.h")
  local missing = {}
  for name in headers:gmatch("\nSTANCE_API [^(]-(stance_[%w_]+)%(") do missing[name] = true end
  local extra = offenders(support.symbols("-D --defined-only", shared), function(symbol)
    local declared = missing[symbol.name]
    missing[symbol.name] = nil
    return not declared
  end)
  t.equal(extra, {}, "exported but not declared")
  t.equal(missing, {}, "declared but not exported")
end)

t.test("the shared library has a versioned name, and needs only Lua and the C library", function()
  local dynamic = support.shell("readelf -d " .. t.quote(shared)).stdout
  t.contains(dynamic, "[libstance.so." .. support.version:match("%d+") .. "]")
  t.matches(dynamic, "%(NEEDED%)[^\n]*%[liblua")
  for name in dynamic:gmatch("%(NEEDED%).-%[(.-)%]") do
    t.truthy(name:find("^liblua") or name:find("^lib[cm]%.so") or name:find("^ld%-"), name)
  end
end)

t.test("the library has no mutable globals or statics", function()
  local object, found = nil, {}
  for _, line in ipairs(support.shell("size -A " .. t.quote(static)).lines) do
    object = line:match("^(%S+%.o) ") or object
    local section, size = line:match("^%.t?([%w.]+)%s+(%d+)")
    local writable = section and (section:find("^bss") or section:find("^data"))
    if writable and not section:find("^data%.rel%.ro") and size ~= "0" then
      found[#found + 1] = object .. ": " .. section
    end
  end
  t.truthy(object, "any object")
  t.equal(found, {})
end)

t.test("the library never prints, exits, takes a signal or keeps state in the C library", function()
  local barred = set_of [[
    stdout stderr printf __printf_chk vprintf puts putchar perror
    exit _exit _Exit quick_exit abort __assert_fail signal sigaction __sysv_signal raise
    setlocale rand srand strtok localtime gmtime getenv system ]]
  t.equal(offenders(support.symbols("-u", static), function(s) return barred[s.name] end), {})
end)

t.test("only the allocator asks the C library for memory", function()
  local allocates = set_of "malloc calloc realloc strdup strndup luaL_newstate"
  t.equal(offenders(support.symbols("-u", static), function(symbol)
    return allocates[symbol.name] and symbol.object ~= "allocator.o"
  end), {})
end)

t.test("only the platform includes more than ISO C and Lua, and the core not even Lua", function()
  local iso = set_of [[
    assert ctype errno fenv float inttypes limits locale math setjmp signal stdalign stdarg
    stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string time ]]
  local lua = set_of "lua lauxlib lualib"
  local files = support.shell("find src/base src/core src/host lua_bindings -name '*.[ch]'").lines
  local found = {}
  for _, file in ipairs(files) do
    local text = t.read(file)
    for header in text:gmatch("#%s*include%s*<(.-)%.h>") do
      local allowed = iso[header] or (lua[header] and not file:find("^src/core/"))
      if not allowed then found[#found + 1] = file .. ": " .. header .. ".h" end
    end
    for macro in text:gmatch("#%s*define%s+(_[%u_]+_SOURCE)") do
      found[#found + 1] = file .. ": " .. macro
    end
  end
  t.equal(found, {})
end)

local PROGRAM = [[
#include <stance.h>
#include <stance_debug.h>
#include <stance_lua.h>

typedef struct Enemy {
    float x;
} Enemy;
static const stance_member BODY[] = {STANCE_MEMBER(Enemy, x, STANCE_C_FLOAT | STANCE_READ_ONLY)};

int main(void) {
    stance_config config = STANCE_CONFIG_INIT;
    stance_host *host = stance_create(&config);
    bool sound = stance_lua(host) && strcmp(stance_version(), STANCE_VERSION) == 0;
    stance_debug_config tools = STANCE_DEBUG_CONFIG_INIT;
    sound = sound && tools.size && stance_bind(host, "body", BODY, 1) == STANCE_OK;
    stance_destroy(host);
    return sound ? 0 : 1;
}
]]

for _, compiler in ipairs {
  "gcc -x c -std=c99", "clang -x c -std=c99", "g++ -x c++ -std=c++11", "clang++ -x c++ -std=c++11",
} do
  t.test("the headers and libstance.a serve " .. compiler .. ", without Lua's headers", function()
    local folder = t.folder()
    t.write(folder .. "/program", PROGRAM)
    support.shell(([[
      %s -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -Isrc/include "$OUT/program" \
        -x none %s $(pkg-config --libs $(mk/packages.sh lua-module)) -lm -o "$OUT/a.out"
      "$OUT/a.out" ]]):format(compiler, t.quote(static)), { env = { OUT = folder } })
  end)
end

t.finish()

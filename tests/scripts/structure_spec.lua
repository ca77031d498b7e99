-- The rules of docs/architecture.md that the compiler's include paths cannot hold.
local t = require "tests.harness"

local MAX_MODULES = 17
local ROOTS = { "src/base", "src/platform", "src/include", "src/core", "lua_bindings", "src/host",
                "src/devtools", "src/player" }

local files = t.execute { "find", "src", "lua_bindings", "-name", "*.[ch]" }.lines
table.sort(files)
local texts = {}
for _, path in ipairs(files) do texts[path] = t.read(path) end

local function folder_of(path) return path:match("(.*)/") end

local function sorted_keys(set)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

-- `places` has a set for each name.
local function repeated(places)
  local found = {}
  for _, name in ipairs(sorted_keys(places)) do
    local list = sorted_keys(places[name])
    if #list > 1 then found[#found + 1] = name .. ": " .. table.concat(list, ", ") end
  end
  return found
end

local function add(sets, name, member)
  sets[name] = sets[name] or {}
  sets[name][member] = true
end

t.test("outside the core, no two folders include each other", function()
  local uses, count = {}, 0
  for _, path in ipairs(files) do
    for name in texts[path]:gmatch('#include "([^"]+)"') do
      for _, root in ipairs(ROOTS) do
        local header = root .. "/" .. name
        if texts[header] then add(uses, folder_of(path), folder_of(header)) count = count + 1 end
      end
    end
  end
  local cycles = {}
  for _, folder in ipairs(sorted_keys(uses)) do
    for _, other in ipairs(sorted_keys(uses[folder])) do
      if folder < other and (uses[other] or {})[folder] and not folder:find("^src/core") then
        cycles[#cycles + 1] = folder .. " and " .. other
      end
    end
  end
  t.truthy(count > #files)
  t.equal(cycles, {})
end)

t.test("no two modules share a name, and no folder has too many", function()
  local folders, modules, crowded = {}, {}, {}
  for _, path in ipairs(files) do
    local name = path:match("([^/]+)%.[ch]$")
    add(folders, name, folder_of(path))
    add(modules, folder_of(path), name)
  end
  for _, folder in ipairs(sorted_keys(modules)) do
    if #sorted_keys(modules[folder]) > MAX_MODULES then crowded[#crowded + 1] = folder end
  end
  t.equal({ repeated(folders), crowded }, { {}, {} })
end)

t.test("no two types share a name", function()
  local places = {}
  for _, path in ipairs(files) do
    -- Each system has its own version of the platform's types.
    local place = path:gsub("^src/platform/.*", "src/platform")
    for _, kind in ipairs { "struct", "enum", "union" } do
      for name in texts[path]:gmatch(kind .. " ([%w_]+) {") do add(places, name, place) end
    end
  end
  t.truthy(places.stance_config)
  t.equal(repeated(places), {})
end)

t.finish()

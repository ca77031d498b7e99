-- What editors and linters are told is what the player has, no more and no less.
local t = require "tests.harness"

local function output(line) return t.expect(t.execute { "sh", "-c", line }).stdout end

local function sorted(set)
  local names = {}
  for name in pairs(set) do names[#names + 1] = name end
  table.sort(names)
  return names
end

local function set_of(list)
  local set = {}
  for _, name in ipairs(list) do set[name] = true end
  return set
end

local function without(set, others)
  local rest = {}
  for name in pairs(set) do rest[name] = not others[name] or nil end
  return rest
end

local function same(told, real, what)
  t.truthy(next(real), what)
  t.equal(sorted(without(real, told)), {}, "missing from " .. what)
  t.equal(sorted(without(told, real)), {}, "not in the player, but in " .. what)
end

local function definitions_text() return output("cat lua_bindings/definitions/*.lua") end

local function definitions()
  local globals = {}
  assert(load(definitions_text(), "=definitions", "t", globals))()
  return globals
end

-- A script cannot list its globals, so it tries every word that the C code has in quotes, and
-- Lua's own. Returns what `probe(name, value)`, given as code, prints for those that are there.
local function ask_player(file, probe)
  local words = output([[grep -rhoE '"[A-Za-z_][A-Za-z_0-9]*"' --include='*.c' src lua_bindings]])
  local candidates = set_of(t.lines(words))
  for name in pairs(_G) do candidates['"' .. name .. '"'] = true end
  local code = ([[function()
    for _, name in ipairs { %s } do
      local found, value = pcall(function() return _G[name] end)
      if found then %s end
    end
  end]]):format(table.concat(sorted(candidates), ","), probe)
  local game = t.game { ["main.lua"] = ("return machine 'main' { enter = %s }"):format(code) }
  game:write("a_test.lua", ("test('probe', %s)"):format(code))
  local result = file == "test" and t.stance("test", game.path) or game:run("--frames", 0)
  local names = {}
  for name in t.expect(result).stdout:gmatch("has\t(%S+)") do names[name] = true end
  return names
end

local function globals_in(file) return ask_player(file, "print('has', name)") end

t.test("the definitions have every global of a game and of a test", function()
  same(definitions(), without(globals_in("test"), _G), "the definitions")
end)

t.test("they have every function of every table, such as gfx", function()
  local told = {}
  for global, value in pairs(definitions()) do
    for name in pairs(type(value) == "table" and value or {}) do
      told[global .. "." .. name] = true
    end
  end
  local real = ask_player("game", [[for field in pairs(type(value) == "table" and value or {}) do
    print('has', name .. "." .. field) end]])
  for name in pairs(real) do real[name] = not _G[name:match("^[^.]+")] or nil end
  same(told, real, "the definitions")
end)

t.test("they have the fields of states, histories, rules, beats and conf.lua", function()
  local text = definitions_text()
  local function fields_of(class)
    local heading, body = t.matches(text, "@class %(exact%) stance%." .. class .. "(.-)\n(.-\n)\n")
    local fields = heading:find(":") and fields_of(heading:match("%w+$")) or {}
    for name in body:gmatch("@field ([%w_]+)") do fields[name] = true end
    return fields
  end
  text = text:gsub("%-%-%-@meta", "\n") .. "\n"

  -- The error for a field that is like no other lists them all.
  local errors = t.stance("check", t.game {
    ["conf.lua"] = "return { zzzz = 1 }",
    ["main.lua"] = [[return machine "main" { zzzz = 1, state "a" { zzzz = 1 },
      history "h" { zzzz = 1 }, on("x", { zzzz = 1 }), sequence { zzzz = 1, wait(1) } }]],
  }.path).stderr
  for class, noun in pairs {
    MachineBody = "a machine", StateBody = "a state", HistoryBody = "a history",
    RuleTable = "a rule", Beats = "a sequence", Conf = "conf.lua's table",
  } do
    local real = {}
    for name in t.matches(errors, " in " .. noun .. "; it takes ([^\n]*)"):gmatch("[%w_]+") do
      real[name] = true
    end
    if class == "StateBody" then real.data = nil end -- it has an error of its own
    same(fields_of(class), real, "stance." .. class)
  end
end)

local function names_in(...)
  local names = {}
  for _, list in ipairs { ... } do
    for key, value in pairs(list) do names[type(key) == "string" and key or value] = true end
  end
  return names
end

t.test("both .luacheckrc files allow just the globals that are there", function()
  local of_games, of_tests = globals_in("game"), globals_in("test")
  local function check(path, settings_of)
    local file = { files = {}, stds = {}, ipairs = ipairs }
    assert(loadfile(path, "t", file))()
    local own, sandbox = settings_of(file)
    same(names_in(own.globals, own.read_globals), without(of_games, _G), path)
    same(names_in(file.files["**/*_test.lua"].read_globals), without(of_tests, of_games), path)
    same(names_in(sandbox.not_globals), without(_G, of_games), path .. "'s not_globals")
  end
  check(".luacheckrc", function(file) return file.stds.stance, file.files.scripts end)
  check("src/player/template/.luacheckrc", function(file) return file, file end)
end)

t.finish()

-- extends, and callbacks in plain lists.
local t = require "tests.harness"

local SAY = "local function say(text) return function() print(text) end end "

-- Plays a game whose main is `variant`, in which `base` is what base.lua returns.
local function game_of(base, variant)
  return t.game {
    ["base.lua"] = SAY .. "return " .. base,
    ["main.lua"] = SAY .. 'local base = require "base" return ' .. variant,
  }
end

local function prints(base, variant, lines)
  t.expect(game_of(base, variant):run("--frames", 5, "--dt", 1), { stdout = lines, stderr = "" })
end

local function errors_of(files)
  return t.lines(t.expect(t.stance("check", t.game(files).path), { status = 1 }).stderr)
end

t.test("a field or a callback takes the base's place, and the base is untouched", function()
  prints([[machine "base" { initial = "b", enter = say "base", exit = say "bye",
      state "a" { enter = say "a" }, state "b" { enter = say "b" } }]],
    [[machine "main" { extends = base, initial = "a",
      enter = function(self) spawn("base") despawn(self) end }]],
    { "a", "base", "b", "bye" })
end)

t.test("children merge by name, at any depth, and others go after the base's", function()
  prints([[machine "base" { state "a" { enter = say "a", state "x" { enter = say "x",
      exit = say "left x", after(1, "y") }, state "y" { after(1, "new") } }, state "new" {} }]],
    [[machine "main" { extends = base,
      state "first" { enter = say "not first" },
      state "a" { state "z" { enter = say "not z" }, state "x" { enter = say "x2" } },
      state "new" { enter = say "new" } }]],
    { "a", "x2", "left x", "new" })
end)

t.test("a child that is fresh, or extends something itself, replaces the base's", function()
  prints([[machine "base" { parallel = true,
      state "a" { enter = say "old a", after(1, say "old timer") },
      state "b" { enter = say "old b", after(1, say "old timer") } }]],
    [[machine "main" { extends = base,
      state "b" { extends = state "other" { enter = say "b" } },
      state "a" { fresh = true, after(1, say "a") } }]],
    { "b", "a" })
end)

t.test("histories merge too", function()
  prints([[machine "base" { after(1, "h"), state "a" {}, state "b" { history "h" { default = "x" },
      state "x" { enter = say "x" }, state "y" { enter = say "y" } } }]],
    [[machine "main" { extends = base, state "b" { history "h" { default = "y" } } }]], { "y" })
end)

local SENDS = [[enter = function(self) raise("x") end, state "a" {}, state "b" {}, state "c" {},]]

local function takes(base_rules, variant_rules, lines)
  local function action(rules) return (rules:gsub("#(%w+)", 'action = say "%1"')) end
  prints('machine "base" {' .. SENDS .. action(base_rules) .. "}",
    'machine "main" { extends = base, ' .. action(variant_rules) .. "}", lines)
end

t.test("a rule of the same kind, events and destination takes the base's place", function()
  takes([[on("x", { to = "b", #first }), on("x", { to = "c", #second })]],
    [[on("x", { to = "c", #variant })]], { "first" })
  takes([[on({ "x", "y" }, { to = { "b" }, #base }), on("x", { to = "c", #second })]],
    [[on({ "y", "x" }, { to = "b", guard = function() end })]], { "second" })
  takes([[after(1, { to = "b", #base })]], [[after(2, { to = "b", #variant })]], { "variant" })
  takes([[on("x", { push = "b" }), after(1, { pop = true, #base })]],
    [[after(2, { pop = true, #variant })]], { "variant" })
end)

t.test("several alike pair up in order", function()
  takes([[after(1, { to = "b", #one }), after(2, { to = "b", #two })]],
    [[after(3, { to = "b", #three })]], { "two", "three" })
end)

t.test("any other rule goes before the base's, and replaces nothing", function()
  takes([[on("x", { to = "b", #base })]], [[on("x", { to = "c", #variant })]], { "variant" })
  takes([[after(1, { to = "b", #base })]], [[after(2, { push = "b", #push })]], { "base", "push" })
  takes([[after(1, { #base })]], [[after(1, { #variant })]], { "variant", "base" })
  takes([[listen("x", say "base")]], [[listen("x", say "variant")]], { "variant", "base" })
end)

t.test("a sequence leaves out all of the base's, in that state only", function()
  prints([[machine "base" { sequence { say "one" }, sequence { say "two" },
      state "a" { sequence { wait(1), say "inner" } } }]],
    [[machine "main" { extends = base, { sequence { say "own" } } }]], { "own", "inner" })
end)

t.test("data merges key by key, and a list or an object is one value", function()
  prints([[(function() local shared = { a = 1, b = 2 } return machine "base" { data = {
      hp = 1, stats = shared, twin = shared, loot = { "gem", "key" }, none = { "x" },
      at = setmetatable({ x = 1, y = 2 }, {}) } } end)()]],
    [[machine "main" { extends = base,
      data = { stats = { b = 3 }, loot = { "axe" }, none = {}, at = { x = 5 }, new = false },
      enter = function(self)
        print(self.hp, self.stats.a, self.stats.b, self.twin.b, #self.loot, #self.none, self.at.y)
        print(self.new, spawn("base").stats.b)
      end }]],
    { "1\t1\t3\t2\t1\t0\tnil", "false\t2" })
end)

t.test("a variant may be extended, and a base need not be in the game", function()
  local game = t.game(SAY .. [[
    local a = machine "a" { state "s" { enter = say "a", after(1, "t") } }
    local b = machine "b" { extends = a, state "t" { enter = say "b" } }
    return machine "main" { extends = b, state "s" { exit = say "main" } }]])
  t.expect(game:run("--frames", 1, "--dt", 1), { stdout = { "a", "main", "b" }, stderr = "" })
end)

t.test("a base may lead to a state that only its variant has", function()
  prints([[state "base" { state "a" { after(1, "b") } }]],
    [[machine "main" { extends = base, state "b" { enter = say "b" } }]], { "b" })
end)

t.test("one base may serve a state and its child", function()
  prints([[state "base" { enter = say "in" }]],
    [[machine "main" { extends = base, state "a" { extends = base } }]], { "in", "in" })
end)

t.test("an error in a shared part names the machine and the line that uses it", function()
  t.equal(errors_of {
    ["parts.lua"] = [[return { base = state "b" {
      on("x", "gone") },
      list = { after(-1, print) } }]],
    ["main.lua"] = [[local parts = require "parts"
      return machine "main" {
        state "a" {
          extends = parts.base },
        state "b" { enter = print,
          on("y", "a"),
          parts.list } }]],
  }, {
    "parts.lua:2: machine 'main' has no state 'gone' (in machine 'main', which uses this at "
      .. "main.lua:4)",
    "parts.lua:3: after(seconds, rule) wants a finite time of 0 seconds or more, not -1 "
      .. "(in machine 'main', which uses this at main.lua:7)",
  })
end)

t.test("what cannot be extended is refused", function()
  for body, words in pairs {
    ['extends = "grunt"'] = "'extends' must be a machine or a state, not the string",
    ['extends = on("x", print)'] = "'extends' must be a machine or a state, not on(",
    ['extends = state "bare"'] = "has no body",
    ['state "a" { extends = machine "m" { data = {} } }'] = "only a machine has 'data'",
    ['extends = state "b" { state "a" {} }, state "a" {}, state "a" {}'] = "two children named",
    ['state "a" (loop)'] = "does it extend itself?",
  } do
    t.contains(errors_of {
      ["main.lua"] = 'local loop = {} loop.extends = state "l" (loop) return machine "main" {'
        .. body .. "}",
    }[1], words)
  end
end)

t.test("a rule or a state's fields may come from a data file", function()
  local game = t.game {
    ["plan.json"] = '{ "rule": { "to": "b" }, "fields": { "tags": ["calm"] } }',
    ["main.lua"] = [[local plan = read_data("plan.json")
      return machine "main" { after(1, plan.rule), state "a" {}, state "b" (plan.fields),
        after(2, function(self) print(has_tag(self, "calm")) end) }]],
  }
  t.expect(game:run("--frames", 2, "--dt", 1), { stdout = { "true" }, stderr = "" })
end)

---- Plain lists

t.test("a list's callbacks run before the state's own, and on the way out after them", function()
  local game = t.game([[
    local function part(name, inner)
      local list = { inner }
      for _, kind in ipairs { "enter", "execute", "suspend", "resume", "exit" } do
        list[kind] = function(self, value)
          self.log[kind] = (self.log[kind] or "") .. name .. (value or "")
        end
      end
      return list
    end
    return machine "main" { data = { log = {} },
      after(0.5, { push = "over" }), after(1, "over"),
      state "s" (part("c", part("b", part("a")))),
      state "over" { after(0.25, function() pop("!") end) },
      after(1, function(self)
        for kind, order in pairs(self.log) do print(kind, order) end
      end) }]])
  t.expect(game:run("--frames", 1, "--dt", 1), { stdout = {
    "enter\tabc", "execute\ta0.5b0.5c0.5a0.25b0.25c0.25", "exit\tcba", "resume\ta!b!c!",
    "suspend\tcba",
  } })
end)

t.test("a variant's callback replaces the base's own, and not those of its lists", function()
  prints([[machine "base" { { enter = say "base's list" }, enter = say "base" }]],
    [[machine "main" { extends = base, enter = say "own", { enter = say "own list" } }]],
    { "base's list", "own list", "own" })
end)

t.test("a state may have any number of lists with callbacks", function()
  local game = t.game([[local lists = {}
    for i = 1, 1000 do
      lists[i] = { enter = function(self) assert(self.last == i - 1) self.last = i end }
    end
    return machine "main" { data = { last = 0 }, lists, enter = function(s) print(s.last) end }]])
  t.expect(game:run("--frames", 0), { stdout = { "1000" }, stderr = "" })
end)

t.finish()

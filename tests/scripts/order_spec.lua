-- The fine points of docs/order.md and docs/reference.md that no example on those pages shows.
local t = require "tests.harness"
local manual = require "tests.harness.manual"

local HELPERS = [[
  local function say(text) return function() print(text) end end
  local function loud(name)
    return function(body)
      body.enter, body.exit = say("+" .. name), say("-" .. name)
      return state(name)(body)
    end
  end
  local function soon(event) return after(1, function() raise(event) end) end
]]

-- Plays machines, given as their bodies by name, or as the body of main alone.
local function play(machines)
  local files = {}
  for name, body in pairs(type(machines) == "string" and { main = machines } or machines) do
    files[name .. ".lua"] = ("%s return machine %q { %s }"):format(HELPERS, name, body)
  end
  return manual.play(t.game(files))
end

local function rule(name, machines, printed)
  t.test(name, function()
    t.equal(table.concat(t.expect(play(machines), { stderr = "" }).lines, " "), printed)
  end)
end

---- Steps

rule("a guard is asked before a listener runs", [[
  data = { hp = 1 }, soon "hit",
  listen("hit", function(self) self.hp = 0 end),
  on("hit", { guard = function(self) return self.hp == 1 end, action = say "before" }),
]], "before")

rule("a parallel state's rule into a region leaves that region active", [[
  parallel = true, soon "x", on("x", "b"),
  loud "one" { loud "a" {}, loud "b" {} }, loud "two" {},
]], "+one +a +two -a +b")

rule("a parallel state's rule to a region enters that region alone again", [[
  parallel = true, soon "x", on("x", "one"), loud "one" {}, loud "two" {},
]], "+one +two -one +one")

rule("a rule that crosses regions starts them all again", [[
  parallel = true, soon "x",
  loud "one" { state "a" { on("x", "c") } }, loud "two" { state "b" {}, loud "c" {} },
]], "+one +two -two -one +one +two +c")

rule("a pushing when is armed again when its state is entered afresh", [[
  after(5, "outer"),
  state "outer" {
    when(true, { push = "cover" }), state "base" {}, loud "cover" { after(1, { pop = true }) },
  },
]], "+cover -cover +cover -cover")

rule("initial and default may be lists", [[
  initial = { "b", "d" }, after(1, "away"),
  state "away" { after(1, "back") },
  state "first" {
    parallel = true,
    state "one" { state "a" {}, loud "b" {} }, state "two" { state "c" {}, loud "d" {} },
  },
  state "second" {
    parallel = true, history "back" { default = { "f", "h" } },
    state "one" { state "e" {}, loud "f" {} }, state "two" { state "g" {}, loud "h" {} },
  },
]], "+b +d -d -b +f +h")

---- Sequences and done

rule("a sequence runs until it waits before a when is asked", [[
  state "a" {
    sequence { function(self) self.go = true end, say "beat", wait(1), say "late" },
    when(function(self) return self.go end, "b"),
  },
  loud "b" {},
]], "beat +b")

rule("a go comes before the next beat", [[
  state "a" { sequence { function() go("b") end, say "beat" } }, loud "b" {},
]], "+b")

rule("a sequence's done reaches a rule that names it, and no wildcard", [[
  listen("*", say "any"), listen("done.*", say "below"), on("done.a", say "named"),
  state "a" { sequence { wait(1) } },
]], "named")

rule("a final child's done reaches a wildcard", [[
  on("done.*", say "below"), state "a" { state "over" { final = true } },
]], "below")

rule("a done missed while suspended is heard on resume", [[
  state "a" { sequence { wait(1), function() push("cover") end }, done("b") },
  loud "cover" { after(1, { pop = true }) }, loud "b" {},
]], "+cover -cover +b")

rule("a list with a guard alone is an if, and times = 0 skips it", [[
  sequence {
    { say "no", guard = function() return false end }, { say "never", times = 0 },
    { say "once", guard = function() return true end },
  },
]], "once")

---- Time

rule("the function of an every is asked again after its step", [[
  data = { gap = 1 },
  every(function(self) return self.gap end, function(self)
    self.gap = self.gap * 2
    print(now())
  end),
]], "1.0 3.0 7.0")

rule("an after whose guard was false does not try again", [[
  after(1, { guard = function() return now() > 1 end, action = say "late" }), after(2, say "end"),
]], "end")

t.test("waits under a microsecond are links in a chain", function()
  t.expect(play 'state "a" { after(0.9e-6, "a") }', { status = 1, stderr = "steps" })
  t.expect(play 'after(0.01, "b"), state "a" { after(1.1e-6, "a") }, state "b" {}', { stderr = "" })
end)

t.test("a list may run a million laps without waiting, and no more", function()
  t.expect(play 'sequence { { times = 1000000 }, say "through" }', { stdout = { "through" } })
  t.expect(play "sequence { { times = 1000001 } }", { status = 1, stderr = "without waiting" })
end)

t.test("a loop through exit, spawn and despawn ends", function()
  local result = play {
    main = "enter = function() despawn(spawn 'ghost') end",
    ghost = "exit = function() despawn(spawn 'ghost') end",
  }
  t.expect(result, { status = 1, stderr = "a loop" })
end)

rule("a time that a function gives is zero below zero, and never comes if it is huge", [[
  after(function() return -5 end, say "at once"), after(function() return math.huge end, say "no"),
  sequence {
    wait(function() return -1 end), say "beat", wait(function() return math.huge end), say "no",
  },
]], "at once beat")

t.test("a time that is NaN is an error", function()
  t.expect(play "after(function() return 0 / 0 end, print)", { status = 1, stderr = "no number" })
end)

---- Several moves at once

-- Two regions, whose first states make these calls on one event.
local function two_regions(left, right)
  return ([[
    soon "e",
    state "both" {
      parallel = true,
      state "left" { state "a" { on("e", function() %s end) }, loud "a2" {}, loud "a3" {} },
      state "right" { state "b" { on("e", function() %s end) }, loud "b2" {} },
    },
    loud "out" {}, loud "over" {},
  ]]):format(left, right)
end

rule("moves in different regions are all taken, in the order made",
  two_regions('go "a2"', 'go "b2"'), "+a2 +b2")
rule("within one region the last move wins", two_regions('go "a2" go "a3"', 'go "b2"'), "+a3 +b2")
rule("a move is dropped once an earlier one has exited its state",
  two_regions('go "out"', 'go "b2"'), "+out")
rule("or suspended it", two_regions('push "over"', 'go "b2"'), "+over")

---- Scenes

rule("an arrow ends with its archer's scene in another region, unless it is spawned beside him", {
  main = [[enter = function() spawn("archer") end]],
  archer = [[
    parallel = true, after(2, function(self) despawn(self) end),
    state "aura" { scene = true },
    state "bow" { after(1, function(self)
      spawn("arrow", { name = "owned" })
      spawn("arrow", { name = "free" }, self)
    end) },
  ]],
  arrow = "exit = function(self) print(self.name) end",
}, "owned")

rule("beside overrides the spawner's own scene", {
  main = [[state "level" { scene = true, enter = function() spawn("boss") end, after(2, "end") },
           loud "end" {}]],
  boss = [[
    state "phase" {
      scene = true, after(1, "rest"),
      enter = function(self)
        spawn("thing", { name = "minion" })
        spawn("thing", { name = "coin" }, self)
      end,
    },
    state "rest" {},
  ]],
  thing = "exit = function(self) print(self.name, now()) end",
}, "minion\t1.0 +end coin\t2.0")

rule("what is spawned into a scene that is over never enters", {
  main = [[state "level" { scene = true, enter = function() spawn("orc") end, after(1, "end") },
           state "end" { after(1, function() print(#entities()) end) }]],
  orc = 'exit = function() print("drops") spawn("coin") end',
  coin = 'loud "shining" {}',
}, "drops 1")

rule("a queued broadcast waits for an entity that froze meanwhile, and a later one passes by", {
  main = [[
    state "level" {
      scene = true, enter = function() spawn("orc") end,
      after(1, { push = "paused" }),
      suspend = function() broadcast("early") end,
    },
    loud "paused" { after(1, function() broadcast("late") end), after(2, { pop = true }) },
  ]],
  orc = 'on("*", function(_, _, event) print(event) end)',
}, "+paused -paused early")

rule("a scene draws, then what it owns by z, then its children, then what covers it", {
  main = [[
    state "level" {
      scene = true, draw = say "level", draw_after = say "after", after(1, { push = "menu" }),
      enter = function()
        spawn("thing", { name = "front", z = 1 })
        spawn("thing", { name = "middle" })
        spawn("thing", { name = "back", z = -1 })
      end,
      state "child" { draw = say "child" },
    },
    state "menu" { overlay = true, draw = say "menu" },
  ]],
  thing = "draw = function(self) print(self.name) end",
}, "level back middle front child after menu")

t.finish()

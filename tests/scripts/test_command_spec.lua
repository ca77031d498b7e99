-- stance test: a designer's own tests.
local t = require "tests.harness"

local CONF = [[return { input = { jump = { "space" } } }]]
local DOOR = [[
return machine "door" {
  data = { key = false },
  state "shut" {
    on("use", { guard = function(self) return self.key end, to = "open" }),
    on("input.jump", "open"),
    on("kick", function() error("splinters") end),
    on("jam", { push = "jammed" }),
  },
  state "open" { after(3, "shut"), on("input.jump.released", "shut") },
  state "jammed" {},
}]]

local function run(tests, more)
  local files = { ["conf.lua"] = CONF, ["door.lua"] = DOOR, ["door_test.lua"] = tests }
  for name, text in pairs(more or {}) do files[name] = text end
  return t.stance("test", t.game(files).path)
end

local function summary(result) return result.lines[#result.lines] end

local function passes(count, tests, more)
  local result = t.expect(run(tests, more), { stderr = "" })
  t.equal(summary(result), count .. " passed, 0 failed")
  return result
end

-- The tests fail with this on standard error, and one that follows them still passes.
local function fails(tests, stderr, more)
  local result = run(tests .. '\ntest("last", function() expect(spawn "door", "shut") end)', more)
  t.expect(result, { status = 1, stderr = stderr })
  t.matches(summary(result), "^1 passed, [1-9] failed$")
  return result
end

t.test("the report has each test, the states that none entered, and the count", function()
  local result = run([[
    test("shut", function() expect(spawn "door", "shut") end)
    test("open", function() expect(spawn "door", "open") end)]],
    { ["more/a_test.lua"] = [[test("empty", function() end)]] })
  t.expect(result, { status = 1, stdout = {
    "ok    door_test.lua: shut", "FAIL  door_test.lua: open", "ok    more/a_test.lua: empty", "",
    "States that no test entered:", "  door.lua:9: door.open", "  door.lua:10: door.jammed", "",
    "2 passed, 1 failed",
  } })
end)

t.test("states count as entered across tests", function()
  local result = passes(2, [[
    test("a", function() send(spawn "door", "jam") end)
    test("b", function() send(spawn("door", { key = true }), "use") end)]])
  t.contains(result.stdout, "The tests entered every state.")
end)

t.test("spawn, send, broadcast and despawn finish at once, from a module too", function()
  passes(1, [[
    local helpers = require "helpers"
    test("at once", function()
      local door = helpers.make()
      expect(door, "shut")
      send(door, "use")
      expect(door, "open")
      helpers.wait_out()
      broadcast("use")
      expect(door, "open")
      despawn(spawn "ghost")
      assert(world.exited and #entities() == 1)
    end)]], {
    ["ghost.lua"] = [[return machine "ghost" { exit = function() world.exited = true end }]],
    ["helpers.lua"] = [[local spawn = spawn
      return { make = function() return spawn("door", { key = true }) end,
               wait_out = function() advance(3) end }]],
  })
end)

t.test("in the game's own callbacks a send still waits for the step to end", function()
  passes(1, [[test("order", function() assert(spawn("echo").log == "ab") end)]], {
    ["echo.lua"] = [[return machine "echo" {
      enter = function(self) send(self, "x") self.log = "a" end,
      on("x", function(self) self.log = self.log .. "b" end) }]],
  })
end)

t.test("advance plays exact time, in frames of 1/60 s", function()
  passes(2, [[
    test("exact", function()
      local door = spawn("door", { key = true })
      send(door, "use")
      advance(2.999) expect(door, "open")
      advance(0.001) expect(door, "shut")
      assert(now() == 3)
    end)
    test("frames", function()
      local clock = spawn "clock"
      advance(1.01) assert(clock.frames == 61)
      clock.stop = true
      advance(0) expect(clock, "stopped")
    end)]], {
    ["clock.lua"] = [[return machine "clock" { data = { frames = 0 },
      execute = function(self) self.frames = self.frames + 1 end,
      state "running" { when(function(self) return self.stop end, "stopped") },
      state "stopped" {} }]],
  })
end)

t.test("press and release take an action or a key", function()
  passes(1, [[test("input", function()
    local door = spawn "door"
    for _, name in ipairs { "jump", "space" } do
      press(name) expect(door, "open") assert(input.down("jump"))
      release(name) expect(door, "shut") assert(not input.down("jump"))
    end
  end)]])
  fails([[test("typo", function() press("jmup") end)]], { "door_test.lua:1:", "mean 'jump'?" })
end)

t.test("tap presses and releases, and no time passes", function()
  passes(1, [[test("tap", function()
    local ear = spawn "ear"
    tap("jump")
    assert(ear.heard == "input.jump input.jump.released " and now() == 0)
  end)]], {
    ["ear.lua"] = [[return machine "ear" { data = { heard = "" },
      on("input.*", function(self, _, name) self.heard = self.heard .. name .. " " end) }]],
  })
  fails([[test("typo", function() tap("jmup") end)]], { "door_test.lua:1:", "mean 'jump'?" })
end)

t.test("nothing carries over from one test to the next, or to the user's data", function()
  local result = passes(2, [[
    local counter, runs = require "counter", 0
    print("loading")
    local function check()
      runs = runs + 1
      assert(runs == 1 and counter() == 1 and now() == 0 and #entities() == 0)
      assert(not world.seen and not storage.seen and not input.down("jump"))
      assert(not game.has_save("slot"))
      print(math.random(1 << 40))
      world.seen, storage.seen = true, true
      spawn "door" press("jump") game.save("slot") advance(1)
      assert(game.has_save("slot"))
    end
    test("first", check) test("second", check)]],
    { ["counter.lua"] = "local n = 0 return function() n = n + 1 return n end" })
  t.equal(result.lines[1], "loading")
  t.equal(result.lines[2], result.lines[4])
  t.equal(t.execute({ "ls", "-A", t.data_home() }).stdout, "")
end)

t.test("a slot can be loaded again", function()
  passes(1, [[test("slots", function()
    spawn "door" game.save(1) advance(0)
    press("jump") game.load(1) advance(0)
    expect(entities("door")[1], "shut")
  end)]])
end)

t.test("a failure shows the line, the states expected and found, and the last steps", function()
  local result = fails([[test("locked", function()
    local other, door = spawn "door", spawn "door"
    advance(0.5)
    send(door, "use") send(other, "knock")
    expect(door, "open")
  end)]])
  t.equal(t.lines(result.stderr), {
    "door_test.lua:5: expected door#2 to be in 'open', but it is in 'shut'",
    "  its last steps:",
    "    at 0 s, door#2 on spawning: enter door, enter shut",
    "    at 0.5 s, door#2 on use: no change of state, as a guard is false (door.lua:4)",
  })
end)

t.test("the last steps leave out a sequence's beats, and releases that no rule takes", function()
  local result = fails([[test("busy", function()
    local bell = spawn "bell"
    tap("jump") advance(1)
    expect(bell, "still")
  end)]], nil, {
    ["bell.lua"] = [[return machine "bell" {
      state "ringing" { sequence { function() end, wait(0.1), loop = true } }, state "still" {} }]],
  })
  t.equal({ table.unpack(t.lines(result.stderr), 3) }, {
    "    at 0 s, bell#1 on spawning: enter bell, enter ringing",
    "    at 0 s, bell#1 on input.jump: no change of state, as no rule takes it",
  })
end)

t.test("expect tells of a suspended state, an ended entity and an unknown name", function()
  fails([[
    test("a", function() local d = spawn "door" send(d, "jam") expect(d, "shut") end)
    test("b", function() local d = spawn "door" despawn(d) expect(d, "shut") end)
    test("c", function() expect(spawn "door", "opne") end)
    test("d", function() expect(nil, "open") end)]],
    { "'jammed', with that state suspended", "has ended", "mean 'open'?", "must be an entity" })
end)

t.test("any error fails a test", function()
  fails([[test("a", function() assert(1 == 2, "no sum") end)
    test("b", function() advance(-1) end)
    test("c", function() count = 1 end)
    test("d", function() error({}) end)
    test("e", function() test("inner", print) end)]],
    { "door_test.lua:1: no sum", ":2: advance:", ":3: cannot assign", ":4: ", ":5: test:" })
end)

t.test("a callback that fails fails the test, even under pcall", function()
  local result = fails([[test("kick", function()
    pcall(send, spawn "door", "kick")
    print("went on")
  end)]], { "door.lua:6: splinters", "door_test.lua:2: the test stopped here" })
  t.lacks(result.stdout, "went on")
end)

t.test("a callback cannot move time", function()
  fails([[test("nested", function() spawn("caller", { call = advance }) end)]],
    "caller.lua:1: advance: only a test can call this",
    { ["caller.lua"] = [[return machine "caller" { enter = function(self) self.call(1) end }]] })
end)

t.test("runaway tests are stopped", function()
  fails([[test("spins", function() advance(1) while true do end end)
    test("waits", function() while true do pcall(advance, 1) end end)]],
    { "door_test.lua:1: runaway loop", "door_test.lua:2: runaway test" })
end)

t.test("a test file that does not load is one failure, and the others run", function()
  fails("", { "a_test.lua:1:", "b_test.lua:2: spawn: not allowed", "c_test.lua:1: test:" }, {
    ["a_test.lua"] = "test(",
    ["b_test.lua"] = 'test("x", print)\nspawn "door"',
    ["c_test.lua"] = 'test("no function")',
  })
end)

t.test("a game that does not load fails", function()
  local result = run("", { ["bad.lua"] = "return machine 'bad' { on('x', 'nowhere') }" })
  t.expect(result, { status = 1, stderr = "bad.lua:1:" })
  t.equal(summary(result), "0 passed, 1 failed")
  t.expect(t.stance("test", "nowhere"), { status = 1, stderr = "nowhere" })
end)

t.test("hidden files and those under lib are no tests", function()
  local game = t.game { ["lib/a_test.lua"] = "error()", [".old/a_test.lua"] = "error()" }
  t.expect(t.stance("test", game.path), { stdout = { "0 passed, 0 failed" }, stderr = "no tests" })
end)

t.test("a stand-in may share its name with a word of the tests", function()
  passes(1, [[test("both", function() assert(spawn("mover").at == 7) advance(1) end)]], {
    ["conf.lua"] = [[return { stand_ins = { advance = function() return 7 end } }]],
    ["mover.lua"] = [[return machine "mover" { enter = function(self) self.at = advance() end }]],
  })
end)

t.test("a game's own name wins over window and emitted, even in a test", function()
  passes(1, [[test("own", function() assert(window() == 1 and emitted() == 2) end)]], {
    ["conf.lua"] = [[return { stand_ins = { window = function() return 1 end,
      emitted = function() return 2 end } }]],
  })
end)

t.test("an event that only a listener heard is said to be heard", function()
  local result = fails([[test("heard", function()
    local ear = spawn "ear" send(ear, "x") expect(ear, "b")
  end)]], "on x: no change of state, but a listener heard it (ear.lua:2)", {
    ["ear.lua"] = 'return machine "ear" { state "a" {}, state "b" {},\n listen("x", tostring) }',
  })
  t.lacks(result.stderr, "no rule takes it")
end)

t.test("a filter picks tests by their name or their file's, and must find one", function()
  local game = t.game {
    ["a_test.lua"] = 'test("one", function() end) test("two", error)',
    ["b_test.lua"] = 'test("three", function() end)',
  }
  t.expect(t.stance("test", game.path, "one"),
    { stdout = { "ok    a_test.lua: one", "1 passed, 0 failed" } })
  t.expect(t.stance("test", game.path, "--filter", "b_test"),
    { stdout = { "ok    b_test.lua: three", "1 passed, 0 failed" } })
  t.expect(t.stance("test", game.path, "four"), { status = 1, stderr = "no test has 'four'" })
end)

t.test("emitted gives what was emitted, as it was then", function()
  passes(1, [[test("emits", function()
    local gun = spawn "gun"
    local all, shots = emitted(), emitted("shot")
    assert(#all == 3 and all[2].event == "click" and all[2].payload == nil and #emitted("x") == 0)
    assert(#shots == 2 and shots[1].from == gun)
    assert(shots[1].payload.left == 1 and shots[2].payload.left == 0)
  end)]], {
    ["gun.lua"] = [[return machine "gun" { enter = function()
      local clip = { left = 1 } emit("shot", clip) emit("click") clip.left = 0 emit("shot", clip)
    end }]],
  })
end)

---- window

-- The blow lands after 30 frames, and a dodge lasts while the key is down, for at most 7.5.
local DODGER = { ["hero.lua"] = [[return machine "hero" {
  after(0.5, function(self) self.hurt = not is_in(self, "dodging") end),
  state "standing" { on("input.jump", "dodging") },
  state "dodging" { after(0.125, "standing"), on("input.jump.released", "standing") } }]] }

t.test("window gives the delays of a press for which its function returns true", function()
  local result = passes(1, [[test("dodge", function()
    local hero, tries = spawn "hero", 0
    print("before")
    local function held_for(seconds)
      return table.concat(window(function()
        tries = tries + 1 print("unseen")
        press("jump") advance(seconds) release("jump") advance(0.6 - seconds)
        return not hero.hurt and tries == 1
      end), " ")
    end
    print(held_for(0.3))
    advance(1 / 6)
    print(held_for(3 / 60))
    print(tries, now() < 0.2, hero.hurt)
  end)]], DODGER)
  t.equal({ table.unpack(result.lines, 1, 4) },
    { "before", "23 24 25 26 27 28 29", "17 18 19", "0\ttrue\tnil" })
end)

t.test("a failure in a window says how late the press was", function()
  fails([[test("a", function()
      local hero = spawn "hero"
      window(function() press("jump") advance(1 / 60) expect(hero, "dodging") advance(1) end)
    end)
    test("b", function() window(function() advance(1) end) end)
    test("c", function() window(function() tap("jump") end) end)
    test("d", function() window(function() window(print) end) end)
    test("e", function() pcall(window, error) end)]],
    { "with the press 2 frames late", "must press or tap", "must advance", "inside another",
      "which the test caught" }, DODGER)
end)

t.finish()

-- stance explore. Every run has a limit of frames, so that its result is the same everywhere.
local t = require "tests.harness"
local Process = require "tests.harness.process"

local CONF = [[return { input = { a = "z", b = "x", c = "c" } }]]

local function game_of(main, conf)
  return t.game { ["conf.lua"] = conf or CONF, ["main.lua"] = main }
end

local function explore(game, frames, ...)
  return t.stance { cwd = game.home, "explore", "game", "--frames", frames, ... }
end

local function path_of(game, name) return game.home .. "/findings/" .. name .. ".input" end
local function finding(game, name) return t.read(path_of(game, name)) end
local function has_finding(game, name) return t.exists(path_of(game, name)) end

local function presses(text)
  local names = {}
  for name in text:gmatch("\n[%d.]+ press (%S+)") do names[#names + 1] = name end
  return names
end

local function play(game, name, ...)
  return game:run("--frames", 1200, "--input", "findings/" .. name .. ".input", ...)
end

local COMBINATION = [[return machine "main" {
  state "shut" { on("input.b", "one") },
  state "one" { on("input.a", "two"), on({ "input.b", "input.c" }, "shut") },
  state "two" { on("input.c", "open"), on({ "input.a", "input.b" }, "shut") },
  state "open" { %s },
}]]

t.test("an error is reported once, with only the presses that matter", function()
  local game = game_of(COMBINATION:format [[enter = function() error("boom") end]])
  local result = explore(game, 20000, "--seed", 3)
  t.equal(result.status, 1)
  t.contains(result.stdout, "main.lua:5: boom")
  t.matches(finding(game, "error-1"), "^# An error at ")
  t.equal(presses(finding(game, "error-1")), { "b", "a", "c" })
  t.equal(has_finding(game, "error-2"), false)
  t.expect(play(game, "error-1", "--seed", 3), { status = 1, stderr = "main.lua:5: boom" })
end)

t.test("errors of two lines are two findings", function()
  local game = game_of [[return machine "main" {
    on("input.a", function() assert(false, "first") end),
    on("input.b", function() assert(false, "second") end),
  }]]
  local result = explore(game, 10000)
  t.contains(result.stdout, "first")
  t.contains(result.stdout, "second")
  t.contains(result.stdout, "2 faults")
end)

t.test("an error in draw is found", function()
  local game = game_of(COMBINATION:format [[draw = function(self) gfx.print("", self.x.y) end]])
  t.contains(explore(game, 30000).stdout, "An error in drawing")
  t.expect(play(game, "error-1", "--screenshot", "end.png"), { status = 1, stderr = "main.lua:5:" })
end)

t.test("an error as the game starts needs no press", function()
  local game = game_of [[return machine "main" { enter = function() error("at once") end }]]
  t.equal(explore(game, 1000).status, 1)
  t.equal(presses(finding(game, "error-1")), {})
end)

t.test("waiting out a slow timer counts as progress", function()
  local game = game_of [[return machine "main" {
    state "still" { after(20, function() error("late") end), on("input.*", "still") },
  }]]
  t.contains(explore(game, 100000).stdout, "late")
end)

t.test("when nothing else is new, a counter that follows the input is heeded", function()
  local game = game_of [[return machine "main" {
    data = { presses = 0 },
    on("input.a", function(self) self.presses = self.presses + 1 assert(self.presses < 256) end),
  }]]
  explore(game, 250000)
  t.equal(#presses(finding(game, "error-1")), 256)
end)

t.test("a fact kept in a local is a desync, and the local is named", function()
  local game = game_of [[local coins = 0
    return machine "main" {
      on("input.a", function() coins = coins + 1 end),
      on("input.b", function(self) self.is_rich = coins > 0 end),
    }]]
  local result = explore(game, 30000)
  t.equal(result.status, 1)
  t.contains(finding(game, "desync-1"), "main.lua:1: play has changed the local 'coins'")
  t.contains(result.stdout, "main.is_rich is false in the loaded game, but true")
  t.equal(has_finding(game, "desync-2"), false)
end)

t.test("a local that is only a cache is no fault", function()
  local game = game_of [[local squares = {}
    local function square(n) squares[n] = squares[n] or n * n return squares[n] end
    return machine "main" {
      data = { n = 0 },
      on("input.a", function(self) self.n = (self.n + 1) % 9 self.area = square(self.n) end),
    }]]
  t.equal(explore(game, 30000).status, 0)
end)

t.test("a moment that cannot be saved is a finding", function()
  local game = game_of(COMBINATION:format [[enter = function(s) s.f = function() end end]])
  t.contains(explore(game, 30000).stdout, "The game cannot be saved at")
end)

t.test("the way to a goal plays", function()
  local game = game_of(COMBINATION:format [[enter = function() print("in") end]])
  local result = explore(game, 20000, "--goal", "main.open")
  t.equal(result.status, 0)
  t.contains(result.stdout, "The goal, main.open, was reached.")
  t.expect(play(game, "goal"), { stdout = { "in" } })
end)

t.test("a goal that is not reached fails, and what was never reached is listed", function()
  local game = game_of [[return machine "main" {
    state "here" { on("input.a", "here"),
                   on("magic", "there") },
    state "there" {},
  }]]
  local result = explore(game, 5000, "--goal", "main.there")
  t.equal({ result.status, has_finding(game, "goal") }, { 1, false })
  t.matches(result.stdout, "States never entered:\n  main.lua:4: main.there")
  t.matches(result.stdout, "Rules never taken:\n  main.lua:3: [^\n]*magic[^\n]*\n\n")
end)

local VAULT = [[return machine "main" {
  data = { has_key = true, place = 0 },
  state "walking" {
    on("input.a", function(self) self.place = math.min(self.place + 1, 6) end),
    on("input.b", function(self) self.place = math.max(self.place - 1, 0) end),
    on("input.c", function(self) if self.place == 3 then %s end end),
    when(function(self) return self.has_key and self.place == 6 end, "won"),
  },
  state "won" {},
}]]

t.test("a key that can be thrown away is a suspected soft-lock", function()
  local game = game_of(VAULT:format "self.has_key = false")
  t.equal(explore(game, 400000, "--goal", "main.won").status, 1)
  t.contains(finding(game, "stuck-1"), "main.has_key is false")
  t.contains(finding(game, "stuck-1"), "This is a suspicion")
  t.equal(presses(finding(game, "stuck-1")), { "a", "a", "a", "c" })
  t.equal(has_finding(game, "stuck-2"), false)
end)

t.test("a key that can be picked up again is none", function()
  local game = game_of(VAULT:format "self.has_key = not self.has_key")
  t.equal(explore(game, 400000, "--goal", "main.won").status, 0)
end)

t.test("frames and a seed give one result, on any number of cores", function()
  local game = game_of(COMBINATION:format [[execute = function() assert(math.random(50) > 1) end]])
  local one = explore(game, 30000, "--seed", 9, "--jobs", 1).stdout .. finding(game, "error-1")
  t.equal(explore(game, 30000, "--seed", 9, "--jobs", 4).stdout .. finding(game, "error-1"), one)
end)

t.test("each player's actions are pressed", function()
  local game = game_of([[return machine "main" {
    on("input.jump", function(_, player) assert(player ~= 2, "the second jumped") end),
  }]], [[return { players = { { jump = "w" }, { jump = "up" } } }]])
  explore(game, 5000)
  t.equal(presses(finding(game, "error-1")), { "2:jump" })
  t.expect(play(game, "error-1"), { status = 1, stderr = "the second jumped" })
end)

t.test("conf.lua can name actions to leave alone", function()
  local game = game_of([[return machine "main" { on("input.cheat", function() error() end) }]],
    [[return { input = { a = "z", cheat = "f" }, explore = { ignore_actions = { "cheat" } } }]])
  t.equal(explore(game, 5000).status, 0)
end)

t.test("it starts from a save, or from the end of a recording", function()
  local game = game_of [[return machine "main" {
    state "door" { on("key.text", "boss") },
    state "boss" { on("input.a", function() error("too strong") end) },
  }]]
  t.write(game.home .. "/way", "0.1 type x\n")
  game:run("--frames", 20, "--input", "way", "--save", "boss.save", "--record", "boss.rec")
  t.equal(explore(game, 5000).status, 0)
  for _, start in ipairs { "boss.save", "boss.rec" } do
    t.contains(explore(game, 5000, "--from", start).stdout, "--load findings/start.save")
    t.expect(play(game, "error-1", "--load", "findings/start.save"),
      { status = 1, stderr = "too strong" })
  end
end)

t.test("the player's saves and storage are left alone", function()
  local game = game_of [[return machine "main" {
    on("input.a", function() storage.count = (storage.count or 0) + 1 game.save("slot") end),
    on("input.b", function() if game.has_save("slot") then game.load("slot") end end),
  }]]
  t.equal(explore(game, 10000).status, 0)
  t.equal(t.execute { "find", t.data_home(), "-type", "f" }.stdout, "")
end)

t.test("earlier findings make way, and other files stay", function()
  local game = game_of(COMBINATION:format [[enter = function() error("boom") end]])
  explore(game, 20000)
  t.write(game.home .. "/findings/error-7.input", "1 press a\n")
  game:edit("main.lua", [[error("boom")]], "")
  t.equal(explore(game, 5000).status, 0)
  t.equal({ has_finding(game, "error-1"), has_finding(game, "error-7") }, { false, true })
end)

t.test("a signal ends it with what it has", function()
  local game = game_of(COMBINATION:format [[enter = function() error("boom") end]])
  local run = Process.start { t.player, "explore", "game", "--seconds", 600, cwd = game.home }
  run:wait_for("boom")
  run:signal("TERM")
  local result = run:wait()
  t.equal(result.status, 1)
  t.contains(result.stdout, "1 fault.")
end)

t.test("what cannot be explored is refused by name", function()
  local game = game_of(COMBINATION:format "")
  t.expect(explore(game, 1, "--goal", "main.oppen"), { status = 2, stderr = "mean 'open'?" })
  t.expect(explore(game, 1, "--goal", "mian.open"), { status = 2, stderr = "did you mean 'main'?" })
  t.expect(explore(game, 1, "--goal", "open"), { status = 2, stderr = "a machine and its state" })
  t.expect(explore(game, 1, "--seconds", 1), { status = 2, stderr = "not both" })
  t.expect(explore(game, 1, "--from", "game/conf.lua"), { status = 1, stderr = "cannot start" })
  t.expect(explore(game, 1, "--out", "game/conf.lua"), { status = 1, stderr = "cannot write" })
  game:write("main.lua", "return machine")
  t.expect(explore(game, 1), { status = 1, stderr = "main" })
end)

t.finish()

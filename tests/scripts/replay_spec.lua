-- --record and stance replay.
local t = require "tests.harness"

local FIXTURE = "tests/fixtures/recording_v1"

local function record(game, ...)
  return game:run("--record", "tape", "--seed", 9, "--dt", "1/10", "--frames", 40, ...)
end

local function replay(game, tape)
  return t.stance { "replay", game.path, tape or "tape", "--headless", cwd = game.home }
end

local function recorded_game()
  local game = t.copy_of(FIXTURE .. "/game")
  return game, t.expect(record(game, "--input", t.root .. "/" .. FIXTURE .. "/keys.txt"))
end

t.test("a replay is the same game, and needs and writes neither storage nor slots", function()
  recorded_game()
  local game, played = recorded_game()
  t.contains(played.stdout, "save\ttrue")
  t.expect(t.execute { "rm", "-r", t.data_home() .. "/stance" })
  t.expect(replay(game), { stdout = played.stdout, stderr = "" })
  t.truthy(not t.exists(t.data_home() .. "/stance"))
end)

t.test("a version 1 recording still replays", function()
  local result = t.expect(t.stance("replay", FIXTURE .. "/game", FIXTURE .. "/tape", "--headless"))
  t.equal(#result.lines, 6)
  t.matches(result.lines[6], "^jump\t2\t6\t%d+$")
end)

t.test("a version 2 recording still replays", function()
  local folder = "tests/fixtures/recording_v2"
  t.expect(t.stance("replay", folder .. "/game", folder .. "/tape", "--headless"), { stdout = {
    "one\tjumps\t1\t97", "two\tjumps\t2\t792", "two\tjumps\t2\t77", "touch\t2\t12.5\t40.0",
    "menu\ttrue\ttrue\t2", "two\tjumps\t2\t358",
  } })
end)

t.test("a recording may start from a save", function()
  local game = t.game [[return machine "main" {
    every(1, function() print(now(), math.random(99)) end) }]]
  game:run("--frames", 90, "--save", "slot")
  local played = t.expect(record(game, "--load", "slot"))
  os.remove(game.home .. "/slot")
  t.equal(#played.lines, 4)
  t.expect(replay(game), { stdout = played.stdout })
end)

t.test("an edit that changes nothing that happens passes", function()
  local game, played = recorded_game()
  game:edit("main.lua", 'state "air" {', 'state "unused" {},\n state "air" {')
  t.expect(replay(game), { stdout = played.stdout })
end)

t.test("a changed timer is named at its first moment, with then and now", function()
  local game = recorded_game()
  game:edit("main.lua", "after(0.5", "after(0.45")
  t.expect(replay(game), { status = 1, stderr = {
    "tape: the replay first differs at 0.65 s",
    "then: at 0.7 s, main#1 by a timer: exit air, resume ground",
    "now:  at 0.65 s, main#1 by a timer: exit air, resume ground",
  } })
end)

t.test("a changed print is named with its entity", function()
  local game = recorded_game()
  game:edit("main.lua", '"click"', '"tap"')
  t.expect(replay(game), { status = 1, stderr = {
    'then: at 1.8 s, main#1 printed "click\t12.5\t40.0"', 'now:  at 1.8 s, main#1 printed "tap',
  } })
end)

t.test("what no longer happens is a difference", function()
  local game = recorded_game()
  game:edit("conf.lua", '"space", ', "")
  t.expect(replay(game), { status = 1, stderr = { "differs at 0.2 s", "now:  nothing happened" } })
end)

t.test("a print in a draw is no check", function()
  local game = t.game [[return machine "main" { draw = function() print("drawn") end }]]
  t.expect(record(game, "--screenshot", "a.png"), { stdout = { "drawn" } })
  t.expect(replay(game), { stdout = "" })
end)

t.test("a recording of a script error replays to that error", function()
  local game = t.game [[return machine "main" { after(1, function() error("boom") end) }]]
  t.expect(record(game), { status = 1 })
  t.lacks(t.expect(replay(game), { status = 1, stderr = "main.lua:1: boom" }).stderr, "differs")
end)

t.test("a missing, foreign, truncated, corrupt or newer recording is refused", function()
  local game = recorded_game()
  local good = t.read(game.home .. "/tape")
  t.expect(replay(game, "none"), { status = 1, stderr = "none: cannot replay" })
  for why, bad in pairs {
    ["not a Stance recording"] = "some notes",
    truncated = good:sub(1, -2),
    corrupt = good:sub(1, 40) .. "\255" .. good:sub(42),
    newer = good:sub(1, 8) .. "\99" .. good:sub(10),
  } do
    t.write(game.home .. "/bad", bad)
    t.expect(replay(game, "bad"), { status = 1, stdout = "", stderr = { "bad: cannot", why } })
  end
end)

t.finish()

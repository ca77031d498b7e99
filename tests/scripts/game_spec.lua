-- Plays the game in scripts/ from input files. Most tests give it a small map of their own.
local t = require "tests.harness"

-- Joins the game and prints each fact that changes, as "name value".
local SPY = [[
local function report(self, name, value)
  if self[name] ~= value then print(name .. " " .. tostring(value)) end
  self[name] = value
end

local function watch(self)
  report(self, "screen", states(spawner(self))[1])
  if not (world.hero and alive(world.hero)) then return end
  local orc = entities("orc")[1]
  report(self, "hero", states(world.hero)[1])
  report(self, "sword", is_in(world.hero, "swinging"))
  report(self, "x", math.floor(world.hero.x))
  report(self, "y", math.floor(world.hero.y))
  report(self, "hearts", world.hero.hearts)
  report(self, "gems", world.gems)
  report(self, "orc", orc and states(orc)[1] or "none")
  report(self, "seconds", math.floor(world.seconds))
end

return machine "spy" { execute = watch }
]]

local function game_on(map)
  local game = t.copy_of("scripts")
  game:write("spy.lua", SPY)
  local opening = 'machine "main" {'
  game:edit("main.lua", opening, opening .. 'sequence { function() spawn "spy" end },')
  if map then game:write("map.lua", ("return { %q }"):format(map)) end
  return game
end

-- Returns the values that each fact took, in order.
local function play_file(game, seconds, path, ...)
  local result = game:run("--frames", math.floor(seconds * 60), "--input", path, ...)
  t.expect(result)
  t.lacks(result.stderr, ".lua:", "stderr")
  local facts = {}
  for _, line in ipairs(result.lines) do
    local name, value = line:match("(%S+) (.*)")
    facts[name] = facts[name] or {}
    table.insert(facts[name], tonumber(value) or value)
  end
  return facts
end

-- Each of `presses` is { when, key, for how long }.
local function play(game, seconds, presses, ...)
  local changes = {}
  for _, press in ipairs(presses) do
    changes[#changes + 1] = ("%07.3f press %s"):format(press[1], press[2])
    changes[#changes + 1] = ("%07.3f release %s"):format(press[1] + (press[3] or 0.05), press[2])
  end
  table.sort(changes)
  t.write(game.home .. "/keys", table.concat(changes, "\n"))
  return play_file(game, seconds, game.home .. "/keys", ...)
end

local function last(list) return list[#list] end
local function story(list) return table.concat(list, " ") end
local function highest_jump(facts) return facts.y[1] - math.min(table.unpack(facts.y)) end

local START = { 0.1, "return" }
local FIELD = [[
  ....................
  .H..................
  ####################
]]
local LEDGE = [[
  ....................
  .H..................
  ####................
  ####................
  ####################
]]
local ORC = [[
  ....................
  .H........O.........
  ####################
]]
local TOTEM = [[
  ....................
  .H......T...........
  ####################
]]
local CHECKPOINT = [[
  ....................
  .H.*...L....*.......
  ###############.....
]]

t.test("the real level can be won", function()
  local facts = play_file(game_on(), 70, t.root .. "/tests/scripts/game_win.input")
  t.equal(facts.screen, { "New game", "playing", "Play again" })
  t.equal(last(facts.hero), "cheering")
end)

t.test("the hero runs, ducks, jumps and lands, by keyboard or by gamepad", function()
  for _, keys in ipairs {
    { "return", "d", "s", "space" },
    { "pad:a", "pad:leftx+", "pad:dpdown", "pad:a" },
  } do
    local facts = play(game_on(FIELD), 4, {
      { 0.1, keys[1] }, { 0.5, keys[2], 0.5 }, { 1.5, keys[3], 0.5 }, { 2.5, keys[4], 0.5 },
    })
    t.equal(story(facts.hero),
      "standing running standing ducking standing jumping falling standing")
    t.near(last(facts.x) - facts.x[1], 52, 3, "the distance run")
  end
end)

t.test("a held jump clears two tiles, and a tapped one does not", function()
  local game = game_on(FIELD)
  t.near(highest_jump(play(game, 2, { START, { 0.5, "space", 0.5 } })), 44, 2)
  t.near(highest_jump(play(game, 2, { START, { 0.5, "space", 0.05 } })), 20, 3)
end)

t.test("she can jump just after leaving a ledge, but no later", function()
  local game, run = game_on(LEDGE), { 0.5, "right", 2 }
  t.contains(story(play(game, 2, { START, run, { 1.05, "space" } }).hero), "coyote jumping")
  t.lacks(story(play(game, 2, { START, run, { 1.11, "space" } }).hero), "jumping")
end)

t.test("a jump pressed just before landing counts, and an earlier one does not", function()
  local game, first = game_on(FIELD), { 0.5, "space", 0.35 }
  t.equal(story(play(game, 3, { START, first, { 1.08, "space", 0.4 } }).hero),
    "standing jumping falling jumping falling standing")
  t.equal(story(play(game, 3, { START, first, { 0.95, "space", 0.4 } }).hero),
    "standing jumping falling standing")
end)

t.test("a swing in mid-air leaves the jump alone", function()
  local facts = play(game_on(FIELD), 2, { START, { 0.5, "space", 0.5 }, { 0.6, "x" } })
  t.equal(story(facts.sword), "false true false")
  t.near(highest_jump(facts), 44, 2)
end)

t.test("an orc patrols, chases and beats a hero who does nothing", function()
  local facts = play(game_on(ORC), 12, { START })
  t.contains(story(facts.orc), "patrolling chasing winding_up smashing recovering")
  t.equal(facts.hearts, { 3, 2, 1, 0 })
  t.equal(last(facts.screen), "Try again")
end)

t.test("an orc flees after two hits, and a third ends it", function()
  local presses = { START, { 0.2, "right", 12 } }
  for swing = 0, 30 do presses[#presses + 1] = { 0.4 + swing * 0.3, "x" } end
  local facts = play(game_on(ORC), 10, presses)
  t.matches(story(facts.orc), "hurt fleeing hurt none$")
end)

t.test("fire hits a hero who stands, and passes over one who ducks", function()
  local game = game_on(TOTEM)
  t.equal(play(game, 2.5, { START }).hearts, { 3, 2 })
  t.equal(play(game, 2.5, { START, { 0.2, "down", 3 } }).hearts, { 3 })
end)

t.test("spikes hurt, and a heart heals", function()
  local facts = play(game_on [[
    ..........
    .H..^...+.
    ##########
  ]], 4, { START, { 0.2, "right", 4 } })
  t.equal(facts.hearts, { 3, 2, 3 })
end)

t.test("a pause stops a jump and the clock, and both carry on after it", function()
  local game, jump = game_on(FIELD), { 0.5, "space", 9 }
  local paused = play(game, 5, { START, jump, { 0.7, "escape" } })
  t.equal(last(paused.screen), "Resume")
  t.equal(last(paused.hero), "jumping")
  t.equal(paused.seconds, { 0 })

  local resumed = play(game, 5, { START, jump, { 0.7, "escape" }, { 3, "escape" } })
  t.equal(resumed.screen, { "New game", "playing", "Resume", "playing" })
  t.equal(resumed.y, play(game, 5, { START, jump }).y)
end)

t.test("without a checkpoint, trying again starts the level over", function()
  local map = CHECKPOINT:gsub("L", ".")
  local facts = play(game_on(map), 6, { START, { 0.2, "right", 3 }, { 5, "return" } })
  t.equal(facts.screen, { "New game", "playing", "Try again", "playing" })
  t.equal(facts.gems, { 0, 1, 2, 0 })
  t.equal(last(facts.x), facts.x[1])
end)

t.test("trying again goes back to the lantern, and gems taken since are there again", function()
  local facts = play(game_on(CHECKPOINT), 6.2, {
    START, { 0.2, "right", 3 }, { 5, "return" }, { 5.1, "right", 1 },
  })
  -- The spy is loaded with the rest, and so reports only what changes from the save on.
  t.equal(facts.gems, { 0, 1, 2, 2 })
  t.equal(last(facts.hero), "standing")
end)

t.test("a later run can continue from the lantern", function()
  local game, continue = game_on(CHECKPOINT), { { 0.1, "down" }, { 0.3, "return" } }
  t.equal(play(game, 1, continue).screen, { "New game", "Continue" }, "with no save")
  play(game, 1.5, { START, { 0.2, "right", 1 } })
  t.near(last(play(game, 1, continue).x), 88, 10, "the hero's place")
end)

t.test("a game saved in mid-fight goes on as if it had not stopped", function()
  local game = game_on(ORC)
  local whole = play(game, 6, { START })
  local first = play(game, 3, { START }, "--save", "fight.save")
  local second = play(game, 3, {}, "--load", "fight.save")
  t.equal(story(first.orc) .. " " .. story(second.orc), story(whole.orc))
  t.equal(last(second.x), last(whole.x))
end)

t.test("every screen draws", function()
  local run = { 0.2, "right", 3 }
  for screen, scene in pairs {
    ["New game"] = { 0.5, {} },
    playing = { 2, { START, run } },
    Resume = { 1, { START, { 0.5, "escape" } } },
    ["Try again"] = { 5, { START, run }, CHECKPOINT },
    ["Play again"] = { 5, { START, run }, (CHECKPOINT:gsub("L", "B")) },
  } do
    local game = game_on(scene[3])
    t.equal(last(play(game, scene[1], scene[2], "--screenshot", "screen.png").screen), screen)
    t.truthy(#t.read(game.home .. "/screen.png") > 10000, "a picture with something in it")
  end
end)

t.finish()

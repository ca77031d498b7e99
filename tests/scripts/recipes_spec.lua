-- Each recipe of docs/recipes.md does what the page says, played from the page's own text.
local t = require "tests.harness"
local manual = require "tests.harness.manual"

local function recipe(heading) return manual.game_of("docs/recipes.md", heading) end

local function prints(game, keys, lines, seconds)
  t.expect(manual.play(game, keys, seconds), { stdout = lines, stderr = "" })
end

t.test("a buffered jump happens on landing, once, and only if it was recent", function()
  local game = recipe "Input buffering"
  prints(game, "1 jump, 1.9 jump", { "jump at 1.0", "jump at 2.0" })
  prints(game, "1 jump, 1.8 jump", { "jump at 1.0" })
  prints(game, "1 jump, 1.87 jump, 1.9 jump, 1.95 jump", { "jump at 1.0", "jump at 2.0" })
end)

t.test("coyote time allows one jump just past the ledge, and none later", function()
  local game = recipe "Coyote time"
  prints(game, "1.08 jump", { "jumps" })
  prints(game, "1.15 jump", { "falls" })
  prints(game, "0.95 jump, 1.05 jump", { "jumps" })
end)

t.test("a combo goes on only from a press inside the window", function()
  local game = recipe "Combo windows"
  prints(game, "1 attack, 1.4 attack, 1.8 attack, 2.2 attack", { "jab", "cross", "uppercut" })
  prints(game, "1 attack, 1.25 attack", { "jab" })
  prints(game, "1 attack, 1.55 attack", { "jab", "jab" })
end)

t.test("with the page's defer, a combo forgives an early press", function()
  local game = recipe "Combo windows"
  local line = t.matches(t.read("docs/recipes.md"), "add `(defer.-)` to `swing`")
  game:edit("main.lua", 'state "swing" {', 'state "swing" { ' .. line .. ",")
  prints(game, "1 attack, 1.25 attack", { "jab", "cross" })
end)

t.test("a cooldown refuses the dash for 2 s, and a refused press does not restart it", function()
  local game = recipe "Cooldowns"
  prints(game, "1 dash, 2 dash, 2.95 dash, 3 dash", { "dash at 1.0", "dash at 3.0" }, 4)
end)

t.test("a pause delays the bomb by just its own length", function()
  local game = recipe "Pause"
  prints(game, "1 pause", {})
  prints(game, "1 pause, 5 pause", {}, 6.95)
  prints(game, "1 pause, 5 pause", { "boom" }, 7)
end)

t.test("a cutscene turns play off, and ends the same watched or skipped", function()
  local game = recipe "Cutscenes"
  prints(game, "1 jump, 3 jump, 4 jump, 5 jump",
    { "Who goes there?", "A friend.", "play from 400", "jump" })
  prints(game, "1 pause", { "play from 400" })
end)

t.test("hit-stop makes a swing of 0.5 s take 0.6 s", function()
  local game = recipe "Hit-stop"
  prints(game, "1 attack", {}, 1.58)
  prints(game, "1 attack", { "recovered" }, 1.6)
end)

t.test("burns stack up to two, each on its own timer", function()
  prints(recipe "Status effects", "1 attack, 1.5 attack, 1.75 attack, 5 attack",
    { "9 at 2.0", "8 at 2.5", "7 at 3.0", "6 at 3.5", "5 at 6.0", "4 at 7.0" })
end)

t.test("two wolves attack, and the third when one has finished", function()
  prints(recipe "Attack tokens", "", { "Ash at 0.0", "Fang at 0.0", "Grey at 1.0" }, 2)
end)

t.test("an animation hits on its frame, unless it is cancelled before", function()
  local game = recipe "Animations"
  prints(game, "1 attack, 1.5 attack, 2 attack",
    { "frame 5 hits at 1.25", "frame 5 hits at 2.25" })
  prints(game, "1 attack, 1.2 dash", {})
end)

t.test("a dialogue follows the answers, and then gives the level back", function()
  local game, question = recipe "Dialogue", "Friend (jump) or foe (attack)?"
  prints(game, "1 dash, 2 jump, 3 jump, 4 jump",
    { question, "Pass, then.", "Mind the wolves.", "play on" })
  prints(game, "1 dash, 2 attack, 3 jump", { question, "Guards!", "play on" })
end)

t.finish()

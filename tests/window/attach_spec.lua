-- stance attach as a program, on the player. embed_spec.lua attaches to a C game.
local t = require "tests.harness"
local window = require "tests.harness.window"

local RED, BACK = { 255, 0, 0 }, { 27, 29, 38 }
local MAIN = [[
return machine "main" {
  every(0.05, function() print("tick") end),
  draw = function() gfx.clear(1, 0, 0) end,
  state "alert" { parallel = true, state "chasing" {}, state "armed" {} },
}]]

-- Games and viewers that share this environment find each other, and no other game.
local function private() return { XDG_RUNTIME_DIR = t.folder() } end

local function start(env, name)
  local game = t.game({ ["main.lua"] = MAIN, ["conf.lua"] = "return { width = 200 }" }, name)
  local play = window.run(game, { env = env })
  play:xdotool("windowmove", play:id(), 1600, 0) -- out from under the viewer
  play:wait_for("tick")
  return play
end

local function attach(env)
  local viewer = window.start(t.player_command({ "attach" }, { env = env }))
  viewer:wait_for_pixel(2, 2, BACK)
  return viewer
end

local function ticks(play) return select(2, play:stdout():gsub("tick", "")) end

local function pause(viewer, play)
  viewer:key("F6")
  play:wait_until("the bar of a pause", function() return play:pixel(100, 500)[1] ~= RED[1] end)
end

t.test("--print lists a game's entities, and several games are taken by name", function()
  local env = private()
  local function print_of(...) return t.stance { "attach", "--print", env = env, ... } end
  local none = print_of()
  t.equal(none.status, 1)
  t.contains(none.stderr, "no game is running")
  start(env, "vault")
  t.equal(t.expect(print_of()).stdout, "main#1 chasing, armed\n")
  local crypt = start(env, "crypt")
  local several = print_of()
  t.equal(several.status, 1)
  t.contains(several.stderr, "\n  crypt:" .. crypt.pid .. "\n  vault:")
  t.equal(t.expect(print_of("crypt")).stdout, "main#1 chasing, armed\n")
end)

t.test("a game plays on when the viewer that paused it is killed", function()
  local env = private()
  local play = start(env)
  local viewer = attach(env)
  pause(viewer, play)
  local before = ticks(play)
  viewer:signal("KILL")
  play:wait_for("tick", before + 3)
end)

t.test("the viewer finds a game that was killed and started again", function()
  local env = private()
  local play = start(env)
  local viewer = attach(env)
  play:signal("KILL")
  viewer:wait_until("it to dim", function() return viewer:pixel(2, 2)[3] < BACK[3] - 5 end)
  play = start(env)
  viewer:focus()
  viewer:wait_for_pixel(2, 2, BACK)
  pause(viewer, play)
  t.equal(viewer:stop().status, 0)
end)

t.finish()

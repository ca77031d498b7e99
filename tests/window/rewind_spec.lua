-- The timeline in a real window.
local t = require "tests.harness"
local window = require "tests.harness.window"

local RED, GREEN, BLUE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }
local AMBER = { 255, 194, 84 }
local WIDTH, HEIGHT = 640, 400
local TRACK_LEFT, TRACK_Y = 32, HEIGHT - 35
local CONF = [[return { width = 640, height = 400, input = { jump = { "j" } } }]]
local MAIN = [[
local POWER = 1
local function paint(r, g, b) return function() gfx.clear(r, g, b) end end
local function is_strong() return POWER > 1 end
return machine "main" {
  on("input.jump.released", function() print("released") end),
  on("window.closing", function(self) print("closing", states(self)[1]) end),
  state "ground" {
    draw = paint(1, 0, 0),
    on("input.jump", { to = "ledge", guard = is_strong }),
    on("input.jump", "pit"),
  },
  state "pit" { draw = paint(0, 0, 1), enter = function() print("fell") end },
  state "ledge" { draw = paint(0, 1, 0), enter = function() print("reached with " .. POWER) end },
}]]

local function start(main, conf)
  local game = t.game { ["conf.lua"] = conf or CONF, ["main.lua"] = main or MAIN }
  local play = window.run(game)
  play:wait_for_pixel(2, 2, RED)
  return play, game
end

local function fall_and_rewind()
  local play, game = start()
  play:key("j")
  play:wait_for("released")
  play:key("F6", "Home")
  play:wait_for_pixel(2, 2, RED)
  return play, game
end

local function marks_a_difference(play)
  local shot = play:screenshot()
  for x = 0, WIDTH - 1 do
    if pcall(t.near, shot:pixel(x, TRACK_Y - 13), AMBER, 2) then return true end
  end
  return false
end

t.test("each edit of the past plays the same input again, and marks where it differs", function()
  local play, game = fall_and_rewind()
  t.equal(marks_a_difference(play), false)
  game:edit("main.lua", "POWER = 1", "POWER = 2")
  play:wait_for("reached with 2")
  play:wait_for_pixel(2, 2, GREEN)
  play:wait_until("a mark", function() return marks_a_difference(play) end)
  game:edit("main.lua", "POWER = 2", "POWER = 3")
  play:wait_for("reached with 3")
  play:key("l")
  play:wait_for("reached with 3", 3)
  t.expect(play:stop(), { status = 0 })
  t.contains(play:stdout(), "closing\tpit")
end)

t.test("the mouse scrubs in silence, and play resumes live from there", function()
  local play = fall_and_rewind()
  play:click(WIDTH - TRACK_LEFT, TRACK_Y)
  play:wait_for_pixel(2, 2, BLUE)
  play:click(TRACK_LEFT, TRACK_Y)
  play:wait_for_pixel(2, 2, RED)
  t.equal(play:stdout(), "fell\nreleased\n")
  play:key("Return", "j")
  play:wait_for("fell", 2)
end)

t.test("a step is one frame, forward or back", function()
  local play = start [[return machine "main" {
    data = { frames = 0 },
    execute = function(self) self.frames = self.frames + 1 end,
    draw = function(self) gfx.clear(1, 0, 0) print("frame " .. self.frames) end,
    state "idle" {},
  }]]
  local function wait_for_frame(number)
    play:wait_until("frame " .. number, function()
      return play:stdout():match("(%d+)\n$") == tostring(number)
    end)
  end
  play:wait_for("frame 0")
  play:key("F6", "F8", "F8", "F8", "F8", "Home", "F8", "Right", "Right")
  wait_for_frame(3)
  play:key("F7")
  wait_for_frame(2)
end)

t.test("the error screen rewinds, and the fix plays the input that failed", function()
  local play, game = start((MAIN:gsub("POWER > 1", "POWER.x > 1")))
  play:key("j")
  play:wait_for_stderr("main.lua:3:")
  play:key("F7")
  play:wait_for_pixel(2, 2, RED)
  game:edit("main.lua", "POWER.x > 1", "true")
  play:wait_for("reached with 1")
  t.expect(play:stop(), { status = 0 })
end)

t.test("picking a press shows its band on the bar", function()
  local function shows_a_band(play)
    local shot = play:screenshot()
    for x = 0, WIDTH - 1 do
      local red, green, blue = table.unpack(shot:pixel(x, TRACK_Y))
      if red > green + 20 and blue > red + 20 then return true end
    end
    return false
  end
  local play = fall_and_rewind()
  t.equal(shows_a_band(play), false)
  play:key("Down")
  play:wait_until("a violet band", function() return shows_a_band(play) end)
  t.equal(play:stdout(), "fell\nreleased\n")
end)

t.test("with the tools off the keys are the game's", function()
  local play = start([[return machine "main" {
    draw = function() gfx.clear(1, 0, 0) end,
    on("key.pressed", function(_, press) print(press.key) end),
    state "idle" {},
  }]], "return { width = 640, height = 400, tools = false }")
  play:key("F6", "F7")
  play:wait_for("f6\nf7")
end)

t.finish()

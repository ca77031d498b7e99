-- The inspector in a real window: real keys and clicks, beside a game that plays.
local t = require "tests.harness"
local window = require "tests.harness.window"

local RED, GREEN, BACK = { 255, 0, 0 }, { 0, 255, 0 }, { 27, 29, 38 }
local WHITE, BLUE, AMBER = { 255, 255, 255 }, { 120, 179, 255 }, { 255, 194, 84 }
local CONF = [[return { width = 400, height = 540, input = { jump = { "space" } } }]]
local MAIN = [[
local function echo(_, payload, event)
  print(event, type(payload) == "table" and (payload.key or payload.x) or payload)
end
return machine "main" {
  data = { speed = 1 },
  listen({ "input.*", "key.*", "mouse.pressed" }, echo),
  on("greet", function(self, card) print("hello " .. card.name .. " at " .. self.speed) end),
  on("break", function() error("oops") end),
  state "red" { draw = function() gfx.clear(1, 0, 0) end, on("input.jump", "green") },
  state "green" { draw = function() gfx.clear(0, 1, 0) end, on("input.jump", "red") },
}]]

-- Places in the inspector, which lies from 400 to 1200.
local FILTER, FIRST_FIELD, SEND_TAB = { 450, 16 }, { 560, 290 }, { 1068, 351 }
local EVENT, GREEN_STATE = { 1000, 377 }, { 850, 128 }
local GO_HERE, PAUSE_ON_ENTRY, PAUSE = { 968, 326 }, { 1050, 326 }, { 1135, 20 }

local TOAST_EDGE = { 10, 450 }

local function click(play, place) play:click(place[1], place[2]) end

local function wait_for_width(play, width)
  play:wait_until("a new size", function() return play:screenshot().width == width end)
end

-- Two of these overlap, as sprites with clear margins do.
local BLOB = [[
return machine "blob" {
  on("greet", function(self) print("blob at " .. self.x) end),
  draw = function(self) gfx.rectangle("fill", self.x, 200, 100, 100) end,
}]]
local SPAWN_BLOBS = [[
  on("key.text", function() spawn("blob", { x = 100 }) spawn("blob", { x = 130 }) end),
]]

local function open(...)
  local game = t.game { ["conf.lua"] = CONF, ["main.lua"] = MAIN, ["blob.lua"] = BLOB }
  local play = window.run(game, ...)
  play:wait_for_pixel(2, 2, RED)
  play:key("F2")
  wait_for_width(play, 1200)
  play:wait_for_pixel(1196, 2, BACK)
  return play, game
end

local function send(play, event, payload)
  click(play, SEND_TAB)
  click(play, EVENT)
  play:type(event)
  play:key("Tab")
  if payload then play:type(payload) end
  play:key("Return")
end

t.test("the game keeps its size and input beside it, and closing gives the room back", function()
  local play = open()
  play:key("space")
  play:wait_for_pixel(398, 538, GREEN)
  play:click(300, 100)
  play:wait_for("mouse.pressed\t300")
  play:resize(500, 300)
  wait_for_width(play, 500)
  play:wait_for_pixel(498, 2, BACK)
  play:wait_for_pixel(110, 150, GREEN)
  play:resize(1200, 540)
  wait_for_width(play, 1200)
  play:key("F2")
  wait_for_width(play, 400)
  play:wait_for_pixel(398, 2, GREEN)
  t.lacks(play:stdout(), "f2")
end)

t.test("typing and clicking in it never reach the game, and no key sticks", function()
  local play = open()
  play:key_down("space")
  play:wait_for("input.jump\t")
  click(play, FILTER)
  play:key_up("space")
  play:wait_for("input.jump.released")
  play:type("q w")
  play:key("BackSpace", "Escape", "z")
  play:wait_for("key.released\tz")
  for _, unheard in ipairs { "\tq", "\tw", "backspace", "escape", "mouse" } do
    t.lacks(play:stdout(), unheard)
  end
  t.near(play:pixel(2, 2), GREEN, 2)
end)

t.test("what was changed, sent and forced replays, also from after a rewind", function()
  local tape = t.folder() .. "/tape"
  local play, game = open("--record", tape)
  play:key("space")
  play:wait_for_pixel(2, 2, GREEN)
  play:key("F6", "Home")
  play:wait_for_pixel(2, 2, RED)
  click(play, FIRST_FIELD)
  play:key("4", "2", "Return")
  send(play, "greet", "name = Ann")
  play:wait_for("hello Ann at 42")
  click(play, GREEN_STATE)
  click(play, GO_HERE)
  play:wait_for_pixel(2, 2, GREEN)
  click(play, PAUSE)
  play:key("space")
  play:wait_for_pixel(2, 2, RED)
  t.equal(play:stop().status, 0)
  t.contains(t.expect(t.stance("replay", game.path, tape, "--headless")).stdout, "hello Ann at 42")

  game:edit("main.lua", 'state "green"', 'state "green" { state "inner" {} }, state "other"')
  t.contains(t.stance("replay", game.path, tape, "--headless").stderr, "by force")
end)

t.test("it pauses the game when a chosen state is entered", function()
  local play = open()
  click(play, GREEN_STATE)
  click(play, PAUSE_ON_ENTRY)
  play:key("space")
  play:wait_until("the bar of a pause", function()
    local shot = play:screenshot()
    return shot:pixel(2, 2)[2] > 250 and shot:pixel(200, 520)[2] < 250
  end)
  play:key("q")
  click(play, PAUSE)
  play:key("z")
  play:wait_for("key.released\tz")
  t.lacks(play:stdout(), "\tq")
end)

t.test("it works on the error screen, and closes when conf.lua turns the tools off", function()
  local play, game = open()
  send(play, "break")
  play:wait_for_stderr("oops")
  click(play, FIRST_FIELD)
  play:key("7", "Return")
  play:wait_for_pixel(1196, 2, BACK)
  game:edit("main.lua", 'error("oops")', "")
  play:wait_for_pixel(2, 2, RED)
  play:click(1119, 377) -- the cross that empties the line
  send(play, "greet", "name = Bo")
  play:wait_for("hello Bo at 7")
  game:edit("conf.lua", "width", "tools = false, width")
  wait_for_width(play, 400)
  play:key("F2")
  play:wait_for("key.released\tf2")
  t.equal(play:screenshot().width, 400)
end)

t.test("a click on an actor picks it", function()
  local play, game = open()
  game:edit("main.lua", "  data =", SPAWN_BLOBS .. "  data =")
  play:wait_for_stderr("reloaded")
  play:key("b")
  play:wait_for_pixel(150, 250, WHITE)
  play:click(150, 250)
  play:wait_for_pixel(97, 250, BLUE, 8)
  send(play, "greet")
  play:wait_for("blob at 100")
  play:click(185, 250)
  play:wait_for_pixel(232, 250, BLUE, 8)
end)

t.test("check's warnings show over the game, until they are mended", function()
  local play, game = open()
  game:edit("main.lua", 'error("oops")', 'spawn("blop")')
  play:wait_for_stderr("did you mean 'blob'?")
  play:wait_for_pixel(TOAST_EDGE[1], TOAST_EDGE[2], AMBER, 8)
  game:edit("main.lua", '"blop"', '"blob"')
  play:wait_for_pixel(TOAST_EDGE[1], TOAST_EDGE[2], RED)
end)

t.finish()

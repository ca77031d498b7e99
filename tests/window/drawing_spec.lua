-- What the graphics card draws, against what is drawn with no display.
local t = require "tests.harness"
local window = require "tests.harness.window"

local SIDE = 200

local function screenshot_of(body, game, name)
  local painter = t.game {
    ["conf.lua"] = "return { width = 16, height = 16 }",
    ["main.lua"] = ('return machine "main" { draw = function() %s end }'):format(body),
  }
  t.expect(painter:run("--frames", 1, "--screenshot", game:file(name)))
end

-- The left half draws `body`, and the right half shows how that looked with no display.
local function expect_same_in_window(body, red_x, red_y)
  local game = t.game {
    ["conf.lua"] = ("return { width = %d, height = %d }"):format(2 * SIDE, 2 * SIDE),
    ["main.lua"] = ([[
      return machine "main" { draw = function()
        gfx.clear(0.2, 0.4, 0.6)
        pcall(gfx.draw, "headless.png", { 0, 0, 200, 200 }, 200, 0)
        gfx.set_scissor(0, 0, 190, 190)
        %s
      end }]]):format(body),
  }
  screenshot_of('gfx.clear(1, 0, 0) gfx.circle("fill", 6, 6, 5)', game, "tile.png")
  t.expect(game:run("--frames", 1, "--screenshot", game:file("headless.png")))

  local play = window.run(game)
  play:wait_for_pixel(SIDE + red_x, red_y, { 255, 0, 0 })
  local shot = play:screenshot()
  for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
      t.near(shot:pixel(x, y), shot:pixel(SIDE + x, y), 8, ("the pixel at %d, %d"):format(x, y))
    end
  end
end

t.test("a window shows what a headless screenshot does", function()
  expect_same_in_window([[
    gfx.draw("tile.png", { 4, 4, 8, 8 }, 10, 120, 0, 7)
    gfx.set_filter("nearest")
    gfx.draw("tile.png", 80, 120, 0, 4)
    gfx.print("Some text", 10, 95)
    gfx.set_color(1, 0.5, 0, 0.6)
    gfx.polygon("fill", 10, 10, 90, 20, 40, 40, 30, 90)
    gfx.set_line_width(5)
    gfx.rectangle("line", 100, 10, 60, 50, 12)
    gfx.set_blend_mode("add")
    gfx.circle("fill", 180, 180, 30)
    gfx.set_blend_mode("multiply")
    gfx.circle("fill", 150, 80, 30)]], 142, 122)
end)

t.test("so it does for many batches of sprites: tinted, flipped, cut off or nowhere", function()
  expect_same_in_window([[
    for i = 0, 899 do
      gfx.set_color(i % 3 / 2, i // 2 % 2, 1, i % 5 == 0 and 0.5 or 1)
      gfx.draw("tile.png", i % 30 * 7 - 8, i // 30 * 7 - 8, i % 4 * math.pi / 2, 1, i % 2 * 2 - 1)
      if i % 50 == 0 then gfx.draw("tile.png", i % 100 == 0 and 0 / 0 or 1 / 0, 50) end
    end
    gfx.set_color(1, 1, 1)
    gfx.draw("tile.png", 100, 100)]], 114, 114)
end)

t.test("an image that arrives late ends the error, and a saved one shows", function()
  local game = t.game [[
    return machine "main" { draw = function() gfx.draw("wall.png", 0, 0, 0, 100) end }]]
  local play = window.run(game)
  play:wait_for_stderr("cannot load the image 'wall.png'")
  screenshot_of("gfx.clear(0, 1, 0)", game, "wall.png")
  play:wait_for_pixel(400, 270, { 0, 255, 0 })
  screenshot_of("gfx.clear(0, 0, 1)", game, "wall.png")
  play:wait_for_pixel(400, 270, { 0, 0, 255 })
end)

t.finish()

-- What the samples do that needs a real window. tests/scripts/samples_spec.lua has the rest.
local t = require "tests.harness"
local window = require "tests.harness.window"

t.test("screens: the splash fills a window of any aspect ratio", function()
  local game = t.copy_of("samples/screens")
  game:edit("main.lua", "SPLASH_TIME = 3", "SPLASH_TIME = 3000")
  local play = window.run(game)
  for _, size in ipairs { { 300, 600 }, { 900, 200 } } do
    local width, height = size[1], size[2]
    play:resize(width, height)
    play:wait_until("the new size", function() return play:screenshot().width == width end)
    for _, corner in ipairs { { 0, 0 }, { width - 1, height - 1 } } do
      play:wait_for_pixel(corner[1], corner[2], { 146, 94, 160 }, 8) -- with a ray on it or not
    end
  end
end)

t.test("agents: closing the window saves", function()
  t.expect(window.run(t.copy_of("samples/agents")):stop())
  t.truthy(t.exists(t.data_home() .. "/stance/sample-agents/saves/quit.save"))
end)

t.finish()

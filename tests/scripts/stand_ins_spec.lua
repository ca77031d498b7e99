-- The scripts of samples/embed, which call C functions, in the player, which has none of them.
local t = require "tests.harness"

t.test("with stand-ins, a sentry that sees the hero fires one burst", function()
  local game = t.copy_of("samples/embed/scripts")
  game:write("conf.lua", [[
    return { stand_ins = {
      look = function() return world.hero_heading end,
      fire = function() world.shots = (world.shots or 0) + 1 end,
    } }
  ]])
  game:write("main.lua", [[
    return machine "main" {
      enter = function()
        world.hero_heading = 0
        spawn("sentry")
      end,
      after(1.5, function() print(world.shots) end),
    }
  ]])
  t.expect(game:run("--frames", 100), { stdout = { "3" }, stderr = "" })
end)

t.finish()

-- What lies over the level during play: hearts, gems, the time, the hero's states and the keys.

local props = require "view.props"
local sprites = require "view.sprites"
local text = require "view.text"

local KEYBOARD = {
  { "← →", "run" }, { "Space", "jump" }, { "↓", "duck" }, { "X", "attack" }, { "Esc", "pause" },
}
local GAMEPAD = {
  { "← →", "run" }, { "A", "jump" }, { "↓", "duck" }, { "X", "attack" }, { "Start", "pause" },
}

local hud = {}

---@param self Main
function hud.draw(self)
  local hero = world.hero
  sprites.look_from(0, 0)
  for heart = 1, hero.max_hearts do
    props.draw("heart", heart <= hero.hearts and 1 or 2, 12 * heart - 2, 14)
  end
  props.draw("gem", 1, 10, 27)

  gfx.origin()
  text.left(("%d / %d"):format(world.gems, world.all_gems), 54, 51, 24, text.WHITE)
  text.centered(text.clock(world.seconds), 915, 12, 24, text.WHITE)
  text.centered("hero.lua:  " .. table.concat(states(hero), " + "), 480, 16, 16, text.WHITE)
  if is_in(self, "playing") then text.key_bar(self.gamepad and GAMEPAD or KEYBOARD) end
end

return hud

-- A heart heals the hero.

local pickup = require "pickup"
local props = require "view.props"

local function collect()
  send(world.hero, "heal", 1)
  audio.play("sounds/heal.wav")
end

return machine "heart" {
  data = { width = 12, height = 16, z = 1 },
  draw = props.heart,
  pickup(collect),
}

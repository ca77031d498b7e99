-- A gem, to collect.

local pickup = require "pickup"
local props = require "view.props"

local function collect()
  world.gems = world.gems + 1
  audio.play("sounds/gem.wav")
end

return machine "gem" {
  data = { width = 12, height = 16, z = 1 },
  draw = props.gem,
  pickup(collect),
}

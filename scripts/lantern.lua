-- A lantern is a checkpoint: it heals the hero and saves the game. main.lua loads it.

local body = require "body"
local props = require "view.props"

-- A game saved in mid-air could be one that cannot be won, so it waits for her to land.
local function is_passed(self)
  return body.touches(self, world.hero) and is_in(world.hero, "grounded")
end

local function save(self)
  world.checkpoint = true
  send(world.hero, "heal", world.hero.max_hearts)
  spawn("burst", { kind = "sparks", x = self.x, y = self.y - 15 })
  audio.play("sounds/checkpoint.wav")
  game.save("checkpoint") -- when this frame ends, with the lantern lit and the hero healed
end

return machine "lantern" {
  data = { width = 64, height = 24 },

  state "dark" { draw = props.dark_lantern, when(is_passed, "lit") },
  state "lit" { draw = props.lit_lantern, enter = save },
}

local sprites = require "sprites"

local QUAD = { 0, 0, 4, 4 }

local function draw(self)
  gfx.set_color(1, 0.5, 0.5)
  gfx.draw("dot.png", QUAD, self.x, self.y, self.vx, 2, 2, 2, 2)
end

return machine "fancy" {
  enter = sprites.place,
  state "flying" { execute = sprites.move, draw = draw },
}

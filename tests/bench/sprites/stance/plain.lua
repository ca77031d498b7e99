local sprites = require "sprites"

return machine "plain" {
  enter = sprites.place,
  state "flying" {
    execute = sprites.move,
    draw = function(self) gfx.draw("dot.png", self.x, self.y) end,
  },
}

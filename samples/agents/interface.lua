-- What is drawn on the screen, over the field. In these, `now()` is the interface's clock.

local look = require "look"

local fill, text = look.fill, look.text

local interface = {}

---@param self Interface
function interface.welcome(self)
  look.landscape(400, look.MOSS)
  text(look.PAPER, 44, "Welcome back", 480, 150)
  text(look.MIST, 18, "Your game was saved when you left.", 480, 216)
  look.states(self, 480, 270)
  look.keys("[Enter] continue [N] new game [Esc] quit")
end

function interface.paused()
  gfx.origin()
  fill(look.faded(look.NIGHT, 0.55), "rectangle", 0, 0, 960, 540)
  text(look.PAPER, 44, "Paused", 480, 50)
  for dot = 1, 3 do
    fill(look.GOLD, "circle", 432 + 24 * dot, 126 + 7 * math.sin(now() * 5 - dot), 6)
  end
end

---@param log_time number How long a line of the log shows.
---@return fun(self: Interface)
function interface.panels(log_time)
  return function(self)
    gfx.origin()
    fill(look.faded(look.NIGHT, 0.75), "rectangle", 16, 16, 270, 176, 10)
    text(look.GOLD, 14, "Messages", 30, 26, "left")
    text(look.MIST, 13, ("%.1f s"):format(now()), 272, 27, "right")
    for row = 1, #self.log do
      local line = self.log[#self.log + 1 - row]
      local opacity = math.max(0, math.min(line.at + log_time - now(), 1))
      text(look.faded(look.PAPER, opacity), 13, line.text, 30, 32 + 19 * row, "left")
    end
    look.states(self, 890, 16)
    look.keys("[Click] walk, or use what is there [Right click] halt [E] door [F] poke "
      .. "[P] pause [Esc] save and quit")
  end
end

return interface

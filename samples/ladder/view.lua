-- How the ladder and its tower look. Nothing here changes the game.

local look = require "look"

local fill, stroke, text = look.fill, look.stroke, look.text
local GROUND, HINGE, LENGTH = 450, 370, 300
local PHASES = { "resting", "lifting", "staying", "dropping" }

local view = {}

local function tower(is_lit)
  fill(look.SLATE, "rectangle", 470, 140, 250, GROUND - 140)
  for x = 470, 690, 55 do fill(look.SLATE, "rectangle", x, 116, 30, 26) end
  for i = 1, 22 do
    fill(look.faded(look.DUSK, 0.5), "rectangle", 478 + i * 83 % 200, 140 + i * 13, 34, 11, 2)
  end
  fill(look.NIGHT, "rectangle", 625, 370, 60, GROUND - 370)
  fill(look.NIGHT, "circle", 655, 370, 30)
  local glow = is_lit and look.GOLD or look.NIGHT
  fill(glow, "rectangle", 495, 170, 50, 40)
  fill(glow, "circle", 520, 172, 25)
  fill(look.MIST, "rectangle", 486, 208, 68, 8, 3)
end

---@param self Ladder
function view.ladder(self)
  look.landscape(GROUND, look.MOSS)
  fill(look.PAPER, "circle", 150, 190, 34)
  tower(is_in(self, "staying"))
  local angle = math.rad(self.angle)
  fill(look.faded(look.GOLD, 0.15), "arc", HINGE, GROUND - 16, 110, -angle, 0)
  gfx.push()
  gfx.translate(HINGE, GROUND - 16)
  gfx.rotate(-angle)
  for x = 24, LENGTH - 30, 26 do stroke(look.WOOD, 5, x, -12, x, 12) end
  stroke(look.GOLD, 6, 0, -13, LENGTH - 20, -13)
  stroke(look.GOLD, 6, 0, 13, LENGTH - 20, 13)
  fill(look.RED, "circle", 0, 0, 20)
  stroke(look.NIGHT, 3, -12, 0, 12, 0)
  stroke(look.NIGHT, 3, 0, -12, 0, 12)
  gfx.pop()
  text(look.PAPER, 26, ("%.1f°"):format(self.angle), HINGE - 40, GROUND - 40, "right")
  look.states(self, HINGE, GROUND + 16)
  look.keys("[Space] hold it still [F] hurry")
end

---A bar of one lap, with a mark that goes by the clock alone: it and the states never part.
---@param times number[] Of each phase.
---@return fun(self: Ladder)
function view.lap(times)
  local lap = times[1] + times[2] + times[3] + times[4]
  return function(self)
    local x = 60
    for index, name in ipairs(PHASES) do
      local width, is_active = 840 * times[index] / lap, is_in(self, name)
      fill(is_active and look.GOLD or look.SLATE, "rectangle", x + 2, 34, width - 4, 32, 8)
      text(is_active and look.NIGHT or look.PAPER, 15, ("%s  %g s"):format(name, times[index]),
        x + width / 2, 41)
      x = x + width
    end
    local mark = 60 + 840 * (elapsed() % lap) / lap
    fill(look.PAPER, "polygon", mark, 68, mark + 7, 80, mark - 7, 80)
    text(look.MIST, 13, ("%.2f s"):format(elapsed()), mark, 83)
  end
end

return view

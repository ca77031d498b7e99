-- How the fighters look. The body follows the movement, and each action draws the arm.

local look = require "look"
local weapons = require "weapons"

local fill, stroke, text = look.fill, look.stroke, look.text
local GROUND = 420
local COLORS = { red = look.RED, blue = look.BLUE }
local STEPS_A_SECOND = { walk = 10, run = 18 }

local view = {}

function view.arena()
  look.landscape(GROUND, look.SLATE)
  fill(look.faded(look.GOLD, 0.25), "circle", 480, 250, 110)
  fill(look.NIGHT, "polygon", 270, 136, 690, 136, 670, 160, 290, 160)
  fill(look.NIGHT, "rectangle", 310, 186, 340, 14)
  for x = 336, 604, 268 do fill(look.NIGHT, "rectangle", x, 160, 20, GROUND - 160) end
  for x = 0, 960, 80 do stroke(look.DUSK, 2, x, GROUND + 4, x + (x - 480) / 6, 540) end
end

---@param bout Bout
function view.scores(bout)
  for _, fighter in ipairs { bout.red, bout.blue } do
    local x = fighter.side == "red" and 30 or 550
    fill(look.DUSK, "rectangle", x, 24, 380, 22, 6)
    fill(COLORS[fighter.side], "rectangle", x, 24, 3.8 * fighter.health, 22, 6)
    text(look.PAPER, 16, fighter.weapon, x, 56, "left")
    look.states(fighter, x + 190, 54)
    if fighter.combo > 1 then text(look.GOLD, 20, "×" .. fighter.combo, x + 380, 54, "right") end
  end
  text(look.PAPER, 22, "VS", 480, 22)
  look.keys(
    "[A D] walk [Left Shift] run [W] jump [S] crouch [F] attack [G] defend [F + G] special "
      .. "[Q] weapon",
    "[← →] walk [Right Shift] run [↑] jump [↓] crouch [K] attack [L] defend [K + L] special "
      .. "[O] weapon")
end

---@param self Fighter
local function body(self)
  local color = is_in(self, "reeling") and look.PAPER or COLORS[self.side]
  local stride = 16 * math.cos(now() * (STEPS_A_SECOND[states(self)[1]] or 0))
  local hip, foot = -48 + 24 * self.crouch, self.height > 0 and -16 or -6
  for _, step in ipairs { stride, -stride } do
    local knee = step / 2 + 6 + 14 * self.crouch
    stroke(look.PAPER, 13, 0, hip, knee, (hip + foot) / 2)
    stroke(look.PAPER, 11, knee, (hip + foot) / 2, step, foot)
  end
  stroke(color, 28, 0, hip - 8, 3, hip - 34)
  stroke(look.NIGHT, 6, -12, hip - 4, 12, hip - 4)
  fill(look.GOLD, "circle", 6, hip - 62, 15)
  stroke(color, 6, -7, hip - 68, 19, hip - 68)
  stroke(color, 4, -7, hip - 68, -26, hip - 62 + 3 * math.sin(now() * 8))
  fill(look.NIGHT, "circle", 14, hip - 60, 2)
end

---The pen stays at the shoulder, facing forward, for the action that draws next.
---@param self Fighter
function view.fighter(self)
  fill(look.faded(look.NIGHT, 0.4), "ellipse", self.x, GROUND + 6, 34 - self.height / 10, 6)
  gfx.translate(self.x, GROUND + 6 - self.height)
  gfx.scale(self.facing, 1)
  body(self)
  gfx.translate(4, -80 + 24 * self.crouch)
end

---@param self Fighter
function view.down(self)
  gfx.translate(self.x, GROUND - 8)
  gfx.scale(self.facing, 1)
  gfx.rotate(-math.min(elapsed() * 6, math.pi / 2))
  body(self)
end

---@param self Fighter
local function arm(self, angle, glint)
  local tip = weapons[self.weapon].reach - 14
  gfx.rotate(angle)
  stroke(look.WOOD, 5, 14, 0, self.weapon == "sword" and 36 or tip - 20, 0)
  if self.weapon == "sword" then
    fill(glint or look.MIST, "polygon", 38, -5, tip - 12, -5, tip, 0, tip - 12, 5, 38, 5)
    stroke(look.GOLD, 4, 37, -10, 37, 10)
  elseif self.weapon == "spear" then
    fill(glint or look.MIST, "polygon", tip - 32, 0, tip - 22, -8, tip, 0, tip - 22, 8)
  else
    fill(glint or look.MIST, "rectangle", tip - 30, -22, 30, 44, 5)
  end
  stroke(COLORS[self.side], 11, 0, 0, 22, 0)
  fill(look.GOLD, "circle", 27, 0, 6)
end

function view.ready(self) arm(self, -0.7) end
function view.reeling(self) arm(self, -2.2) end
function view.wind_up(self) arm(self, -0.7 - 1.4 * elapsed() / weapons[self.weapon].wind_up) end
function view.window(self) arm(self, 0.1, look.GOLD) end

function view.strike(self)
  fill(look.faded(look.PAPER, math.max(0, 0.35 - 2 * elapsed())), "arc",
    0, 0, weapons[self.weapon].reach - 14, -1.5, 0.3)
  arm(self, 0.3)
end

function view.defend(self)
  fill(look.faded(COLORS[self.side], 0.3), "ellipse", 0, 18, 58, 78)
  arm(self, -1.25)
end

function view.special(self)
  local angle = elapsed() * 18
  fill(look.faded(look.GOLD, 0.35), "arc", 0, 0, 140, angle - 2.5, angle)
  arm(self, angle, look.GOLD)
end

return view

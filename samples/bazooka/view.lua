-- How the range, the box and the bazooka look. Nothing here changes the game.

local look = require "look"

local fill, stroke, text = look.fill, look.stroke, look.text
local GROUND, BARREL_Y, TARGET_X = 450, 320, 860

-- The round trip: each state, and what ends it.
local STEPS = {
  { "closed", "key O" }, { "opening", "animation" }, { "open", "key L" },
  { "loading", "3 animations" }, { "loaded", "key Space" }, { "firing", "collision" },
  { "empty", "key O" }, { "closing", "animation" },
}

local view = {}

local function round(x, y)
  fill(look.RED, "polygon", x - 34, y - 13, x - 16, y, x - 34, y + 13)
  fill(look.PAPER, "rectangle", x - 28, y - 8, 46, 16, 3)
  fill(look.RED, "polygon", x + 17, y - 8, x + 35, y, x + 17, y + 8)
end

local function steps(self)
  for index, step in ipairs(STEPS) do
    local x, is_active = 76 + (index - 1) * 115, is_in(self, step[1])
    fill(is_active and look.GOLD or look.SLATE, "rectangle", x - 48, 30, 96, 32, 8)
    text(is_active and look.NIGHT or look.PAPER, 15, step[1], x, 37)
    text(is_active and look.GOLD or look.MIST, 12, step[2], x, 68)
    if index < #STEPS then fill(look.MIST, "polygon", x + 54, 40, x + 62, 46, x + 54, 52) end
  end
  gfx.set_color(look.MIST)
  gfx.set_line_width(2)
  gfx.line(651, 88, 651, 104, 306, 104, 306, 94)
  fill(look.MIST, "polygon", 300, 96, 306, 87, 312, 96)
  text(look.MIST, 12, "condition: a round is left", 478, 108)
end

---@param self Bazooka
function view.range(self)
  look.landscape(GROUND, look.MOSS)
  stroke(look.WOOD, 8, TARGET_X + 6, BARREL_Y, TARGET_X - 18, GROUND)
  stroke(look.WOOD, 8, TARGET_X + 6, BARREL_Y, TARGET_X + 36, GROUND)
  for ring = 5, 1, -1 do
    local color = ring % 2 == 1 and look.RED or look.PAPER
    fill(color, "ellipse", TARGET_X, BARREL_Y, ring * 6, ring * 13)
  end
  fill(look.NIGHT, "rectangle", 72, 386, 116, 64)
  for index = 1, self.rounds do round(130, 450 - index * 24) end
  steps(self)
end

---@param self Bazooka
local function box(self)
  fill(look.faded(look.WOOD, 1 - 0.7 * self.lid), "rectangle", 72, 386, 116, 64)
  text(look.faded(look.NIGHT, 1 - self.lid), 18, "AMMO", 130, 408)
  stroke(look.WOOD, 8, 72, 388, 72, 448)
  stroke(look.WOOD, 8, 188, 388, 188, 448)
  stroke(look.WOOD, 8, 72, 448, 188, 448)
  gfx.push()
  gfx.translate(70, 384)
  gfx.rotate(-1.85 * self.lid)
  fill(look.GOLD, "rectangle", -4, -8, 128, 11, 4)
  gfx.pop()
  text(look.PAPER, 14, self.rounds .. " left", 130, GROUND + 18)
end

---@param self Bazooka
function view.bazooka(self)
  box(self)
  for foot = -44, 44, 44 do stroke(look.MIST, 6, 380, BARREL_Y + 20, 380 + foot, GROUND) end
  fill(look.GREEN, "rectangle", 290, BARREL_Y - 16, 190, 32, 4)
  fill(look.faded(look.MOSS, 0.45), "rectangle", 290, BARREL_Y + 5, 190, 11)
  fill(look.SLATE, "rectangle", 280, BARREL_Y - 21, 20, 42, 4)
  fill(look.SLATE, "rectangle", 466, BARREL_Y - 21, 26, 42, 4)
  fill(look.SLATE, "rectangle", 360, BARREL_Y - 28, 44, 13, 4)
  fill(is_in(self, "loaded") and look.RED or look.NIGHT, "circle", 382, BARREL_Y - 3, 7)
  look.states(self, 382, BARREL_Y - 66, { "loading", "firing" })
  look.keys("[O] open or close the box [L] load [Space] fire")
end

---@param self Bazooka
function view.round_in_hand(self) round(self.round_x, self.round_y) end

function view.backblast()
  for puff = 1, 4 do
    fill(look.faded(look.MIST, math.max(0, 0.5 - elapsed() * 0.7)), "circle",
      280 - puff * 50 * elapsed(), BARREL_Y + puff % 2 * 12 - 6, 10 + puff * 14 * elapsed())
  end
end

function view.explosion()
  local age = elapsed()
  local color = look.faded(age < 0.25 and look.GOLD or look.MIST, math.max(0, 1 - age * 1.5))
  for puff = 1, 9 do
    fill(color, "circle", TARGET_X + math.cos(puff * 0.7) * 130 * age,
      BARREL_Y + math.sin(puff * 0.7) * 130 * age, 34 - puff % 3 * 7)
  end
end

---@param self Rocket
function view.rocket(self)
  for puff = 1, 7 do
    local x = math.max(480, self.x - 50 - puff * 22)
    fill(look.faded(look.MIST, 0.5 - puff * 0.06), "circle", x, self.y, 6 + puff * 1.6)
  end
  fill(look.GOLD, "ellipse", self.x - 42, self.y, 18 + 4 * math.sin(now() * 60), 7)
  round(self.x, self.y)
end

return view

-- How the heroine and her meadow look. Nothing here changes the game.

local look = require "look"

local fill, stroke, text = look.fill, look.stroke, look.text
local GROUND = 440

---Her chart, as boxes: a state, then x, y, width and height.
---@type [string, number, number, number, number][]
local BOXES = {
  { "body", 20, 16, 660, 104 },
  { "on_ground", 32, 44, 244, 66 }, { "standing", 42, 72, 108, 28 },
  { "ducking", 158, 72, 108, 28 },
  { "in_air", 288, 44, 244, 66 }, { "jumping", 298, 72, 108, 28 }, { "diving", 414, 72, 108, 28 },
  { "firing", 544, 44, 124, 66 },
  { "equipment", 692, 16, 248, 104 }, { "unarmed", 704, 44, 108, 66 },
  { "armed", 820, 44, 108, 66 },
}

local view = {}

function view.meadow()
  look.landscape(GROUND, look.MOSS)
  for i, x in ipairs { 60, 130, 690, 780, 890 } do
    local top = GROUND - 130 - i * 37 % 70
    fill(look.NIGHT, "rectangle", x - 5, GROUND - 30, 10, 30)
    fill(look.MOSS, "polygon", x - 42, GROUND - 22, x, top + 30, x + 42, GROUND - 22)
    fill(look.MOSS, "polygon", x - 32, top + 70, x, top, x + 32, top + 70)
  end
  for i = 1, 30 do
    fill(i % 3 == 0 and look.GOLD or look.GREEN, "circle", i * i * 53 % 960, 452 + i * 19 % 46, 2)
  end
end

function view.chart()
  for _, box in ipairs(BOXES) do
    local name, x, y, width, height = box[1], box[2], box[3], box[4], box[5]
    local is_active = is_in(world.heroine, name)
    fill(look.faded(is_active and look.BLUE or look.SLATE, 0.25), "rectangle",
      x, y, width, height, 8)
    text(is_active and look.GOLD or look.MIST, 14, name, x + 10, y + 5, "left")
  end
  look.keys("[← →] walk [Space] jump [↓] duck and charge, or dive [E] draw the gun [X] fire")
end

---@param self Heroine
local function figure(self)
  local is_walking = is_in(self, "standing") and input.axis("left", "right") ~= 0
  local stride = self.height > 0 and 16 or is_walking and 14 * math.sin(now() * 14) or 4
  local hip = self.charge > 0 and -16 or -34 -- she stays low while firing from a duck
  stroke(look.SLATE, 9, -3, hip, -4 - stride, -5)
  stroke(look.MIST, 9, 3, hip, 4 + stride, -5)
  gfx.translate(0, hip)
  fill(look.GOLD, "polygon", 0, -34, -34, -30 + 4 * math.sin(now() * 9), -28, -20, 0, -26)
  fill(look.BLUE, "polygon", -9, -32, 9, -32, 15, 4, -15, 4)
  stroke(look.RED, 9, -10, -52, -24, -42 + 2 * math.sin(now() * 7))
  fill(look.RED, "circle", 0, -47, 14)
  fill(look.PAPER, "circle", 4, -43, 11)
  fill(look.RED, "ellipse", 4, -53, 12, 6)
  fill(look.NIGHT, "circle", 9, -43, 1.8)
  local hand = is_in(self, "firing") and -24 or -12
  stroke(look.PAPER, 6, 2, -25, 20, hand)
  if is_in(self, "armed") then
    fill(look.GREEN, "rectangle", 16, hand - 9, 28, 9, 3)
    fill(look.GREEN, "rectangle", 18, hand - 4, 7, 11, 2)
  end
  if is_in(self, "firing") then fill(look.faded(look.GOLD, 0.8), "circle", 52, hand - 5, 9) end
end

---@param self Heroine
function view.heroine(self)
  local feet = GROUND - self.height
  fill(look.faded(look.NIGHT, 0.4), "ellipse", self.x, GROUND + 3, 26 - self.height / 14, 5)
  if self.charge > 0 then
    fill(look.faded(look.GOLD, 0.3), "arc", self.x, feet, 30 + 60 * self.charge, -math.pi, 0)
    fill(look.NIGHT, "rectangle", self.x - 42, feet + 14, 84, 12, 6)
    fill(look.GOLD, "rectangle", self.x - 40, feet + 16, 80 * math.min(self.charge, 1), 8, 4)
  end
  gfx.push()
  gfx.translate(self.x, feet - 45)
  gfx.scale(self.facing, 1)
  gfx.rotate(is_in(self, "diving") and 2.7 or 0)
  gfx.translate(0, 45)
  figure(self)
  gfx.pop()
  look.states(self, self.x, feet - 130)
end

---@param self Bolt
function view.bolt(self)
  local y = GROUND - self.height - 60
  fill(look.faded(look.GOLD, 0.35), "ellipse", self.x - 12 * self.facing, y, 32, 8)
  fill(look.PAPER, "ellipse", self.x, y, 13, 4)
end

---@param self Blast
function view.blast(self)
  for ring = 1, 3 do
    fill(look.faded(look.GOLD, 0.4 * (1 - self.spread)), "arc",
      self.x, GROUND, 90 + 110 * ring * self.spread, -math.pi, 0)
  end
end

return view

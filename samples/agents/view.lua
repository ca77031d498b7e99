-- How the field and its agents look. Nothing here changes the game.

local field = require "field"
local look = require "look"

local fill, stroke = look.fill, look.stroke
local GATE, HALF_GATE = field.GATE, field.GATE_WIDTH / 2
local SHADOW = look.faded(look.NIGHT, 0.35)

local view = {}

local function wall(top, bottom)
  fill(SHADOW, "rectangle", GATE.x - 6, top + 6, 32, bottom - top)
  fill(look.SLATE, "rectangle", GATE.x - 16, top, 32, bottom - top)
  for y = top + 12, bottom - 24, 34 do fill(look.MIST, "rectangle", GATE.x - 10, y, 20, 14, 3) end
end

---The camera holds for all that the scene owns.
function view.field()
  gfx.clear(look.MOSS)
  gfx.use_camera(field.camera())
  stroke(look.faded(look.WOOD, 0.3), 70, -40, GATE.y, field.WIDTH + 40, GATE.y)
  for i = 1, 220 do
    local x, y = i * i * 31 % field.WIDTH, i * 137 % field.HEIGHT
    if i % 9 == 0 and math.abs(y - GATE.y) > 70 then
      fill(look.faded(look.GREEN, 0.25), "ellipse", x, y, 34, 20)
      fill(look.faded(look.GREEN, 0.25), "ellipse", x + 18, y - 10, 24, 16)
    else
      fill(i % 7 == 0 and look.GOLD or look.faded(look.GREEN, 0.5), "ellipse", x, y, 2, 3)
    end
  end
  fill(look.SLATE, "ellipse", 1420, 620, 150, 80)
  fill(look.BLUE, "ellipse", 1420, 622, 138, 70)
  wall(0, GATE.y - HALF_GATE)
  wall(GATE.y + HALF_GATE, field.HEIGHT)
  if is_in(world.hero, "walking") then
    fill(look.faded(look.GOLD, 0.4), "ellipse", world.hero.goal.x, world.hero.goal.y, 18, 9)
    fill(look.GOLD, "ellipse", world.hero.goal.x, world.hero.goal.y, 6, 3)
  end
end

---@param self Door
function view.door(self)
  local leaf = HALF_GATE * (1 - 0.9 * self.gap)
  fill(look.WOOD, "rectangle", GATE.x - 9, GATE.y - HALF_GATE, 18, leaf - 1, 3)
  fill(look.WOOD, "rectangle", GATE.x - 9, GATE.y + HALF_GATE - leaf + 1, 18, leaf - 1, 3)
  look.states(self, GATE.x, GATE.y - HALF_GATE - 30)
end

---Labels a walker, and puts the pen at its feet, facing `towards`.
---@param self Walker
---@param towards Place?
---@param moods string[]? Parent states to name in the label.
local function stand(self, towards, moods)
  fill(SHADOW, "ellipse", self.x, self.y, 22, 7)
  look.states(self, self.x, self.y - 92, moods)
  gfx.translate(self.x, self.y)
  gfx.scale(towards and towards.x < self.x and -1 or 1, 1)
end

local function person(color, is_walking)
  local stride = is_walking and 7 * math.sin(now() * 12) or 0
  stroke(look.NIGHT, 7, -4, -14, -5 - stride, -3)
  stroke(look.NIGHT, 7, 4, -14, 5 + stride, -3)
  fill(color, "rectangle", -12, -38, 24, 27, 8)
  fill(look.PAPER, "circle", 1, -46, 11)
  fill(look.NIGHT, "circle", 6, -45, 1.8)
end

---@param self Walker
function view.hero(self)
  stand(self, self.goal)
  person(is_in(self, "stunned") and look.RED or look.BLUE, is_in(self, "walking"))
  fill(look.GOLD, "polygon", -16, -50, 18, -50, -4, -66)
end

---@param self Walker
function view.patroller(self)
  stand(self, self.goal)
  person(look.RED, is_in(self, "marching"))
  fill(look.MIST, "arc", 1, -49, 13, math.pi, 2 * math.pi)
  stroke(look.WOOD, 3, 18, -2, 18, -54)
  fill(look.MIST, "polygon", 13, -52, 23, -52, 18, -67)
end

---@param self Walker
function view.creature(self)
  local is_angry = is_in(self, "aggressive")
  local color, spines = is_angry and look.RED or look.PLUM, is_angry and -56 or -43
  local head = is_in(self, "grazing") and -13 + 2 * math.sin(now() * 5) or -28
  stand(self, is_angry and world.hero or self.goal, { "neutral", "aggressive" })
  for x = -16, 14, 10 do stroke(look.NIGHT, 6, x, -12, x, -3) end
  for x = -20, 10, 10 do fill(look.PAPER, "polygon", x, -32, x + 10, -32, x, spines) end
  fill(color, "ellipse", 0, -23, 27, 16)
  fill(color, "ellipse", 26, head, 15, 11)
  fill(look.PAPER, "polygon", 31, head + 6, 38, head + 5, 43, head - 7)
  fill(is_angry and look.GOLD or look.NIGHT, "circle", 28, head - 3, 2.5)
end

return view

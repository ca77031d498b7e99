-- How the fight looks. Nothing here changes the game.

local look = require "look"

local fill, stroke, text = look.fill, look.stroke, look.text
local GROUND = 430
local PHASES = { stalking = look.BLUE, summoning = look.GREEN, raging = look.RED }
local FISTS = { rearing = -190, summoning = -160, slamming = -20, charging = -90 } -- their height

local view = {}

function view.arena()
  look.landscape(GROUND, look.SLATE)
  for x = 90, 870, 260 do
    local top = 170 + x % 7 * 12
    fill(look.NIGHT, "rectangle", x - 20, top, 40, GROUND - top)
    fill(look.NIGHT, "rectangle", x - 30, top, 60, 14)
    fill(look.faded(look.GOLD, 0.15), "circle", x, top - 14, 30)
    fill(look.GOLD, "polygon", x - 10, top, x + 10, top, x + 3 * math.sin(now() * 9 + x), top - 30)
  end
end

---@param self Fight
function view.cutscene(self)
  fill(look.NIGHT, "rectangle", 0, 0, 960, 90 * self.letterbox)
  fill(look.NIGHT, "rectangle", 0, 506 - 60 * self.letterbox, 960, 60 * self.letterbox)
  text(look.PAPER, 24, self.line, 480, 464)
  look.states(self, 480, 30)
  look.keys("[Enter] skip")
end

function view.battle()
  for heart = 1, world.hero.hearts do
    local x = 8 + heart * 32
    fill(look.RED, "circle", x - 6, 32, 7)
    fill(look.RED, "circle", x + 6, 32, 7)
    fill(look.RED, "polygon", x - 12, 36, x, 30, x + 12, 36, x, 49)
  end
  local boss = world.boss
  fill(look.DUSK, "rectangle", 450, 26, 480, 18, 6)
  fill(look.GOLD, "rectangle", 450, 26, 480 * boss.health / boss.full_health, 18, 6)
  for index, phase in ipairs { "raging", "summoning", "stalking" } do
    fill(look.NIGHT, "rectangle", 449 + 160 * index, 26, 2, 18)
    text(is_in(boss, phase) and PHASES[phase] or look.MIST, 14, phase, 370 + 160 * index, 50)
  end
  look.keys("[← →] run [Space] jump [X] attack")
end

---@param words string
---@return fun(self: Fight)
function view.ending(words)
  return function(self)
    text(look.PAPER, 48, words, 480, 60)
    look.states(self, 480, 130)
    look.keys("[Enter] fight again")
  end
end

---Puts the pen at a body's feet, facing forward.
---@param self Body
local function stand(self, width)
  fill(look.faded(look.NIGHT, 0.4), "ellipse", self.x, GROUND + 3, width, 6)
  gfx.translate(self.x, GROUND + 3 - self.height)
  gfx.scale(self.facing, 1)
end

---@param self Boss
function view.boss(self)
  local glow, fist = look.GOLD, FISTS[states(self)[1]] or -56
  for phase, color in pairs(PHASES) do glow = is_in(self, phase) and color or glow end
  look.states(self, self.x, GROUND - self.height - 226)
  gfx.push() -- or the minions, which he owns, would be drawn from his feet
  stand(self, 70)
  if is_in(self, "charging") then gfx.rotate(0.2) end
  if is_in(self, "crumbling") then gfx.scale(1.1, 0.5 + 0.03 * math.sin(now() * 50)) end
  stroke(look.SLATE, 24, -46, -110, -64, fist)
  fill(look.SLATE, "circle", -64, fist, 22)
  fill(look.MIST, "rectangle", -38, -44, 28, 44, 6)
  fill(look.MIST, "rectangle", 10, -44, 28, 44, 6)
  fill(look.MIST, "polygon", -58, -130, 58, -130, 40, -38, -40, -38)
  fill(look.faded(look.SLATE, 0.5), "polygon", -58, -130, -20, -130, -14, -38, -40, -38)
  fill(glow, "polygon", 8, -108, 22, -88, 8, -68, -6, -88)
  fill(look.MIST, "rectangle", -20, -170, 52, 44, 8)
  fill(look.GOLD, "polygon", -20, -164, -22, -192, -7, -178, 6, -196, 19, -178, 34, -192, 32, -164)
  fill(look.NIGHT, "rectangle", -6, -156, 36, 14, 4)
  fill(glow, "circle", 4, -149, 4)
  fill(glow, "circle", 21, -149, 4)
  stroke(look.MIST, 24, 48, -114, 70, fist)
  fill(look.MIST, "circle", 70, fist, 22)
  gfx.pop()
end

---@param self Boss
function view.slam(self)
  fill(look.faded(look.PAPER, math.max(0, 0.6 - 1.5 * elapsed())), "ellipse",
    self.x, GROUND, math.min(150, 60 + 900 * elapsed()), 20)
end

---@param self Body
function view.minion(self)
  stand(self, 18)
  gfx.translate(0, -8 * math.abs(math.sin(now() * 9)))
  fill(look.GREEN, "polygon", -16, -20, -14, -46, -2, -30, 12, -46, 16, -20)
  fill(look.GREEN, "circle", 0, -17, 17)
  fill(look.NIGHT, "circle", 2, -20, 3)
  fill(look.NIGHT, "circle", 11, -20, 3)
end

---@param self Hero
function view.hero(self)
  look.states(self, self.x, GROUND + 20)
  stand(self, 22)
  if is_in(self, "kneeling") then gfx.rotate(0.9) end
  if is_in(self, "blinking") and now() % 0.2 < 0.08 then return end
  local is_running = is_in(self, "fighting") and input.axis("left", "right") ~= 0
  local stride = is_running and 12 * math.sin(now() * 16) or 3
  fill(look.RED, "polygon", -2, -52, -32, -18 + 3 * math.sin(now() * 8), -4, -20)
  stroke(look.NIGHT, 8, -3, -22, -4 - stride, -4)
  stroke(look.NIGHT, 8, 3, -22, 4 + stride, -4)
  fill(look.BLUE, "rectangle", -11, -52, 22, 34, 7)
  fill(look.PAPER, "circle", 1, -62, 12)
  fill(look.NIGHT, "rectangle", 2, -65, 11, 4)
  gfx.translate(8, -40)
  local has_cut = is_in(self, "recovering")
  if has_cut then fill(look.faded(look.PAPER, 0.25), "arc", 0, 0, 74, -1.5, 0.3) end
  gfx.rotate(is_in(self, "winding_up") and -2.1 or has_cut and 0.3 or -0.8)
  fill(look.PAPER, "polygon", 10, -4, 62, -4, 74, 0, 62, 4, 10, 4)
  stroke(look.GOLD, 4, 10, -9, 10, 9)
end

---@param self Body
function view.sparks(self)
  gfx.translate(self.x, GROUND - self.height - 50)
  for _ = 1, 8 do
    gfx.rotate(math.pi / 4)
    stroke(look.GOLD, 3, 8 + 220 * elapsed(), 0, 28 + 150 * elapsed(), 0)
  end
end

return view

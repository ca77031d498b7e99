-- How everything looks that is neither a character nor the landscape.

local sprites = require "view.sprites"
local text = require "view.text"

local SHEET = { path = "art/props.png", width = 32, height = 32 }
local ROWS = {
  gem = 1, heart = 2, lantern = 3, totem = 4, fireball = 5, beacon = 6, flame = 7, plant = 8,
}

local FIRELIGHT = { 1, 0.55, 0.2 }
local BURSTS = {
  dust = { color = { 0.9, 0.82, 0.75 }, size = 3, width = 11, height = 2 },
  sparks = { color = { 1, 0.85, 0.4 }, size = 3, width = 18, height = 18 },
  smoke = { color = { 0.85, 0.82, 0.92 }, size = 10, width = 15, height = 15 },
  glitter = { color = { 0.62, 0.96, 0.93 }, size = 3, width = 12, height = 12 },
}

local props = {}

---Draws one picture of the sheet, standing on `x`, `y`.
---@param name string One of ROWS.
---@param frame integer
function props.draw(name, frame, x, y) sprites.draw(SHEET, ROWS[name], frame, x, y) end

local function glow(x, y, radius)
  gfx.push("all")
  gfx.set_blend_mode("add")
  gfx.set_color(FIRELIGHT, 0.07)
  for ring = 1, 3 do
    gfx.circle("fill", x, y, radius * ring / 3 + math.sin(now() * 7 + ring) / 2)
  end
  gfx.pop()
end

local function hover(self) return self.y - 3 + 1.5 * math.sin(now() * 3 + self.x) end

function props.gem(self) props.draw("gem", sprites.cycle(4, 6), self.x, hover(self)) end
function props.heart(self) props.draw("heart", 1, self.x, hover(self)) end
function props.dark_lantern(self) props.draw("lantern", 1, self.x, self.y + 1) end

function props.lantern_at(x, y)
  props.draw("lantern", 1 + sprites.cycle(2, 5), x, y + 1)
  glow(x, y - 14, 28)
end

function props.lit_lantern(self)
  props.lantern_at(self.x, self.y)
  if elapsed() < 2 then text.tag("Checkpoint", self.x, self.y - 40 - 4 * elapsed(), text.GOLD) end
end

function props.totem(self)
  props.draw("totem", is_in(self, "glowing") and 2 or 1, self.x, self.y + 1)
  if is_in(self, "glowing") then glow(self.x, self.y - 16, 16) end
  text.tag(states(self)[1], self.x, self.y - 35, text.WHITE)
end

function props.fireball(self)
  glow(self.x, self.y - 2, 12)
  sprites.draw(SHEET, ROWS.fireball, sprites.cycle(2, 12), self.x + 2, self.y, -1)
end

---@param self Beacon
function props.beacon(self)
  if self.flame > 0 then
    gfx.push()
    gfx.translate(self.x, self.y - 21)
    gfx.scale(self.flame)
    glow(0, -10, 64)
    props.draw("flame", sprites.cycle(6, 12), 0, 0)
    gfx.pop()
  end
  props.draw("beacon", 1, self.x, self.y + 1)
end

---@param self Burst
function props.burst(self)
  local look = BURSTS[self.kind]
  local size, out = look.size * (1 - self.spread), 1 - 0.7 * (1 - self.spread) ^ 3
  gfx.set_color(look.color)
  for speck = 1, 10 do
    local angle, distance = speck * 2.4 + self.x, out * (0.5 + speck / 20)
    local x = self.x + math.cos(angle) * look.width * distance
    local y = self.y + math.sin(angle) * look.height * distance - 3 * self.spread
    gfx.circle("fill", x, y, size / 2)
  end
end

return props

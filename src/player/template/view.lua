-- How things look. A file that returns no machine is a module, for `require`.

local view = {}

local MIDDLE, GROUND = 480, 430 -- where on the screen a hero at 0, 0 stands
local INK = { 0.16, 0.2, 0.3 }

local function cloud(x, y)
  gfx.set_color(1, 1, 1)
  gfx.rectangle("fill", x, y, 140, 36, 18)
  gfx.circle("fill", x + 50, y + 4, 28)
  gfx.circle("fill", x + 90, y + 8, 22)
end

function view.meadow()
  gfx.clear(0.74, 0.88, 0.97)
  gfx.set_color(1, 0.93, 0.66)
  gfx.circle("fill", 800, 100, 46)
  cloud((260 + now() * 9) % 1100 - 140, 90)
  cloud((720 + now() * 5) % 1100 - 140, 160)

  gfx.set_color(0.67, 0.84, 0.78)
  gfx.ellipse("fill", 190, GROUND, 340, 140)
  gfx.set_color(0.59, 0.8, 0.7)
  gfx.ellipse("fill", 760, GROUND, 380, 100)
  gfx.set_color(0.36, 0.62, 0.42)
  gfx.rectangle("fill", 0, GROUND, 960, 110)

  gfx.set_color(1, 1, 1)
  gfx.set_font("sans", 18)
  gfx.printf("Arrows walk, Space jumps, F1 helps. Edit hero.lua as you play.",
    0, 490, 960, "center")
end

local function body(self)
  local stride = is_in(self, "walking") and math.sin(now() * 16) * 8 or 0
  gfx.set_color(INK)
  gfx.rectangle("fill", -17 + stride, -12, 14, 12, 5)
  gfx.rectangle("fill", 3 - stride, -12, 14, 12, 5)
  gfx.set_color(0.95, 0.45, 0.35)
  gfx.rectangle("fill", -24, -64, 48, 56, 18)
  for _, x in ipairs { -2, 13 } do
    gfx.set_color(1, 1, 1)
    gfx.circle("fill", x, -44, 7)
    gfx.set_color(INK)
    gfx.circle("fill", x + 2, -44, 3.5)
  end
end

-- Centred on x, as far as the edges of the screen allow.
local function label(text, x, y)
  gfx.set_color(INK)
  gfx.set_font("bold", 20)
  local width = gfx.get_text_size(text)
  gfx.print(text, math.max(8, math.min(gfx.get_width() - 8 - width, x - width / 2)), y)
end

function view.hero(self)
  gfx.set_color(0, 0, 0, 0.18)
  gfx.ellipse("fill", MIDDLE + self.x, GROUND + 3, 28 / (1 + self.y / 200), 5)

  label(table.concat(states(self), " + "), MIDDLE + self.x, GROUND - self.y - 100)

  gfx.push()
  gfx.translate(MIDDLE + self.x, GROUND - self.y)
  gfx.scale(self.facing, 1)
  body(self)
  gfx.pop()
end

return view

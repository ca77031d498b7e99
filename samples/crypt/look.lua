-- The palette, strokes and captions of the samples. Each has a copy, so each folder stands alone.

local look = {
  NIGHT = { 0.07, 0.08, 0.15 }, DUSK = { 0.17, 0.17, 0.32 }, SLATE = { 0.31, 0.32, 0.49 },
  MIST = { 0.64, 0.67, 0.81 }, PAPER = { 0.98, 0.94, 0.86 }, WOOD = { 0.64, 0.43, 0.31 },
  RED = { 0.94, 0.37, 0.37 }, GOLD = { 1.00, 0.78, 0.33 }, GREEN = { 0.50, 0.78, 0.43 },
  MOSS = { 0.13, 0.27, 0.28 }, BLUE = { 0.38, 0.70, 0.95 }, PLUM = { 0.56, 0.35, 0.62 },
}

---@type fun(color: gfx.Color, opacity: number): gfx.Color
function look.faded(color, opacity) return { color[1], color[2], color[3], opacity } end

---@type fun(color: gfx.Color, shape: "rectangle"|"circle"|"ellipse"|"polygon"|"arc", ...: number)
function look.fill(color, shape, ...)
  gfx.set_color(color)
  gfx[shape]("fill", ...)
end

---A line with round ends.
---@type fun(color: gfx.Color, width: number, x1: number, y1: number, x2: number, y2: number)
function look.stroke(color, width, x1, y1, x2, y2)
  look.fill(color, "circle", x1, y1, width / 2)
  look.fill(color, "circle", x2, y2, width / 2)
  gfx.set_line_width(width)
  gfx.line(x1, y1, x2, y2)
end

---Text whose top is at `y`, and whose middle, or else the side `align`, is at `x`.
---@type fun(color: gfx.Color, size: number, text: string, x: number, y: number, align?: gfx.Align)
function look.text(color, size, text, x, y, align)
  gfx.set_color(color)
  gfx.set_font("bold", size)
  local share = align == "left" and 0 or align == "right" and 1 or 0.5
  gfx.print(text, x - share * gfx.get_text_size(text), y)
end

---An evening sky and hills, above a ground that starts at `horizon`.
---@type fun(horizon: number, ground: gfx.Color)
function look.landscape(horizon, ground)
  gfx.clear(look.NIGHT)
  for y = 0, horizon, 4 do
    look.fill(look.faded(look.PLUM, 0.8 * (y / horizon) ^ 2), "rectangle", 0, y, 960, 4)
  end
  for i = 1, 40 do look.fill(look.MIST, "circle", i * i * 37 % 960, 124 + i * 71 % 140, 0.8) end
  for i = 0, 5 do look.fill(look.DUSK, "ellipse", i * 200, horizon, 170, 36 + i * 47 % 60) end
  look.fill(ground, "rectangle", 0, horizon, 960, 540 - horizon)
  look.fill(look.faded(look.PAPER, 0.15), "rectangle", 0, horizon, 960, 3)
end

---An entity's innermost states in a label, after whichever of `parents` is active.
---@type fun(entity: Entity, x: number, y: number, parents?: string[])
function look.states(entity, x, y, parents)
  local text = table.concat(states(entity), " + ")
  for _, parent in ipairs(parents or {}) do
    if is_in(entity, parent) then text = parent .. " › " .. text end
  end
  local width = gfx.get_text_size(text, nil, "bold", 14) + 20
  look.fill(look.faded(look.NIGHT, 0.85), "rectangle", x - width / 2, y, width, 24, 12)
  look.text(look.GOLD, 14, text, x, y + 3)
end

---A bar of keys for each row given, such as "[Space] jump [X] fire".
---@type fun(...: string)
function look.keys(...)
  for row, keys in ipairs { ... } do
    local x, y = 16, 540 - 34 * (select("#", ...) - row + 1)
    look.fill(look.NIGHT, "rectangle", 0, y, 960, 34)
    for key, meaning in keys:gmatch("%[(.-)%]([^[]*)") do
      local width = gfx.get_text_size(key, nil, "bold", 13) + 12
      look.fill(look.SLATE, "rectangle", x, y + 6, width, 22, 5)
      look.text(look.PAPER, 13, key, x + 6, y + 9, "left")
      look.text(look.MIST, 13, meaning, x + width + 2, y + 9, "left")
      x = x + width + gfx.get_text_size(meaning) + 14
    end
  end
end

return look

-- The game's lettering and colours.

local FONT = "art/font.ttf" -- sharp at multiples of 8

local text = {
  INK = { 0.11, 0.09, 0.17 },
  WHITE = { 1, 0.96, 0.9 },
  GOLD = { 1, 0.79, 0.3 },
  RED = { 0.94, 0.29, 0.31 },
  GREY = { 0.62, 0.58, 0.74 },
}

---@return number width
function text.width(words, size) return (gfx.get_text_size(words, nil, FONT, size)) end

---Writes with a shadow, from the top left.
---@param words string
---@param color gfx.Color
function text.left(words, x, y, size, color)
  gfx.push("all")
  gfx.set_font(FONT, size)
  gfx.set_color(text.INK)
  gfx.print(words, x, y + size / 8)
  gfx.set_color(color)
  gfx.print(words, x, y)
  gfx.pop()
end

---@param words string
---@param color gfx.Color
function text.centered(words, x, y, size, color)
  text.left(words, x - text.width(words, size) // 2, y, size, color)
end

---Darkens a rectangle, to write on.
function text.shade(x, y, width, height, opacity)
  gfx.push("all")
  gfx.set_color(text.INK, opacity)
  gfx.rectangle("fill", x, y, width, height)
  gfx.pop()
end

---A small label above a point of the level.
---@param words string
---@param color gfx.Color
function text.tag(words, x, y, color)
  x, y = gfx.transform_point(x, y)
  x, y = math.floor(x + 0.5), math.floor(y + 0.5)
  local width = text.width(words, 16) + 10
  gfx.push()
  gfx.origin()
  text.shade(x - width // 2 - 1, y - 22, width, 22, 0.6)
  text.centered(words, x, y - 21, 16, color)
  gfx.pop()
end

---A bar along the bottom of the screen.
---@param keys string[][] Pairs of a key and what it does.
function text.key_bar(keys)
  local width, height = gfx.get_dimensions()
  local x = width / 2 + 16
  for _, key in ipairs(keys) do x = x - (text.width(key[1] .. key[2], 16) + 40) / 2 end
  text.shade(0, height - 30, width, 30, 0.75)
  for _, key in ipairs(keys) do
    text.left(key[1], x, height - 25, 16, text.GOLD)
    text.left(key[2], x + text.width(key[1], 16) + 8, height - 25, 16, text.WHITE)
    x = x + text.width(key[1] .. key[2], 16) + 40
  end
end

---@param seconds number
---@return string # Such as "1:05".
function text.clock(seconds) return ("%d:%02d"):format(seconds // 60, seconds % 60 // 1) end

return text

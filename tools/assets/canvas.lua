-- A picture in memory: made from text or painted, stamped on others, and written as a PNG.

local palette = require "palette"

---@class Canvas
---@field width integer
---@field height integer
---@field pixels table<integer, integer> 0xRRGGBB by place; a clear pixel has no entry.
local Canvas = {}
Canvas.__index = Canvas

---@return Canvas
function Canvas.new(width, height)
  return setmetatable({ width = width, height = height, pixels = {} }, Canvas)
end

---Reads pictures that stand side by side in `text`, a space apart, one letter a pixel.
---@param text string
---@return Canvas ...
function Canvas.parse(text)
  local pictures = {}
  for line in text:gmatch("[^\n]*%S") do
    local index = 0
    for row in line:gmatch("%S+") do
      index = index + 1
      local picture = pictures[index] or Canvas.new(#row, 0)
      assert(#row == picture.width, "a row of the wrong width: " .. line)
      picture.height = picture.height + 1
      for x, letter in row:gmatch("()([^.])") do
        picture:set(x - 1, picture.height - 1, assert(palette[letter], "no colour " .. letter))
      end
      pictures[index] = picture
    end
  end
  return table.unpack(pictures)
end

---Lays out rows of pictures on a grid.
---@param rows Canvas[][]
---@return Canvas
function Canvas.sheet(cell_width, cell_height, rows)
  local columns = 0
  for _, row in ipairs(rows) do columns = math.max(columns, #row) end
  local sheet = Canvas.new(columns * cell_width, #rows * cell_height)
  for y, row in ipairs(rows) do
    for x, cell in ipairs(row) do sheet:stamp(cell, (x - 1) * cell_width, (y - 1) * cell_height) end
  end
  return sheet
end

function Canvas:holds(x, y) return x >= 0 and x < self.width and y >= 0 and y < self.height end

function Canvas:get(x, y) return self:holds(x, y) and self.pixels[y * self.width + x] or nil end

function Canvas:set(x, y, colour)
  if self:holds(x, y) then self.pixels[y * self.width + x] = colour end
end

---Sets each pixel to `colour_at(x, y)`, where that gives a colour.
function Canvas:paint(colour_at)
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do self:set(x, y, colour_at(x, y) or self:get(x, y)) end
  end
  return self
end

function Canvas:stamp(picture, left, top)
  for place, colour in pairs(picture.pixels) do
    self:set(left + place % picture.width, top + place // picture.width, colour)
  end
  return self
end

---A copy with a line of ink around the shape.
function Canvas:outlined()
  return Canvas.new(self.width, self.height):paint(function(x, y)
    local touches = self:get(x - 1, y) or self:get(x + 1, y)
      or self:get(x, y - 1) or self:get(x, y + 1)
    return self:get(x, y) or touches and palette.k
  end)
end

---A copy in one colour.
function Canvas:silhouette(colour)
  return Canvas.new(self.width, self.height):paint(function(x, y)
    return self:get(x, y) and colour
  end)
end

---A copy turned a quarter to the left.
function Canvas:turned()
  return Canvas.new(self.height, self.width):paint(function(x, y)
    return self:get(self.width - 1 - y, x)
  end)
end

function Canvas:write(path)
  local command = "convert -size %dx%d -depth 8 rgba:- -strip PNG32:%s"
  local pipe = assert(io.popen(command:format(self.width, self.height, path), "w"))
  for place = 0, self.width * self.height - 1 do
    local colour = self.pixels[place]
    pipe:write(string.pack(">I4", colour and colour << 8 | 0xff or 0))
  end
  assert(pipe:close(), "ImageMagick's convert could not write " .. path)
end

return Canvas

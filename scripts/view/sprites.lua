-- Drawing pixel art: the view of the level, and the cells of sprite sheets.
-- The files in this folder only draw. They read the game and never change it.

local ZOOM = 3

local sprites = { ZOOM = ZOOM, VIEW_WIDTH = 320, VIEW_HEIGHT = 180 }

---@class Sheet
---@field path string
---@field width integer Of a cell.
---@field height integer

---The nearest place that is a whole pixel of the screen, so that art does not shimmer as it moves.
---@param position number
---@return number
function sprites.snap(position) return math.floor(position * ZOOM + 0.5) / ZOOM end

---Draws what follows in pixels of the art, with `x`, `y` at the top left of the screen.
function sprites.look_from(x, y)
  gfx.origin()
  gfx.set_filter("nearest")
  gfx.scale(ZOOM)
  gfx.translate(-sprites.snap(x), -sprites.snap(y))
end

---Draws a cell with the middle of its bottom edge at `x`, `y`.
---@param sheet Sheet
---@param row integer From 1.
---@param column integer From 1.
---@param facing? integer -1 mirrors it.
function sprites.draw(sheet, row, column, x, y, facing)
  local width, height = sheet.width, sheet.height
  local quad = { (column - 1) * width, (row - 1) * height, width, height }
  x, y = sprites.snap(x), sprites.snap(y)
  gfx.draw(sheet.path, quad, x, y, 0, facing or 1, 1, width / 2, height)
end

---Which of `count` frames to show now, at `rate` frames a second.
---@return integer
function sprites.cycle(count, rate) return math.floor(now() * rate) % count + 1 end

return sprites

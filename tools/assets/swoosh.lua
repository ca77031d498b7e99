-- The crescent that a swung weapon leaves in the air.

local Canvas = require "canvas"
local palette = require "palette"

---A cell of 64 by 40 with what is left of an oval when a copy, `thickness` to the left, is cut out.
---@return Canvas
return function(centre_x, centre_y, radius_x, radius_y, thickness)
  local function inside(x, y)
    return ((x - centre_x) / radius_x) ^ 2 + ((y - centre_y) / radius_y) ^ 2 < 1
  end
  return Canvas.new(64, 40):paint(function(x, y)
    local cut_out = inside(x + thickness, y - thickness // 6)
    if x > centre_x and y < 38 and inside(x, y) and not cut_out then
      return inside(x + thickness // 2 + 1, y) and palette.m or palette.w
    end
  end)
end

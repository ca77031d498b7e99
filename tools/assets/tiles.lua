-- The level's tiles, 16 by 16. The first two rows are ground, in two patterns: a tile's column is
-- the sum of its open sides (1 top, 2 left, 4 right, 8 bottom). The third has a plank and spikes.

local Canvas = require "canvas"
local palette = require "palette"

local earth, stony_earth, turf, plank, spikes = Canvas.parse [[
  dddddddddddddddd dddddddddddddddd ffffffffffffffff YYYYYYYNYYYYYYYN ................
  dddddddddddDDddd ddDDdddddddddddd fgffgfffgffgffgf nnnnnnnNnnnnnnnN ................
  dduudddddddddddd dddddddddddddudd gggggggggggggggg nMnnnMnNnMnnnMnN ................
  duuuDddddddddddd dddddddddddddddd gGgggGGgggGgggGg NNNNNNNNNNNNNNNN ................
  ddDDdddddddddddd ddddddduuudddddd GGGgGGeGgGGGgGGG kkNnkkkkkkkkNnkk ................
  ddddddddddudddDd dddddduuuuuDdddd eGeGGeDeGGeeGGee ..kk........kk.. ................
  dddddddddddddddd dddddduuuuDDdddd DeDeeDDDeeDDeeDD ................ ..w.......w.....
  ddddddDDdddddddd dddddddDDDDddddd DDDDDD.DDDDDDDDD ................ ..w.......w.....
  dddddddddddddddd dddddddddddddddd .D.DD...DD..DD.. ................ .kwk..w..kwk..w.
  dddddddddddddddd dudddddddddddddd ................ ................ .wmk..w..wmk..w.
  dDddddddddduuddd dddddddddddddDDd ................ ................ .wmM.kwk.wmM.kwk
  dddddddddduuuDdd dddddddddddddddd ................ ................ kwmMkwmMkwmMkwmM
  dddddudddddDDddd ddddDddddddddddd ................ ................ wmmMkwmMwmmMkwmM
  dddddddddddddddd dddddddddduddddd ................ ................ wmMMwmmMwmMMwmmM
  dddddddDdddddddd dddddddddddddddd ................ ................ mMMtmMMtmMMtmMMt
  dddddddddddddddd dddddddddddddddd ................ ................ TTTTTTTTTTTTTTTT
]]

local function ground(pattern, open)
  local top, left, right, bottom = open & 1 > 0, open & 2 > 0, open & 4 > 0, open & 8 > 0
  return Canvas.new(16, 16):paint(function(x, y)
    local from_side = math.min(left and x or 16, right and 15 - x or 16)
    local from_top, from_bottom = top and y or 16, bottom and 15 - y or 16
    if from_side + from_top < 1 or from_side + from_bottom < 2 then return nil end
    if top and turf:get(x, y) then return turf:get(x, y) end
    local from_edge = math.min(from_side, from_bottom, from_side + from_bottom - 2)
    if from_edge <= 0 then return palette.k end
    if from_edge <= 1 + (x + y) // 3 % 2 then return left and x < 8 and palette.u or palette.D end
    return pattern:get(x, y)
  end)
end

local plain, stony = {}, {}
for open = 0, 15 do
  plain[open + 1], stony[open + 1] = ground(earth, open), ground(stony_earth, open)
end

return Canvas.sheet(16, 16, { plain, stony, { plank, spikes } })

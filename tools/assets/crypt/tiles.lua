-- The tiles of samples/crypt, 16 by 16: floors, then what is solid, then things that are no tile.

local Canvas = require "canvas"
local palette = require "palette"

local FLAGSTONE, JOINT, WORN = 0x332d4a, 0x29233d, 0x3b3555

local crack, bones, torch, tomb = Canvas.parse [[
  ................ ................ ................ ................
  ................ ................ .......o........ ....kkkkkkkk....
  ...k............ ................ .......oo....... ...kmmmmmmmMk...
  ....k........... ................ ......oyor...... ..kmMMMMMMMMtk..
  ....kk.......... ................ .....royyo...... ..kmMMMTTMMMtk..
  ......k...e..... ...MMM.......... .....roylor..... ..kmMTTTTTTMtk..
  ......k..eG..... ..MMMMM......... ......ollo...... ..kmMMMTTMMMtk..
  .....k.kk....... ..MkMkM......... .....kYYYYk..... ..kmMMMTTMMMtk..
  ....k....k...... ...MMM.....t.... ......knNk...... ..kmMMMTTMMMtk..
  ................ ...t.t....tt.... ......knNk...... ..kmMMMMMMMMtk..
  ................ .........t...... .......kk....... ..kMMMMMMMeMtk..
  ..e............. .......tt....... ................ .kkeMMMMMeGetkk.
  .eGe............ ........t....... ................ kMeGeMMMMMMMMMtk
  ................ ................ ................ kttttttttttttTTk
  ................ ................ ................ kTTTTTTTTTTTTTTk
  ................ ................ ................ .kkkkkkkkkkkkkk.
]]

local relic, flame, ice, heart = Canvas.parse [[
  ................ ................ ................ ................
  ................ ................ ................ ................
  ...llyyyyyyYY... ................ ................ ................
  ...lyRRRRRRyY... ................ ................ ................
  ...lyyyyyyyYY... ................ ................ ....rrr..rrr....
  ...lyyyccyyYY... ................ ................ ...rwwrrrrrrR...
  ....lyyCCyYY.... .......r........ ................ ...rwrrrrrrrR...
  .....yyyyYY..... .......or....... .......c........ ...rrrrrrrrRR...
  .......yY....... ......roo....... ......cwC....... ....rrrrrrRR....
  .......yY....... ......oyor...... ......cwC....... .....rrrrRR.....
  .......yY....... .....royyo...... ......ccC....... ......rrRR......
  .....lyyyYY..... .....oyllo...... ......cCC....... .......RR.......
  ....yyyyyYYY.... ......oyo....... .......C........ ................
  ................ ................ ................ ................
  ................ ................ ................ ................
  ................ ................ ................ ................
]]

local function tile(colour_at) return Canvas.new(16, 16):paint(colour_at) end

local function floor()
  return tile(function(x, y)
    if x == 15 or y == 15 then return JOINT end
    return (y == 0 or (x * 7 + y * y * 3) % 37 == 0) and WORN or FLAGSTONE
  end)
end

local function bricks()
  return tile(function(x, y)
    if y < 2 then return y == 0 and palette.M or palette.t end
    if y == 15 then return palette.k end
    if y % 4 == 2 or (x + (y - 2) // 4 * 4) % 8 == 7 then return JOINT end
    return y % 4 == 3 and palette.t or palette.T
  end)
end

local carpet = tile(function(x, y)
  local is_pattern = math.abs(x - 7.5) + math.abs(y - 7.5) == 5
  return is_pattern and palette.u or 0x55263f
end)

local rock = tile(function(x, y)
  return (y % 8 == 7 or (x + y // 8 * 8) % 16 == 15) and 0x151020 or palette.k
end)

local gate = floor():paint(function(x, y)
  if y % 4 == 1 and x > 1 and x < 11 then return palette.M end
  if x == 5 or x == 6 then return x == 5 and palette.m or palette.t end
end)

return Canvas.sheet(16, 16, {
  { floor(), floor():stamp(crack, 0, 0), floor():stamp(bones, 0, 0), carpet, gate },
  { rock, bricks(), bricks():stamp(torch, 0, 2), floor():stamp(tomb, 0, 0) },
  { relic:outlined(), flame, ice:outlined(), heart:outlined() },
})

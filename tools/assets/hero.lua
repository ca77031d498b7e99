-- The hero's sheet. Each frame is put together from the parts below, facing right, in a cell of
-- 64 by 40 with her feet at the middle of the bottom edge.

local Canvas = require "canvas"
local palette = require "palette"
local swoosh = require "swoosh"

local head, blink, wince = Canvas.parse [[
  ...yyyyy... ...yyyyy... ...yyyyy...
  .yylllyyyy. .yylllyyyy. .yylllyyyy.
  .yllyyyyyyy .yllyyyyyyy .yllyyyyyyy
  Yyyyyyyyyyy Yyyyyyyyyyy Yyyyyyyyyyy
  YyyyYyysYyy YyyyYyysYyy YyyyYyysYyy
  YyyYssssss. YyyYssssss. YyyYksssss.
  YYSsskssks. YYSsssssss. YYSsskssks.
  .YSsskssks. .YSskkskks. .YSsksssss.
  ..YSssssss. ..YSssssss. ..YSssRRss.
]]

local hair_down, hair_back, hair_up = Canvas.parse [[
  ....... ....... .yy....
  ....... ....... .Yyy...
  ....yy. ..yyyy. ..Yyyy.
  ...yyyr yyyyyyr ...Yyyr
  ...yyY. .YYYY.. .......
  ...yY.. ....... .......
  ...yY.. ....... .......
  ..YY... ....... .......
]]

local scarf_down, scarf_wave, scarf_flick, scarf_up = Canvas.parse [[
  ......... ......... ......... ..rr.....
  ......... ......... rr....... ...rrr...
  ......... ...rrr... .rrr..... ....Rrr..
  .......rr .rrrRRrrr ..Rrrrrrr ......Rrr
  ......rrR rrR....RR ....RRRR. .........
  ......rR. ......... ......... .........
  .....rR.. ......... ......... .........
]]

local torso = Canvas.parse [[
  Rrrrrrrr
  .RRrrrR.
  .Bbbbbb.
  .Bbbbbb.
  .NNNNyN.
  BBbbbbbb
]]

local stand, leap, drop, lunge, crouch = Canvas.parse [[
  ....TT..TT.... ....TT..TTT... ....TT..TT.... ...TTT..TTT... ..............
  ....TT..TT.... ...TT....nn... ...TT....TT... ..TTT.....TT.. ..............
  ....nn..NN.... ..nn.....nnn.. ..nn......NN.. .nn.......NN.. ....TT..TTT...
  ....nnn.NNN... ..nn.......... ..nnn.....NNN. .nnn......NNN. ..nnnn...NNN..
]]

local strides = { Canvas.parse [[
  ...TTT..TTT... ....TTTTT..... .....TTTTT.... ...TTT..TTT... ....TTTTT..... .....TTTTT....
  .NNT......nn.. ..NNT.TT...... .....TT.NN.... .nnT......NN.. ..nnT.TT...... .....TT.nn....
  .NN.......nnn. ..NN..nn...... ....nn..NNN... .nn.......NNN. ..nn..NN...... ....NN..nnn...
  .............. ......nnn..... ....nn........ .............. ......NNN..... ....NN........
]] }

local arm_low, arm_ready, arm_thrust = Canvas.parse [[
  ................... ................w.. ...................
  ................... ...............wm.. ...................
  .....bb............ .....bb.......wm... ........y..........
  .....bb.y.......... .....bb...y..wm.... ....bbssywwwwwwwwww
  .....Bssywwwwwww... ......Bbs..ywm..... .....Bssymmmmmmmmm.
  ......ssymmmmmm.... ........ssssy...... ........y..........
  ........y.......... .............y..... ...................
]]

local arm_back, arm_high = Canvas.parse [[
  .......... ......w...
  .......... ......wm..
  .......... ......wm..
  .......... ......wm..
  .......... ......wm..
  .......... ......wm..
  w......... ......wm..
  ww........ ......wm..
  mww....... ....yyyyyy
  .mww...... ......ss..
  ..mww.y... ......ss..
  ...mwy.... .....bb...
  ....yss... ....bbB...
  ...y.ssbb. ..bbbB....
  .......bb. ..bB......
]]

-- Where each arm goes, from the middle of the top of her head.
local ARM_PLACE = {
  [arm_low] = { -7, 9 },
  [arm_ready] = { -7, 9 },
  [arm_thrust] = { -3, 9 },
  [arm_back] = { -11, -2 },
  [arm_high] = { 1, -3 },
}

---@param pose table Parts, and `lean` and `sink`: how far the upper body is moved right and down.
local function frame(pose)
  local x, y = 32 + (pose.lean or 0), 20 + (pose.sink or 0)
  local arm = pose.arm == nil and arm_low or pose.arm
  local cell = Canvas.new(64, 40)
  cell:stamp(pose.scarf or scarf_down, x - 13, y + 6)
  cell:stamp(pose.hair or hair_down, x - 12, y - 1)
  cell:stamp(torso, x - 4, math.min(y + 9, 33))
  cell:stamp(pose.legs or stand, 25, 35)
  cell:stamp(pose.head or head, x - 5, y)
  if arm then cell:stamp(arm, x + ARM_PLACE[arm][1], math.min(y + ARM_PLACE[arm][2], 33)) end
  return cell:outlined()
end

local run = {}
for index, legs in ipairs(strides) do
  run[index] = frame {
    legs = legs, arm = arm_ready, lean = 1, sink = index % 3 == 2 and 1 or 0,
    hair = index % 3 == 2 and hair_up or hair_back,
    scarf = index % 2 == 0 and scarf_wave or scarf_flick,
  }
end

local function cut(thickness)
  return swoosh(36, 28, 23, 13, thickness):stamp(frame {
    legs = lunge, arm = arm_thrust, lean = 2, sink = 1, hair = hair_back, scarf = scarf_wave,
  }, 0, 0)
end

local still, breath = frame {}, frame { sink = 1 }
local hurt = frame { head = wince, legs = drop, lean = -2, hair = hair_up, scarf = scarf_up }
local fallen = Canvas.new(64, 40):stamp(frame({ head = blink, arm = false }):turned(), 2, 2)

return Canvas.sheet(64, 40, {
  { still, still, breath, breath, still, frame { head = blink, sink = 1 } },
  run,
  { frame { legs = leap, arm = arm_ready } },
  { frame { legs = drop, arm = arm_ready, hair = hair_up, scarf = scarf_up } },
  { frame { legs = crouch, sink = 6, lean = 1 } },
  { frame { legs = lunge, arm = arm_back, hair = hair_up, lean = -1 }, cut(8), cut(3), cut(0) },
  { hurt:silhouette(palette.w), hurt },
  { fallen },
  { frame { arm = arm_high, scarf = scarf_wave }, frame { arm = arm_high, scarf = scarf_flick } },
})

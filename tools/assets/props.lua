-- The sheet of things that stand about, fly or can be picked up: cells of 32 by 32, each picture
-- at the middle of the bottom edge.

local Canvas = require "canvas"
local palette = require "palette"

local gem = { Canvas.parse [[
  ...c... ...c... ...c... ...c...
  ..wcC.. ..wcC.. ...w... ..Ccw..
  .wccCC. ..wcC.. ..cwC.. ..Ccw..
  wcccCCC .wccCC. ..cwC.. .CCccw.
  CCCCbbb .CCCbb. ..Ccb.. .bbCCC.
  .CCCbb. ..CCb.. ..Ccb.. ..bCC..
  .CCCbb. ..CCb.. ..Ccb.. ..bCC..
  ..CCb.. ..CCb.. ...C... ..bCC..
  ...b... ...b... ...b... ...b...
]] }

local heart = { Canvas.parse [[
  .rrr.rrr. .TTT.TTT.
  rwwrrrrrR TTTTTTTTT
  rwrrrrrrR TTTTTTTTT
  rrrrrrrRR TTTTTTTTT
  .rrrrrRR. .TTTTTTT.
  ..rrrRR.. ..TTTTT..
  ...rRR... ...TTT...
  ....R.... ....T....
]] }

local lantern = { Canvas.parse [[
  ......M...... ......M...... ......M......
  ....MMttT.... ....MMttT.... ....MMttT....
  M.MMMttttTT.T M.MMMttttTT.T M.MMMttttTT.T
  MMMtttttttTTT MMMtttttttTTT MMMtttttttTTT
  ..TTTTTTTTT.. ..TTTTTTTTT.. ..TTTTTTTTT..
  ..tDDDDDDDT.. ..tooyyyooT.. ..toyyyyyoT..
  ..tDDDDDDDT.. ..toyylyyoT.. ..tyylllyyT..
  ..tDDDDDDDT.. ..tyylllyyT.. ..tyllwllyT..
  ..tDDDMDDDT.. ..tyllwllyT.. ..tylwwwlyT..
  ..tDDMMMDDT.. ..toylwlyoT.. ..tyllwllyT..
  .MMMtttttTTT. .MMMtttttTTT. .MMMtttttTTT.
  ...TTTTTTT... ...TTTTTTT... ...TTTTTTT...
  .....MtT..... .....MtT..... .....MtT.....
  .....MtT..... .....MtT..... .....MtT.....
  .....MtT..... .....MtT..... .....MtT.....
  .....MtT..... .....MtT..... .....MtT.....
  .....MtG..... .....MtG..... .....MtG.....
  .....gtT..... .....gtT..... .....gtT.....
  ....gGttT.... ....gGttT.... ....gGttT....
  ...MMtttTT... ...MMtttTT... ...MMtttTT...
  ..MMtttttTT.. ..MMtttttTT.. ..MMtttttTT..
]] }

local totem = { Canvas.parse [[
  ..r...yy...r.. ..r...yy...r..
  ..rr..yy..rr.. ..rr..yy..rr..
  ...rR.YY.rR... ...rR.YY.rR...
  .nnnnnnnnnnNN. .nnnnnnnnnnNN.
  .nkkknnnkkkNN. .nkkknnnkkkNN.
  .nnDDknkDDnNN. .nnllknkllnNN.
  .nnnnnnnnnnNN. .nnoonnnoonNN.
  .nkwkwkwkwkNN. .nkwkwkwkwkNN.
  .nkkkkkkkkkNN. .nkoyyyyyokNN.
  .nkkkkkkkkkNN. .nkoylllyokNN.
  .nkkwkwkwkkNN. .nkkwkwkwkkNN.
  .nnnnnnnnnnNN. .nnnnnnnnnnNN.
  ..NNNNNNNNNN.. ..NNNNNNNNNN..
  ..rrrrrrrrRR.. ..rrrrrrrrRR..
  ..nnnnnnnnNN.. ..nnnnnnnnNN..
  ..nNnnnnnNNN.. ..nNnnnnnNNN..
  ..nnNnnnNnNN.. ..nnNnnnNnNN..
  ..nnnNnNnnNN.. ..nnnNnNnnNN..
  ..nnnnNnnnNN.. ..nnnnNnnnNN..
  ..nnnnnnnnNN.. ..nnnnnnnnNN..
  ..rrrrrrrrRR.. ..rrrrrrrrRR..
  ..nnnnnnnnNN.. ..nnnnnnnnNN..
  ..nnNnnnnnNN.. ..nnNnnnnnNN..
  ..nnNnnnNnNN.. ..nnNnnnNnNN..
  .nnnnnnnnnNNN. .nnnnnnnnnNNN.
]] }

local fireball = { Canvas.parse [[
  ....r..ooo.. ..r...rooo..
  r..rrooyllo. ....rooyllo.
  .rroooyllwyo r.rrooyllwyo
  ...rrooyllo. ..rroooyllo.
  ..r....ooo.. .....r.ooo..
]] }

local beacon = Canvas.parse [[
  ......nn...Nn...nN......
  ....NnnNNnnNNnnNNnnN....
  yyyyyyyyyyyyyyyyyyyYYYYY
  .YYYYYYYYYYYYYYYYYYYnnn.
  ..MMMttttttttttttttTTT..
  ...MMttttttttttttttTT...
  .....MMttttttttttTT.....
  .......TTTTTTTTTT.......
  ........MMttttTT........
  .......yyyyyyYYYY.......
  ........MMttttTT........
  ........MMtTttTT........
  ........MMTyTtTT........
  ........MTyyyTTT........
  ........MMTyTtTT........
  ........MMtTttTT........
  ........MMttttTG........
  ........gMttttGG........
  .......gGyyyyYYYY.......
  .....MMMMtttttttTTT.....
  .....MMtttttttttTTT.....
  ..MMMMMMMtttttttttTTTT..
  ..MMtttttTttttttTtttTT..
  ..MttttttTttttttTttTTT..
]]

local tuft, flowers, mushrooms, rock = Canvas.parse [[
  .......... ..w....... .......... ..........
  .......... .wyw...r.. ..rrr..... ..........
  ....f..... ..w...ryr. .rwrrR.... ...MMMt...
  .f..g...f. ..g....r.. rrrrwRR... ..MMtttT..
  .g..g..g.. ..g.f..g.. ..ws...rr. .MMttttTT.
  ..g.gg.g.. .gg.g..gg. ..ws..rwRR .MtttttTTT
  ..GgGGgG.. ..G.G..G.. ..ws...ws. ggtttTTTTG
]]

local function cell(picture)
  return Canvas.new(32, 32):stamp(picture, 16 - picture.width // 2, 32 - picture.height)
end

local function inked(pictures)
  local cells = {}
  for index, picture in ipairs(pictures) do
    cells[index] = Canvas.new(32, 32):stamp(cell(picture), 0, -1):outlined()
  end
  return cells
end

-- A drop shape whose sides ripple upward as `phase` goes from 0 to 1.
local function flame(phase)
  return Canvas.new(32, 32):paint(function(x, y)
    local height = (31 - y) / 30
    local ripple = math.sin((height * 1.5 - phase) * 2 * math.pi)
    local width = 11 * math.sqrt(height + 0.45) * (1.25 - height) + ripple
    local heat = 1 - math.abs(x - 15.5 - ripple * 3 * height) / width - height * 0.75
    return heat > 0.68 and palette.w or heat > 0.5 and palette.l or heat > 0.3 and palette.y
      or heat > 0.14 and palette.o or heat > 0.03 and palette.r or nil
  end)
end

local flames = {}
for index = 1, 6 do flames[index] = flame(index / 6) end

return Canvas.sheet(32, 32, {
  inked(gem),
  inked(heart),
  inked(lantern),
  inked(totem),
  { cell(fireball[1]), cell(fireball[2]) },
  inked { beacon },
  flames,
  { cell(tuft), cell(flowers), cell(mushrooms), cell(rock) },
})

-- The orc's sheet, laid out as the hero's is.

local Canvas = require "canvas"
local palette = require "palette"
local swoosh = require "swoosh"

local calm, angry, scared = Canvas.parse [[
  .....NNNN...... .....NNNN...... .....NNNN......
  ....NNNggff.... ....NNNggff.... ....NNNggff....
  g...Gggggggff.. g...Gggggggff.. ....Gggggggff..
  gg.Gggggggggg.. gg.GggkkgggkG.. ...Gggwwwgwww..
  .ggGggkkkggkk.. .ggGggyrkgkry.. ..gGggwkwgwkw..
  .GgGgggykggyk.. .GgGggyyyggyy.. .ggGggwwwgwww..
  ..GGgggggGGggg. ..GGggwggGGggw. gGGGgggggGGggg.
  ...GGgwggggggw. ...GGgwkkkkkkw. ...GGgggkkkggg.
  ...GGgwkkkkkkw. ...GGgwkRRRRkw. ...GGggkRRRkgg.
  ....GGgggggggg. ....GGgggggggg. ....GGgggggggg.
]]

local torso = Canvas.parse [[
  ...GGggggggg..
  .GGGggggggggg.
  GGGNnGGGGGGggg
  GGGgNnggggggGg
  GGGggNngffggGg
  .GGgggNnfffgGg
  .GGggggNnffg..
  .NNNNNNNmmNN..
  .RRRrrrrrrrr..
  .RRRrrRrrRrR..
]]

local stand, stride, pass, stride_back, pass_back = Canvas.parse [[
  ...ggg..GGG... ..ggg....GGG.. ....gggGGG.... ..GGG....ggg.. ....GGGggg....
  ...ggg..GGG... .ggg......GGG. ....gggNNNN... .GGG......ggg. ....GGGnnnn...
  ...nnnn.NNNN.. .nnnn.....NNNN ....nnnn...... .NNNN.....nnnn ....NNNN......
]]

local arm_low, arm_raised, arm_down, arm_flail = Canvas.parse [[
  ....................... ..m.nn................. ....................... .......................
  ....................... ..nnnnn.m.............. ....................... .......................
  ....................... mNnnnnnn............... ....................... .......................
  ..m.n.................. .NNnmnnn............... ....................... .......................
  .nnnnn.m............... ..NNnnnn............... ....................... .......................
  mnnmnnn................ .m.NNnnn............... ....................... .......................
  .Nnnnnn................ .....NNnn.............. ....................... .....g.g...............
  ..NNnnn................ .......Nggg............ ....................... .....ggg...............
  .m.NNnnn............... ........ggg............ ....................... .....ggg...............
  .....NNnn.............. .......NNN............. ....................... .....NNN...............
  .......Nnn............. .......ggG............. ....................... ......ggG..............
  ........Nnn............ ......mggG............. ..m.................... ......mggG.............
  ......mmmNngg.......... ......mmmM............. .mmmM.................. ......mmmM.............
  .....mmmMMggg.......... .....mmmMMM............ mmmMMM................. .....mmmMMM............
  ......gggNNGN.......... ....................... ..gggg................. .......................
  .......GGN............. ....................... ...GgggN.........m..m.. .......................
  ....................... ....................... .....GNNgg......nnnnnn. .......................
  ....................... ....................... .......gggnnnnnnnnmnnnn .......................
  ....................... ....................... ........GGNNNNNnnnnnnnm .......................
  ....................... ....................... ...............NNNNNNN. .......................
]]

---@param pose table Parts, and `lean` and `sink`: how far the upper body is moved right and down.
---`reach` and `lift` move the arm left and up.
local function frame(pose)
  local x, y = 32 + (pose.lean or 0), 19 + (pose.sink or 0)
  local trunk = Canvas.new(64, 40):stamp(pose.legs or stand, 25, 36):stamp(torso, x - 7, y + 7)
  local head = Canvas.new(64, 40):stamp(pose.head or calm, x - 6, y - 3)
  local arm = Canvas.new(64, 40)
  arm:stamp(pose.arm or arm_low, x - (pose.reach or 14), y - 3 - (pose.lift or 0))
  -- Green on green: each part needs ink of its own.
  return trunk:outlined():stamp(head:outlined(), 0, 0):stamp(arm:outlined(), 0, 0)
end

local function gait(head, arm, lean)
  local frames = {}
  for index, legs in ipairs { stride, pass, stride_back, pass_back } do
    frames[index] = frame {
      legs = legs, head = head, arm = arm, lean = lean, sink = index % 2,
      reach = arm == arm_flail and 16 or nil,
    }
  end
  return frames
end

local smash = frame { head = angry, arm = arm_down, legs = stride, lean = 3, sink = 2, reach = 2 }
local hurt = frame { head = scared, legs = stride, lean = -2 }

return Canvas.sheet(64, 40, {
  { frame {}, frame { sink = 1 } },
  gait(calm, arm_low, 0),
  gait(angry, arm_low, 2),
  gait(scared, arm_flail, 1),
  { frame { head = angry, arm = arm_raised, legs = stride, lean = -3, reach = 13, lift = 7 } },
  { swoosh(38, 29, 20, 19, 6):stamp(smash, 0, 0), smash },
  { hurt:silhouette(palette.w), hurt },
})

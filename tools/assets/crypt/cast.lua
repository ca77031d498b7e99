-- The characters of samples/crypt. Each is a body, legs and a weapon, posed into the same frames.

local Canvas = require "canvas"
local palette = require "palette"

local WIDTH, HEIGHT, FEET = 64, 40, 32 -- of a frame; the character stands at its middle

local ember, frost, skeleton, hooded = Canvas.parse [[
  ...orr...... ...cbb...... ............ .....BB.....
  ..rRmmmm.... ..bBmmmm.... ...wwwwww... ....BBbbB...
  .rRmmwmmm... .bBmmwmmm... ..wwwwwwww.. ...BBbbbbB..
  .R.mmmmmmm.. .B.mmmmmmm.. ..mwwwwwwww. ..BBbwwwwwB.
  ..Mmkkkkkk.. ..Mmkkkkkk.. ..mwkkwwkkw. ..BBwkkwkkw.
  ..Mmkykkyk.. ..Mmkckkck.. ..mwkrwwkrw. ..BBwkcwkcw.
  ..MMmmmmmm.. ..MMmmmmmm.. ..mmwwwkwww. ..BBmwwkwww.
  ...MMMMMM... ...MMMMMM... ....mwwwww.. ..BBBwkwkw..
  .mmrrrrrm... .mmbbbbbm... ....wkwkw... .nBBBBBBBB..
  mmMrryyrrm.. mmMbbccbbm.. ..wmwwwwm... nnBBbbbBB...
  MM.Rryyrr... MM.Bbccbb... ..w.kmmk.... NnBBbbbbB...
  ...NNNyNN... ...NNNmNN... ..m.wwww.... .NBBBbBBB...
  ...RRrrrR... ...BBbbbB... ...NNuuNN... ..BB.BB.B...
]]

local ghoul, warden = Canvas.parse [[
  .................. .....y......y.....
  .................. .....Yy.yy.yY.....
  ........GGggg..... ......yyyyyy......
  .......GGggfff.... .....TttMMttt.....
  .......Ggkkgkk.... .....Ttkkkkkk.....
  ...GGGGGgkygky.... .....Ttkrkkrk.....
  ..GGgggGGggggg.... .....TTttkttt.....
  .GGggffgGwkkkw.... ..yyY.TTtkttYyy...
  .GGgggggGGgggGg... .yYYYRTTTTTTYYYy..
  GGGgggggggGGGggg.. .TttRRtMMyMtTtt...
  GGgGGgggukugggGg.. .TttRRtMyyytTtt...
  GGgGGGgggkggggGg.. .TtRRRttMyMtT.....
  GGg.GGGgukugggG... .yyRRRTttttTT.....
  ggg.GGGGgggggG.... ..RRRRYYyyYYY.....
  ggg.NNNNNmmNNN.... ..RRRRTtTTtTT.....
  ....NnnNnnnNnN.... ..R.RRTt..tTT.....
]]

local skull, ghost = Canvas.parse [[
  ....r....... .....cccc....
  ...rr...r... ....cwwwwc...
  .r.ror.rr... ...cwwwwwwc..
  .rrooorror.. ...cwkwwkwc..
  rrooyyoooor. ...cwkwwkwc..
  rooyllllyor. ...cwwwwwwc..
  royllwwwwlo. ..CccmmmmcC..
  roylkkwwkkw. ..CcwmmmmwccN
  royykowwkow. .CCcwwmmwwcyy
  .royllwkwww. .CCccwwwwccll
  .rooylwwww.. .CCcccwwccCyy
  ..rrowkwkw.. CCCccccccCC..
  ....rrooo... C.CC.Ccc.CC..
]]

local LEGS = { Canvas.parse [[
  .ww..ww. ww....ww ..wwww.. .ww.ww..
  .ww..ww. ww....ww ..ww.... ....ww..
]] }

---A line from the hand, at an angle: 0 is ahead, and less is upward.
local function weapon(who, x, y, angle)
  local picture, dx, dy = Canvas.new(WIDTH, HEIGHT), math.cos(angle), math.sin(angle)
  local function dot(along, across, letter)
    picture:set(math.floor(x + dx * along - dy * across + 0.5),
      math.floor(y + dy * along + dx * across + 0.5), palette[letter])
  end
  if who.has_bow then
    for across = -6, 6, 0.5 do dot(4 - across ^ 2 / 10, across, "n") end
  end
  for along = 0, who.length or -1, 0.5 do
    local is_blade = along > 2
    for across = 0, is_blade and who.thickness or 0, 0.5 do
      dot(along, across, is_blade and who.blade or "N")
    end
  end
  return picture:outlined()
end

---The crescent that a weapon leaves in the air.
local function trail(who)
  local radius = who.reach / 2 + 4
  local function inside(x, y)
    return ((x - WIDTH / 2 - who.reach / 2) / radius) ^ 2 + ((y - FEET + 6) / 12) ^ 2 < 1
  end
  return Canvas.new(WIDTH, HEIGHT):paint(function(x, y)
    if x > WIDTH / 2 + 3 and inside(x, y) and not inside(x + 5, y) then
      return inside(x + 2, y) and palette[who.blade] or palette.w
    end
  end)
end

---@param pose table `legs`, the weapon's `angle`, and how far the body should `lean` and `sink`.
local function frame(who, pose)
  local x, y = WIDTH // 2 + (pose.lean or 0), FEET - 3 + (pose.sink or 0)
  local picture = Canvas.new(WIDTH, HEIGHT)
  if who.boots then
    picture:stamp(LEGS[pose.legs or 1]:silhouette(palette[who.boots]), WIDTH // 2 - 4, FEET - 3)
  end
  picture = picture:stamp(who.body, x - who.body.width // 2, y - who.body.height):outlined()
  if pose.has_trail and who.reach then picture:stamp(trail(who), 0, 0) end
  local angle = who.has_bow and 0 or pose.angle or -1
  return picture:stamp(weapon(who, x + who.body.width // 2 - 1, y - 3, angle), 0, 0)
end

---The body alone, turned a quarter to the left that many times.
local function tumbled(who, turns)
  local body = who.body
  for _ = 1, turns do body = body:turned() end
  local left, top = (WIDTH - body.width) // 2, FEET - 1 - body.height
  return Canvas.new(WIDTH, HEIGHT):stamp(body, left, top):outlined()
end

---Each is a list of frames: a picture, its milliseconds, and whether it hits.
local function animations(who)
  local function pose(milliseconds, parts) return { frame(who, parts), milliseconds } end
  local function attack(name, wind_up, lean)
    local blow = pose(70, { angle = 0.3, lean = 3, sink = 1, legs = 2, has_trail = true })
    blow.hits = true
    return { name = name,
      pose(wind_up // 2, { angle = -1.6, lean = -1 }),
      pose(wind_up // 2, { angle = -2.3, lean = lean, sink = 1, legs = 2 }),
      blow, pose(who.follow_through or 250, { angle = 0.7, lean = 2, sink = 1, legs = 2 }) }
  end
  local hurt = frame(who, { lean = -2, angle = -1.9, legs = 2 })
  local all = {
    { name = "idle", pose(400, {}), pose(400, { sink = 1 }) },
    { name = "walk", pose(110, { legs = 2, sink = 1 }), pose(110, { legs = 3 }),
      pose(110, { legs = 2, sink = 1 }), pose(110, { legs = 4 }) },
    { name = "hurt", { hurt:silhouette(palette.w), 70 }, { hurt, 180 } },
    { name = "fall", { hurt:silhouette(palette.w), 90 }, { tumbled(who, 1), 400 } },
    attack("attack", who.wind_up or 0, -2),
  }
  if who.slam then all[#all + 1] = attack("slam", who.slam, -4) end
  if who.rolls then
    all[#all + 1] = { name = "roll", { tumbled(who, 3), 70 }, { tumbled(who, 2), 70 },
      { tumbled(who, 1), 70 }, { tumbled(who, 0), 70 } }
  end
  return who.wind_up and all or { all[1] }
end

local function knight(body, blade)
  return { body = body, boots = "M", blade = blade, length = 10, thickness = 1, reach = 24,
    wind_up = 80, follow_through = 150, rolls = true }
end

local cast = {
  ember = knight(ember, "o"),
  frost = knight(frost, "c"),
  grunt = { body = skeleton, boots = "m", blade = "M", length = 8, thickness = 1, reach = 18,
    wind_up = 480 },
  archer = { body = hooded, boots = "m", has_bow = true, wind_up = 700 },
  brute = { body = ghoul, boots = "G", blade = "n", length = 11, thickness = 2.5, reach = 24,
    wind_up = 520, slam = 1000 },
  cinder = { body = skull, blade = "o", reach = 16, wind_up = 400 },
  guard = { body = warden, boots = "t", blade = "y", length = 15, thickness = 1, reach = 30,
    wind_up = 500, slam = 900 },
  sexton = { body = ghost },
}

for name, who in pairs(cast) do cast[name] = animations(who) end
return cast

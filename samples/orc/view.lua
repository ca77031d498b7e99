-- How the camp and its orcs look. Nothing here changes the game.

local look = require "look"
local orders = require "orders"

local fill, stroke, text = look.fill, look.stroke, look.text
local SHADOW = look.faded(look.NIGHT, 0.35)
local STEPS_A_SECOND = { patrol = 8, attack = 16, flee = 22 }

local view = {}

local function tent(x, y)
  fill(SHADOW, "ellipse", x, y, 66, 8)
  fill(look.WOOD, "polygon", x - 58, y, x, y - 72, x + 58, y)
  fill(SHADOW, "polygon", x, y, x, y - 72, x + 58, y)
  fill(look.NIGHT, "polygon", x - 16, y, x, y - 42, x + 16, y)
end

local function dummy(x, y, lean)
  fill(SHADOW, "ellipse", x, y, 20, 5)
  stroke(look.WOOD, 6, x, y, x + lean, y - 50)
  stroke(look.WOOD, 5, x - 20 + lean, y - 42, x + 20 + lean, y - 42)
  fill(look.GOLD, "ellipse", x + lean * 0.7, y - 32, 11, 16)
  fill(look.GOLD, "circle", x + lean, y - 57, 9)
  fill(look.RED, "circle", x + lean * 0.7, y - 33, 5)
end

---@param camp Camp
function view.camp(camp)
  look.landscape(250, look.MOSS)
  fill(look.PAPER, "circle", 500, 86, 30)
  for index, orc in ipairs(camp.orcs) do
    fill(look.faded(look.WOOD, 0.22), "rectangle", 120, orc.y - 9, 740, 18, 9)
    tent(74, orc.y)
    dummy(846, orc.y, math.max(0, orc.swing - 0.8) * 60)
    if camp.chosen == 0 or camp.chosen == index then
      fill(look.faded(look.GOLD, 0.55), "ellipse", orc.x, orc.y, 32, 8)
    end
  end
end

---@param camp Camp
function view.orders(camp)
  local height = 46
  for _ in pairs(orders) do height = height + 26 end
  fill(look.faded(look.NIGHT, 0.75), "rectangle", 700, 20, 240, height, 10)
  text(look.MIST, 13, "orders.lua", 820, 30)
  local y = 56
  for event, target in pairs(orders) do
    local color = event == camp.last_order and look.GOLD or look.PAPER
    text(color, 17, event, 800, y, "right")
    text(color, 17, "→  " .. target, 812, y, "left")
    y = y + 26
  end
  local chosen = camp.orcs[camp.chosen]
  text(look.PAPER, 24, "Orders go to " .. (chosen and chosen.name or "all"), 24, 22, "left")
  if camp.last_order ~= "" then text(look.MIST, 17, camp.last_order .. "!", 24, 56, "left") end
  look.keys("[Tab] choose [R] rest [P] roam [A] charge [F] panic [D] dance (unknown) "
    .. "[X] stop [S] start")
end

---@param orc Orc
local function body(orc, doing)
  local is_stone = doing == "stopped"
  local skin, cloth = is_stone and look.MIST or look.GREEN, is_stone and look.SLATE or look.WOOD
  local stride = orc.swing == 0 and 8 * math.sin(now() * (STEPS_A_SECOND[doing] or 0)) or 0
  stroke(skin, 9, -6, -18, -7 - stride, -4)
  stroke(skin, 9, 6, -18, 7 + stride, -4)
  gfx.translate(0, is_stone and 0 or math.sin(now() * 3 + orc.y))
  fill(skin, "ellipse", 0, -32, 18, 18)
  fill(cloth, "rectangle", -17, -25, 34, 12, 4)
  fill(skin, "polygon", -4, -60, -20, -66, -6, -50)
  fill(skin, "circle", 5, -55, 13)
  fill(doing == "attack" and look.RED or look.NIGHT, "circle", 10, -58, doing == "flee" and 3 or 2)
  stroke(look.NIGHT, 2, 7, -48, 16, -48)
  fill(look.PAPER, "polygon", 12, -47, 17, -47, 17, -56)
  if doing == "flee" then fill(look.BLUE, "ellipse", -16, -72 + now() * 40 % 12, 3, 4) end
  gfx.translate(12, -32)
  gfx.rotate(orc.swing > 0 and 2.6 * orc.swing ^ 4 - 0.9 or 0.7)
  fill(cloth, "polygon", -2, 4, 2, 4, 7, -34, -7, -34)
  fill(cloth, "circle", 0, -35, 7)
  fill(skin, "circle", 0, 0, 6)
end

---@param orc Orc
function view.orc(orc)
  fill(SHADOW, "ellipse", orc.x, orc.y, 22, 5)
  gfx.push()
  gfx.translate(orc.x, orc.y)
  gfx.scale(orc.facing, 1)
  body(orc, states(orc)[1])
  gfx.pop()
  text(look.PAPER, 12, orc.name, orc.x - 88, orc.y - 68)
  look.states(orc, orc.x - 88, orc.y - 52)
end

return view

-- The title, the panels for pausing, losing and winning, and their menus.

local actors = require "view.actors"
local props = require "view.props"
local scenery = require "view.scenery"
local text = require "view.text"

local MIDDLE = 480
local KEYBOARD = { { "↑ ↓", "choose" }, { "Enter", "confirm" } }
local GAMEPAD = { { "↑ ↓", "choose" }, { "A", "confirm" } }

local screens = {}

---The ledge that the hero waits on.
local function ledge()
  for row = 0, 2 do
    for column = 0, 5 do
      scenery.ground(8 + 16 * column, 148 + 16 * row, (row == 0 and 1 or 0) + column // 5 * 4)
    end
  end
  props.lantern_at(40, 140)
  actors.hero_at(72, 140)
end

function screens.title()
  scenery.backdrop(now() * 8, 0)
  ledge()
  gfx.origin()
  text.centered("EMBER ROAD", MIDDLE, 48, 96, text.GOLD)
  text.centered("Cross the hills and light the beacon", MIDDLE, 166, 24, text.WHITE)
  text.left("Edit scripts/hero.lua\nwhile you play, and save.", 700, 448, 16, text.WHITE)
end

local function panel(heading, color, line)
  gfx.origin()
  text.shade(0, 0, 960, 540, math.min(0.45, elapsed() * 4))
  text.centered(heading, MIDDLE, 48, 72, color)
  text.centered(line, MIDDLE, 140, 24, text.WHITE)
end

local function score()
  return ("%d of %d gems in %s"):format(world.gems, world.all_gems, text.clock(world.seconds))
end

function screens.paused() panel("Paused", text.WHITE, score()) end

function screens.lost()
  local hint = "Light a lantern to save your place"
  panel("You fell", text.RED, world.checkpoint and "Your lantern still burns" or hint)
end

function screens.won()
  local best = text.clock(storage.best_seconds or world.seconds)
  panel("The beacon is lit!", text.GOLD, score() .. "     Best time " .. best)
end

---@param self Main
---@param choices Choice[]
---@param chosen Choice
function screens.menu(self, choices, chosen)
  local top = 468 - 40 * #choices
  gfx.origin()
  text.shade(MIDDLE - 130, top, 260, 40 * #choices + 20, 0.9)
  for index, choice in ipairs(choices) do
    local label, color = choice[1], text.WHITE
    if choice == chosen then label, color = "> " .. label .. " <", text.GOLD end
    if choice.guard and not choice.guard() then color = text.GREY end
    text.centered(label, MIDDLE, top - 24 + 40 * index, 24, color)
  end
  text.key_bar(self.gamepad and GAMEPAD or KEYBOARD)
end

return screens

-- The only agent that hears raw input. It works out what the player means, and tells the others.

local field = require "field"
local tell = require "tell"

local CLICK_RADIUS = 50

local function is_right_button(_, click) return click.button == 2 end
local function halt() tell("hero", "halt") end
local function use_door() tell("door", "toggle") end
local function poke_creature() tell("creature", "provoke") end

---@param click MouseEvent
local function interpret(_, click)
  local x, y = gfx.screen_to_world(field.camera(), click.x, click.y)
  local place = { x = x, y = y }
  if field.distance(place, field.GATE) < CLICK_RADIUS then
    use_door()
  elseif field.distance(place, world.creature) < CLICK_RADIUS then
    poke_creature()
  else
    tell("hero", "move_to", place)
  end
end

return machine "controls" {
  on("mouse.pressed", { guard = is_right_button, action = halt }),
  on("mouse.pressed", interpret),
  on("input.use", use_door),
  on("input.poke", poke_creature),
}

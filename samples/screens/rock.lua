-- A rock drifts across the screen, until it hits the ship or has passed.

local view = require "view"

local CALM_SPEED, FAST_SPEED = 340, 560
local SHIP_RADIUS = 12

---@class Rock
---@field x number
---@field y number
---@field radius number

local function speed() return storage.is_fast and FAST_SPEED or CALM_SPEED end
local function drift(self, dt) self.x = self.x - speed() * dt end
local function has_passed(self) return self.x < -self.radius end
local function hit_ship() send(world.ship, "hit") end

---@param self Rock
local function touches_ship(self)
  local ship = world.ship
  return (self.x - ship.x) ^ 2 + (self.y - ship.y) ^ 2 < (self.radius + SHIP_RADIUS) ^ 2
end

return machine "rock" {
  data = { x = 1010, y = 0, radius = 30 },

  state "drifting" {
    execute = drift,
    draw = view.rock,
    when(touches_ship, { to = "gone", action = hit_ship }),
    when(has_passed, "gone"),
  },
  state "gone" { final = true },
}

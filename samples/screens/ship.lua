-- The ship. It knows nothing of pauses or screens.

local view = require "view"

local SPEED, TOP, BOTTOM = 320, 30, 480
local WRECK_TIME = 0.8

---@class Ship
---@field x number
---@field y number

---@param self Ship
local function steer(self, dt)
  self.y = math.max(TOP, math.min(self.y + input.axis("up", "down") * SPEED * dt, BOTTOM))
end

return machine "ship" {
  data = { x = 160, y = 260, z = 1 },

  state "flying" { execute = steer, draw = view.ship, on("hit", "exploding") },
  state "exploding" { draw = view.explosion, after(WRECK_TIME, "wrecked") },
  state "wrecked" { final = true },
}

-- A shot from her gun.

local view = require "view"

local SPEED, LIFETIME = 800, 1.2

---@class Bolt
---@field x number
---@field height number
---@field facing integer

---@param self Bolt
local function fly(self, dt) self.x = self.x + self.facing * SPEED * dt end

return machine "bolt" {
  data = { x = 0, height = 0, facing = 1 },

  state "flying" { execute = fly, draw = view.bolt, after(LIFETIME, "spent") },
  state "spent" { final = true },
}

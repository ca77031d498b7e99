-- A rocket flies until it strikes the target. When it ends, its spawner hears "ended.rocket".

local view = require "view"

local SPEED, NOSE, TARGET_X = 620, 34, 850

---@class Rocket
---@field x number
---@field y number

local function fly(self, dt) self.x = self.x + SPEED * dt end
local function touches_target(self) return self.x + NOSE >= TARGET_X end

return machine "rocket" {
  data = { x = 0, y = 0 },

  state "flying" { execute = fly, draw = view.rocket, when(touches_target, "burst") },
  state "burst" { final = true },
}

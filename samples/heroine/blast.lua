-- What a full charge sets off.

local view = require "view"

local LIFETIME = 0.6

---@class Blast
---@field x number
---@field spread number From 0 to 1.

---@param self Blast
local function spread(self, t) self.spread = t end

return machine "blast" {
  data = { x = 0, spread = 0 },

  state "spreading" { draw = view.blast, sequence { during(LIFETIME, spread) }, done("spent") },
  state "spent" { final = true },
}

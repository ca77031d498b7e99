-- A puff of dust, sparks, smoke or glitter. It is only for show.

local props = require "view.props"

local LIFETIME = 0.4

---@class Burst
---@field kind "dust"|"sparks"|"smoke"|"glitter"
---@field x number
---@field y number
---@field spread number From 0 to 1 over its life.

---@param self Burst
local function spread(self, t) self.spread = t end

return machine "burst" {
  data = { kind = "dust", spread = 0, z = 5 },
  draw = props.burst,

  state "spreading" { sequence { during(LIFETIME, spread) }, done("gone") },
  state "gone" { final = true },
}

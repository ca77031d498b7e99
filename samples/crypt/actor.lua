-- What every character extends. Each adds its row of data/tuning.csv to this `data`.

local view = require "view"

---@class Actor
---@field kind string Names its row of the tuning, and its sheet in art/.
---@field x number
---@field y number
---@field z number The same as `y`, so that those in front are drawn last.
---@field facing integer 1 is right, and -1 left.
---@field frame integer Of its sheet, from 0.
---@field health number It never changes in play, so it follows every edit of the tuning.
---@field wounds number
---@field speed number
---@field reach number
---@field damage number
---@field rest number Seconds between two attacks.
---@field effect? string What its blows leave on a victim.
---@field stacks table<string, integer> How many of each status effect it has.

local function scorch(self, damage) self.wounds = self.wounds + damage end

return machine "actor" {
  data = { x = 0, y = 0, facing = -1, frame = 0, wounds = 0, stacks = { burn = 0, slow = 0 } },
  draw = view.actor,
  listen("scorched", scorch),
}

-- Each stack takes its `strength` off the victim's clock: its walk, its swings and its rests.

local function set_pace(self, stacks) set_time_scale(self.victim, (1 - self.strength) ^ stacks) end
local function chill(self) set_pace(self, self.victim.stacks.slow) end
local function thaw(self) set_pace(self, self.victim.stacks.slow - 1) end

return machine "slow" {
  extends = require "effects.stack",
  data = read_data("data/effects.csv", { key = "kind" }).slow,

  state "lasting" { enter = chill, exit = thaw },
}

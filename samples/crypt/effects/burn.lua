-- Each stack does its `strength` in damage, twice a second.

local function scorch(self) send(self.victim, "scorched", self.strength) end

return machine "burn" {
  extends = require "effects.stack",
  data = read_data("data/effects.csv", { key = "kind" }).burn,

  state "lasting" { every(0.5, scorch) },
}

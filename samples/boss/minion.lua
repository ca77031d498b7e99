-- A minion. It has no rule for the end of its phase: the boss's scene sees to that.

local body = require "body"
local view = require "view"

local SPEED, REACH = 110, 34
local BITE_INTERVAL = 0.8

return machine "minion" {
  data = { x = 0, height = 0, facing = 1 },

  state "hunting" {
    tags = "foe",
    execute = body.chase(SPEED, REACH / 2),
    draw = view.minion,
    every(BITE_INTERVAL, body.attack(REACH)),
    on("hit", "slain"),
  },
  state "slain" { final = true },
}

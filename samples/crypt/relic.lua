-- The chalice. The last gate stays shut until a hero has it.

local body = require "body"
local view = require "view"

local function is_touched(self) return body.is_near(self, "hero", 12) end

local function take(self)
  broadcast("relic.taken", (body.nearest(self, "hero")))
  audio.play("sounds/heal.wav")
end

return machine "relic" {
  state "waiting" {
    tags = "holds_gate",
    draw = view.relic,
    when(is_touched, { to = "taken", action = take }),
  },
  state "taken" { final = true },
}

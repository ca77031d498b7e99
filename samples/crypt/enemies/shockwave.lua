-- The ring that a slam leaves for a moment.

local view = require "view"

local SECONDS = 0.25

local function boom() audio.play("sounds/fire.wav") end
local function draw(self) view.shockwave(self, elapsed() / SECONDS) end

return machine "shockwave" {
  state "spreading" { enter = boom, draw = draw, after(SECONDS, "gone") },
  state "gone" { final = true },
}

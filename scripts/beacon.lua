-- The beacon at the end of the road. Reaching it plays a short cutscene and wins the game.

local body = require "body"
local props = require "view.props"

---@class Beacon: Body
---@field flame number From 0, out, to 1.

local function is_reached(self)
  return body.touches(self, world.hero) and is_in(world.hero, "alive")
end

local function cheer() send(world.hero, "cheer") end

local function ignite(self)
  spawn("burst", { kind = "sparks", x = self.x, y = self.y - 26 })
  send(world.camera, "shake")
  audio.play("sounds/win.wav")
end

---@param self Beacon
local function grow(self, t) self.flame = t end

local function announce(self) send(spawner(self), "beacon.lit") end

return machine "beacon" {
  data = { width = 48, height = 64, flame = 0 },
  draw = props.beacon,

  state "cold" { when(is_reached, "burning") },
  state "burning" { sequence { cheer, wait(0.4), ignite, during(0.5, grow), wait(1), announce } },
}

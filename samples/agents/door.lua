-- The door in the wall. A message that comes while it moves waits until it has stopped.

local tell = require "tell"
local view = require "view"

local SLIDE_TIME = 0.5

---@class Door
---@field gap number From 0, shut, to 1.

local function slide_open(self, t) self.gap = t end
local function slide_shut(self, t) self.gap = 1 - t end
local function warn_hero() tell("hero", "door_closing") end

return machine "door" {
  data = { gap = 0 },
  draw = view.door,

  state "shut" { on("toggle", "opening") },
  state "opening" { defer("toggle"), sequence { during(SLIDE_TIME, slide_open) }, done("open") },
  state "open" { on("toggle", { to = "closing", action = warn_hero }) },
  state "closing" { defer("toggle"), sequence { during(SLIDE_TIME, slide_shut) }, done("shut") },
}

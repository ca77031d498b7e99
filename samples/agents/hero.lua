-- The hero goes where he is told. A player, a cutscene or a test could be the one telling him.

local field = require "field"
local view = require "view"

local SPEED = 180
local STUN_TIME = 0.4

local function to_place(_, place) return place end

---The way may be barred now, so he sets out again.
---@param self Walker
local function think_again(self) raise("move_to", self.goal) end

return machine "hero" {
  data = { x = 620, y = 440, z = 440 },
  draw = view.hero,

  state "free" {
    on("move_to", "walking"),
    on("bite", "stunned"),

    state "standing" {},
    state "walking" {
      sequence { field.walk(SPEED, to_place) },
      done("standing"),
      on("halt", "standing"),
      on("door_closing", think_again),
    },
  },
  state "stunned" { defer("move_to"), after(STUN_TIME, "free") },
}

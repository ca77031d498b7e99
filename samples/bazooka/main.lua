-- Bazooka: open the box, load, fire twice and close it. It teaches the four reasons to move on:
--   * a key:                on("input.load", ...)
--   * an animation's end:   done(...), once the state's sequence has played
--   * a collision:          on("ended.rocket", ...), since a rocket ends when it strikes
--   * a condition:          when(has_rounds, ...)
-- A key that the current state has no rule for does nothing, so no flags are needed.

local view = require "view"

local ROUNDS = 2
local LID_TIME, STAGE_TIME, SMOKE_TIME = 0.8, 0.6, 0.7
local BOX_X, BOX_Y = 130, 420 -- where a round lies
local BREECH_X, BARREL_X, BARREL_Y = 230, 360, 320

---@class Bazooka
---@field rounds integer In the box.
---@field lid number From 0, shut, to 1.
---@field round_x number Where the round in hand is.
---@field round_y number

---An animation, as items for a state: moves a field of `self` gently, then goes on.
---@param field string
---@param from number
---@param to number
---@param seconds number
---@param next_state string
---@return stance.Items
local function animate(field, from, to, seconds, next_state)
  local function ease(self, t) self[field] = from + (to - from) * t * t * (3 - 2 * t) end
  return { sequence { during(seconds, ease) }, done(next_state) }
end

local function has_rounds(self) return self.rounds > 0 end
local function restock(self) self.rounds = ROUNDS end
local function launch() spawn("rocket", { x = BARREL_X, y = BARREL_Y }) end

---@param self Bazooka
local function take_round(self)
  self.rounds = self.rounds - 1
  self.round_x, self.round_y = BOX_X, BOX_Y
end

return machine "main" {
  data = { rounds = ROUNDS, lid = 0, round_x = BOX_X, round_y = BOX_Y },
  scene = true,
  draw = view.range,
  draw_after = view.bazooka,

  state "closed" { enter = restock, on("input.lid", "opening") },
  state "opening" { animate("lid", 0, 1, LID_TIME, "open") },
  state "open" { on("input.load", "loading") },

  state "loading" {
    enter = take_round,
    draw = view.round_in_hand,

    state "lifting" { animate("round_y", BOX_Y, BARREL_Y, STAGE_TIME, "aligning") },
    state "aligning" { animate("round_x", BOX_X, BREECH_X, STAGE_TIME, "inserting") },
    state "inserting" { animate("round_x", BREECH_X, BARREL_X, STAGE_TIME, "loaded") },
  },
  state "loaded" { on("input.fire", "firing") },

  state "firing" {
    state "in_flight" { enter = launch, draw = view.backblast, on("ended.rocket", "struck") },
    state "struck" { draw = view.explosion, after(SMOKE_TIME, "counting") },
    state "counting" { when(has_rounds, "open"), when(true, "empty") },
  },

  state "empty" { on("input.lid", "closing") },
  state "closing" { animate("lid", 1, 0, LID_TIME, "closed") },
}

-- Ladder: it rests 2 s, lifts for 4, stays 2 and drops for 4. It teaches that
--   * `after` waits, and `during` moves a value smoothly, ending on exactly its goal;
--   * each state begins at the very moment the last one ended, even in the middle of a frame, so
--     a lap takes 12 s at any frame rate. Try `stance run samples/ladder --dt 0.7`;
--   * a push freezes a movement, and a time scale hurries it, with no code of its own.

local view = require "view"

local REST_TIME, LIFT_TIME, STAY_TIME, DROP_TIME = 2, 4, 2, 4
local FLAT, RAISED = 0, 60 -- degrees
local HURRY = 4

---@class Ladder
---@field angle number In degrees.

---@param from number
---@param to number
---@return fun(self: Ladder, t: number)
local function tilt(from, to)
  return function(self, t) self.angle = from + (to - from) * t end
end

local function hurry(self) set_time_scale(self, HURRY) end
local function slow_down(self) set_time_scale(self, 1) end

return machine "main" {
  data = { angle = FLAT },
  draw = view.ladder,
  on("input.hold", { push = "held" }),
  on("input.hurry", hurry),
  on("input.hurry.released", slow_down),

  state "cycling" {
    draw = view.lap { REST_TIME, LIFT_TIME, STAY_TIME, DROP_TIME },

    state "resting" { after(REST_TIME, "lifting") },
    state "lifting" { sequence { during(LIFT_TIME, tilt(FLAT, RAISED)) }, done("staying") },
    state "staying" { after(STAY_TIME, "dropping") },
    state "dropping" { sequence { during(DROP_TIME, tilt(RAISED, FLAT)) }, done("resting") },
  },

  state "held" { overlay = true, on("input.hold.released", { pop = true }) },
}

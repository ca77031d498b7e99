-- Orc: a first state machine. It teaches that
--   * rules are values, so a table from events to states (orders.lua) can make them (orc.lua);
--   * many entities share one machine, and each has its own state and its own `self`;
--   * an event that no rule takes, such as "dance", does nothing;
--   * one event can stop a machine, and a later one start it again.
-- This file only spawns the orcs and passes your orders on.

local view = require "view"

local ORDER_KEYS = {
  "input.rest", "input.roam", "input.charge", "input.panic",
  "input.dance", "input.stop", "input.start",
}

---@class Camp
---@field orcs Orc[]
---@field chosen integer Which orc takes orders; 0 is all of them.
---@field last_order string

---@param self Camp
local function muster(self)
  self.orcs = {
    spawn("orc", { name = "Brug", x = 300, y = 310 }),
    spawn("orc", { name = "Hazka", x = 420, y = 395 }),
    spawn("orc", { name = "Torv", x = 540, y = 480 }),
  }
end

---@param self Camp
local function choose_next(self) self.chosen = (self.chosen + 1) % (#self.orcs + 1) end

---@param self Camp
---@param event string
local function give_order(self, _, event)
  self.last_order = event:match("^input%.(.+)")
  for index, orc in ipairs(self.orcs) do
    if self.chosen == 0 or self.chosen == index then send(orc, self.last_order) end
  end
end

return machine "main" {
  data = { chosen = 0, last_order = "" },

  state "camp" {
    scene = true,
    enter = muster,
    draw = view.camp,
    draw_after = view.orders,
    on("input.next_orc", choose_next),
    on(ORDER_KEYS, give_order),
  },
}

-- An orc. While you play, add a state here and a line for `dance` to orders.lua, then press D.

local orders = require "orders"
local view = require "view"

local PATROL_SPEED, CHARGE_SPEED, FLEE_SPEED = 70, 200, 260 -- pixels a second
local TENT, WEST_POST, EAST_POST, DUMMY = 150, 260, 680, 790
local SWING_TIME = 0.6
local FRIGHT_TIME = 4

---@class Orc
---@field name string
---@field x number
---@field y number
---@field facing integer 1 is right, and -1 left.
---@field swing number How far the club is through a blow, from 0 to 1.

---@param state_for table<string, string>
---@return stance.Items
local function rules_from(state_for)
  local rules = {}
  for event, target in pairs(state_for) do rules[#rules + 1] = on(event, target) end
  return rules
end

---@param self Orc
local function walk_to(self, goal, step)
  if goal ~= self.x then self.facing = goal > self.x and 1 or -1 end
  self.x = math.abs(goal - self.x) <= step and goal or self.x + self.facing * step
end

---@param self Orc
local function patrol(self, dt)
  if self.x >= EAST_POST then self.facing = -1 end
  if self.x <= WEST_POST then self.facing = 1 end
  self.x = self.x + self.facing * PATROL_SPEED * dt
end

local function charge(self, dt) walk_to(self, DUMMY, CHARGE_SPEED * dt) end
local function run_home(self, dt) walk_to(self, TENT, FLEE_SPEED * dt) end
local function is_at_dummy(self) return self.x == DUMMY end
local function swing_club(self, t) self.swing = t end
local function lower_club(self) self.swing = 0 end

return machine "orc" {
  data = { name = "Orc", x = 300, y = 400, facing = 1, swing = 0 },
  draw = view.orc,

  state "running" {
    rules_from(orders),
    on("stop", "stopped"),

    state "idle" {},
    state "patrol" { execute = patrol },
    state "attack" {
      execute = charge,
      exit = lower_club,
      sequence { wait_until(is_at_dummy), { during(SWING_TIME, swing_club), loop = true } },
    },
    state "flee" { execute = run_home, after(FRIGHT_TIME, "idle") },
  },

  -- The table's rules belong to "running", so here an orc is deaf to them.
  state "stopped" { on("start", "running") },
}

-- The heroine. Change a number while she is in mid-air, and save.

local view = require "view"

local WALK_SPEED, JUMP_SPEED, DIVE_SPEED = 240, 720, 900 -- pixels a second
local GRAVITY = 1600
local WEST_EDGE, EAST_EDGE = 30, 930
local CHARGE_TIME = 1.2
local FIRE_TIME = 0.25

---@class Heroine
---@field x number
---@field height number Above the ground.
---@field rise number Her upward speed.
---@field facing integer 1 is right, and -1 left.
---@field charge number From 0 to 1.

local function has_landed(self) return self.height <= 0 and self.rise < 0 end
local function is_armed(self) return is_in(self, "armed") end
local function is_charged(self) return self.charge >= 1 end
local function let_go_of_duck() return not input.down("duck") end

---@param self Heroine
local function walk(self, dt)
  local direction = input.axis("left", "right")
  if direction ~= 0 then self.facing = direction > 0 and 1 or -1 end
  self.x = math.max(WEST_EDGE, math.min(self.x + direction * WALK_SPEED * dt, EAST_EDGE))
end

---@param self Heroine
local function fall(self, dt)
  self.height = math.max(0, self.height + (self.rise - GRAVITY * dt / 2) * dt)
  self.rise = self.rise - GRAVITY * dt
end

local function leap(self) self.rise = JUMP_SPEED end
local function plunge(self) self.rise = -DIVE_SPEED end
local function build_charge(self, dt) self.charge = self.charge + dt / CHARGE_TIME end
local function lose_charge(self) self.charge = 0 end
local function unleash(self) spawn("blast", { x = self.x }) end

---@param self Heroine
local function shoot(self)
  spawn("bolt", { x = self.x + 46 * self.facing, height = self.height, facing = self.facing })
end

return machine "heroine" {
  parallel = true,
  data = { x = 300, height = 0, rise = 0, facing = 1, charge = 0, z = 1 },
  draw = view.heroine,

  state "body" {
    on("input.fire", { push = "firing", guard = is_armed }),

    state "on_ground" {
      on("input.jump", "jumping"),

      state "standing" { execute = walk, on("input.duck", "ducking") },
      state "ducking" {
        execute = build_charge,
        exit = lose_charge,
        when(is_charged, { to = "standing", action = unleash }),
        -- A condition, since she would miss the event of a key let go while she fires.
        when(let_go_of_duck, "standing"),
      },
    },

    state "in_air" {
      execute = fall,
      when(has_landed, "on_ground"),

      state "jumping" { enter = leap, execute = walk, on("input.duck", "diving") },
      state "diving" { enter = plunge },
    },

    -- What lies beneath is frozen: a jump hangs in the air, and a charge keeps.
    state "firing" { enter = shoot, ignore("input.fire"), after(FIRE_TIME, { pop = true }) },
  },

  state "equipment" {
    state "unarmed" { on("input.equip", "armed") },
    state "armed" { on("input.equip", "unarmed") },
  },
}

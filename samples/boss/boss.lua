-- The Stone King. His health picks his phase.

local body = require "body"
local view = require "view"

local HEALTH, SUMMON_AT, RAGE_AT = 12, 8, 4
local WALK_SPEED, CHARGE_SPEED = 70, 520
local WIDTH, SLAM_REACH = 60, 150
local MINIONS, SUMMON_RANGE = 3, 280

---@class Boss: Body
---@field health integer
---@field full_health integer

---@param health integer
---@return stance.Condition
local function is_down_to(health)
  return function(self) return self.health <= health end
end

local function take_hit(self) self.health = self.health - 1 end
local function can_slam(self) return body.is_near_hero(self, SLAM_REACH - 40) end
local function needs_minions() return #entities("minion") < MINIONS end
local function summon(self) spawn("minion", { x = self.x + self.facing * SUMMON_RANGE }) end
local slam, trample = body.attack(SLAM_REACH), body.attack(WIDTH)

---@param self Boss
local function charge(self, dt)
  body.move(self, self.facing * CHARGE_SPEED * dt)
  trample(self)
end

return machine "boss" {
  data = { x = 700, height = 0, facing = -1, health = HEALTH, full_health = HEALTH },
  draw = view.boss,

  state "waiting" { on("fight", "fighting") },

  state "fighting" {
    tags = "foe",
    on("hit", take_hit),
    -- The first of these that holds wins, and does nothing if he is already there.
    when(is_down_to(0), "crumbling"),
    when(is_down_to(RAGE_AT), "raging"),
    when(is_down_to(SUMMON_AT), "summoning"),

    state "stalking" {
      state "walking" { execute = body.chase(WALK_SPEED, WIDTH), when(can_slam, "rearing") },
      state "rearing" { after(0.7, "slamming") },
      state "slamming" { enter = slam, draw = view.slam, after(1.2, "walking") },
    },

    state "summoning" {
      scene = true,
      execute = body.face_hero,
      sequence { { wait_until(needs_minions), summon, wait(0.7), loop = true } },
    },

    state "raging" {
      state "aiming" { execute = body.face_hero, after(0.8, "charging") },
      state "charging" { execute = charge, after(0.9, "panting") },
      state "panting" { after(1.2, "aiming") },
    },
  },

  state "crumbling" { after(1, "gone") },
  state "gone" { final = true },
}

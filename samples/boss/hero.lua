-- The hero. Set HIT_STOP or BUFFER to 0 while you play, and feel what they were doing.

local body = require "body"
local view = require "view"

local RUN_SPEED = 280
local JUMP_TIME, JUMP_HEIGHT = 0.75, 170
local WIND_UP_TIME, RECOVERY_TIME, REACH = 0.1, 0.3, 120
local HIT_STOP = 0.09 -- both freeze for this long when a blow lands
local BUFFER = 0.2 -- a press that comes this much too early still counts
local BLINK_TIME = 1.2
local HEARTS = 5

---@class Hero: Body
---@field hearts integer

---@param self Hero
local function run(self, dt)
  local direction = input.axis("left", "right")
  if direction ~= 0 then self.facing = direction > 0 and 1 or -1 end
  body.move(self, direction * RUN_SPEED * dt)
end

local function arc(self, t) self.height = 4 * JUMP_HEIGHT * t * (1 - t) end
local function drop(self) self.height = 0 end
local function lose_heart(self) self.hearts = self.hearts - 1 end
local function is_beaten(self) return self.hearts <= 0 end

---@param self Hero
local function cut(self)
  for _, foe in ipairs(tagged("foe")) do
    local ahead = (foe.x - self.x) * self.facing
    if ahead > -REACH / 4 and ahead < REACH and self.height < REACH then
      send(foe, "hit")
      set_time_scale(self, 0, HIT_STOP)
      set_time_scale(foe, 0, HIT_STOP)
      spawn("sparks", { x = (self.x + foe.x) / 2, height = self.height })
    end
  end
end

return machine "hero" {
  data = { x = 260, height = 0, facing = 1, hearts = HEARTS, z = 1 },
  draw = view.hero,

  state "watching" { on("fight", "fighting") },

  state "fighting" {
    parallel = true,
    execute = run,
    when(is_beaten, "kneeling"),

    state "legs" {
      state "grounded" { on("input.jump", "jumping") },
      state "jumping" {
        defer("input.jump", BUFFER),
        sequence { during(JUMP_TIME, arc) },
        done("grounded"),
      },
    },
    state "sword" {
      state "ready" { on("input.attack", "swinging") },
      state "swinging" {
        defer("input.attack", BUFFER),

        state "winding_up" { after(WIND_UP_TIME, "recovering") },
        state "recovering" { enter = cut, after(RECOVERY_TIME, "ready") },
      },
    },
    state "health" {
      state "exposed" { on("hit", { to = "blinking", action = lose_heart }) },
      state "blinking" { after(BLINK_TIME, "exposed") },
    },
  },

  state "kneeling" { enter = drop, after(1, "fallen") },
  state "fallen" { final = true },
}

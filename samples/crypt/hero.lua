-- One machine for both players: `set_player` decides whose keys each hero hears and polls.

local animation = require "animation"
local body = require "body"
local tuning = read_data("data/tuning.csv", { key = "kind" })
local view = require "view"

local ROLL_SPEED = 150
local BUFFER = 0.2 -- a press that comes this much too early still counts
local HELP_RANGE, HELP_TIME = 24, 1.5
local ANY_MOVE = { "input.left", "input.right", "input.up", "input.down", "input.attack" }

---@class Hero: Actor
---@field player integer
---@field heading number The way that it last walked, in radians.

local function stick() return input.axis("left", "right"), input.axis("up", "down") end

local function wants_to_walk()
  local x, y = stick()
  return x ~= 0 or y ~= 0
end

---@param self Hero
local function steer(self)
  local x, y = stick()
  if x ~= 0 then self.facing = x > 0 and 1 or -1 end
  if wants_to_walk() then self.heading = math.atan(y, x) end
end

local function walk(self, dt)
  steer(self)
  if wants_to_walk() then body.move(self, self.heading, self.speed * dt) end
end

local function roll(self, dt) body.move(self, self.heading, ROLL_SPEED * dt) end
local function swing(self) body.swing(self, "enemy") end
local function join(self) world.has_joined[self.player] = true end
local function has_joined(self) return world.has_joined[self.player] end
local function is_helped(self) return body.is_near(self, "hero", HELP_RANGE) end
local function is_alone(self) return not is_helped(self) end

local function get_up(self)
  self.wounds = self.health // 2
  audio.play("sounds/heal.wav")
end

return machine "hero" {
  extends = require "actor",
  data = tuning.hero,

  -- Enemies look for the tag "hero", so one player can play alone.
  state "waiting" {
    animation.loop "idle",
    draw = view.invitation,
    on(ANY_MOVE, join),
    when(has_joined, "up"),
  },

  state "up" {
    tags = "hero",
    when(body.is_beaten, "down"),
    on("hit", { to = "hurt", action = body.take_hit }),

    state "free" {
      on("input.attack", "attacking"),
      on("input.roll", "rolling"),
      when(wants_to_walk, "walking"),
      when(true, "standing"),

      state "standing" { animation.loop "idle" },
      state "walking" { animation.loop "walk", execute = walk },
    },
    state "busy" {
      enter = steer,
      defer({ "input.attack", "input.roll" }, BUFFER),

      state "attacking" { animation.play "attack", on("hit_frame", swing), done("free") },
      state "rolling" {
        tags = "dodging",
        animation.play "roll",
        execute = roll,
        ignore("hit"),
        done("free"),
      },
      state "hurt" { animation.play "hurt", execute = body.reel, ignore("hit"), done("free") },
    },
  },

  state "down" {
    tags = "fallen",
    animation.play "fall",

    state "lying" { when(is_helped, "reviving") },
    state "reviving" {
      draw = view.progress(HELP_TIME),
      when(is_alone, "lying"),
      after(HELP_TIME, { to = "up", action = get_up }),
    },
  },
}

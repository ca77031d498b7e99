-- An orc patrols until it sees the hero, chases her and swings its club, and flees when it is weak.

local actors = require "view.actors"
local body = require "body"

local PATROL_SPEED, CHASE_SPEED, FLEE_SPEED = 24, 58, 80
local SIGHT = 96 -- ahead of it; it gives up a chase at twice this
local HEARING = 32 -- behind it
local CLUB_REACH = 26
local WIND_UP_TIME = 0.45 -- the hero's warning
local KNOCKBACK = 100
local HIT_STOP = 0.06 -- both freeze for this long when a blow lands
local HEALTH = 3

---@class Orc: Body
---@field health integer

---@param self Orc
local function is_near_hero(self, distance)
  local hero = world.hero
  return is_in(hero, "alive") and math.abs(hero.x - self.x) < distance
    and math.abs(hero.y - self.y) < distance / 3
end

local function notices_hero(self)
  local is_ahead = (world.hero.x - self.x) * self.facing > 0
  return is_near_hero(self, is_ahead and SIGHT or HEARING)
end

local function lost_hero(self) return not is_near_hero(self, 2 * SIGHT) end
local function can_reach_hero(self) return body.reaches(self, world.hero, CLUB_REACH) end
local function is_weak(self) return self.health == 1 end
local function is_beaten(self) return self.health <= 0 or body.is_in_pit(self) end

---Goes the way it faces, as far as the next wall or ledge.
---@param self Orc
local function walk(self, speed) self.vx = body.is_blocked(self) and 0 or self.facing * speed end

local function patrol(self) walk(self, PATROL_SPEED) end
local function halt(self) self.vx = 0 end
local function turn(self) self.facing = -self.facing end
local function growl() audio.play("sounds/growl.wav") end
local function recover(self) self.health = self.health + 1 end

local function chase(self)
  if math.abs(world.hero.x - self.x) > self.width then body.face(self, world.hero) end
  walk(self, CHASE_SPEED)
end

local function flee(self)
  body.face(self, world.hero)
  turn(self)
  walk(self, FLEE_SPEED)
end

local function bump(self)
  if body.touches(self, world.hero) then send(world.hero, "hit", self) end
end

local function smash(self)
  audio.play("sounds/swing.wav")
  if can_reach_hero(self) then send(world.hero, "hit", self) end
end

---@param self Orc
---@param attacker Body
local function take_hit(self, attacker)
  self.health = self.health - 1
  body.face(self, attacker)
  body.launch(self, -self.facing * KNOCKBACK, -110)
  set_time_scale(self, 0, HIT_STOP)
  set_time_scale(attacker, 0, HIT_STOP)
  spawn("burst", { kind = "sparks", x = self.x, y = self.y - 12 })
  audio.play("sounds/hit.wav")
end

local function vanish(self) spawn("burst", { kind = "smoke", x = self.x, y = self.y - 10 }) end

return machine "orc" {
  data = body.data { width = 12, height = 20, facing = -1, health = HEALTH, z = 2 },
  execute = body.move,
  draw = actors.orc,

  state "alive" {
    tags = "foe",
    on("hit", "hurt"),

    state "bold" {
      execute = bump,
      when(is_beaten, "gone"),
      when(is_weak, "fleeing"),

      state "calm" {
        when(notices_hero, { to = "chasing", action = growl }),

        state "patrolling" {
          execute = patrol,
          when(body.is_blocked, "resting"),
          after(2.5, "resting"),
        },
        state "resting" { enter = halt, after(1, { to = "patrolling", action = turn }) },
      },

      state "chasing" {
        execute = chase,
        when(lost_hero, "calm"),
        when(can_reach_hero, "attacking"),
      },

      state "attacking" {
        enter = halt,
        state "winding_up" { after(WIND_UP_TIME, "smashing") },
        state "smashing" { enter = smash, after(0.1, "recovering") },
        state "recovering" { after(0.6, "chasing") },
      },
    },

    state "hurt" {
      enter = take_hit,
      exit = halt,
      ignore("hit"), -- or one swing would count once a frame
      after(0.26, "chasing"),
    },
    state "fleeing" { execute = flee, after(3, { to = "calm", action = recover }) },
  },

  state "gone" { final = true, enter = vanish },
}

-- The hero. Change a number or a state while you play, and save: she carries on from where she is.

local actors = require "view.actors"
local body = require "body"

-- Distances are in pixels of the art (a tile is 16), and times in seconds.
local RUN_SPEED = 105
local JUMP_SPEED = 275
local ACCELERATION = 900
local COYOTE_TIME = 0.1 -- she can still jump this long after running off a ledge
local BUFFER_TIME = 0.12 -- a press that comes this much too early still counts
local SWORD_REACH = 28
local BLINK_TIME = 1.2 -- nothing hurts her for this long after a hit
local HEIGHT, DUCKED_HEIGHT = 18, 11
local HEARTS = 3

---@class Hero: Body
---@field hearts integer
---@field max_hearts integer

local function wants_to_run() return input.axis("left", "right") ~= 0 end
local function wants_to_duck() return input.down("down") end
local function let_go_of_jump() return not input.down("jump") end
local function is_on_ground(self) return self.on_ground end
local function is_off_ground(self) return not self.on_ground end
local function is_dropping(self) return self.vy >= 0 end
local function is_beaten(self) return self.hearts <= 0 or body.is_in_pit(self) end

---@param self Hero
local function steer(self, dt)
  local direction = input.axis("left", "right")
  if direction ~= 0 then self.facing = direction > 0 and 1 or -1 end
  body.accelerate(self, direction * RUN_SPEED, ACCELERATION * dt)
end

local function brake(self, dt) body.accelerate(self, 0, ACCELERATION * dt) end
local function duck(self) self.height = DUCKED_HEIGHT end
local function stand_up(self) self.height = HEIGHT end
local function shorten_jump(self) self.vy = self.vy / 2 end

---@param self Hero
local function jump(self)
  body.launch(self, self.vx, -JUMP_SPEED)
  audio.play("sounds/jump.wav")
end

---@param self Hero
local function land(self)
  spawn("burst", { kind = "dust", x = self.x, y = self.y })
  audio.play("sounds/land.wav")
end

local function whoosh() audio.play("sounds/swing.wav") end

---@param self Hero
local function cut(self)
  for _, foe in ipairs(tagged("foe")) do
    if body.reaches(self, foe, SWORD_REACH) then send(foe, "hit", self) end
  end
end

---@param self Hero
---@param attacker Body? Spikes are no one.
local function take_hit(self, attacker)
  self.hearts = self.hearts - 1
  if attacker then body.face(self, attacker) end
  body.launch(self, -self.facing * 80, -170)
  raise("stagger")
  send(world.camera, "shake")
  audio.play("sounds/hurt.wav")
end

local function heal(self, hearts) self.hearts = math.min(self.hearts + hearts, self.max_hearts) end
local function lament() audio.play("sounds/lose.wav") end
local function give_up(self) send(spawner(self), "hero.fell") end

return machine "hero" {
  data = body.data { width = 10, height = HEIGHT, hearts = HEARTS, max_hearts = HEARTS, z = 3 },
  execute = body.move,
  draw = actors.hero,

  -- Three regions are active at once, so a swing in mid-air needs no state of its own.
  state "alive" {
    parallel = true,
    when(is_beaten, "beaten"),
    on("heal", heal),
    on("cheer", "cheering"),

    state "legs" {
      on("stagger", "hurt"),

      state "grounded" {
        on("input.jump", "jumping"),
        -- The first of these that holds wins.
        when(is_off_ground, "coyote"),
        when(wants_to_duck, "ducking"),
        when(wants_to_run, "running"),
        when(true, "standing"),

        state "standing" { execute = brake },
        state "running" { execute = steer },
        state "ducking" { enter = duck, execute = brake, exit = stand_up },
      },

      state "airborne" {
        execute = steer,
        defer("input.jump", BUFFER_TIME),
        when(is_on_ground, { to = "grounded", action = land }),

        state "falling" {},
        state "coyote" { on("input.jump", "jumping"), after(COYOTE_TIME, "falling") },
        state "jumping" {
          enter = jump,
          when(is_dropping, "falling"),
          when(let_go_of_jump, { to = "falling", action = shorten_jump }),
        },
      },

      state "hurt" { after(0.25, "falling") },
    },

    state "sword" {
      state "ready" { on("input.attack", "swinging") },
      state "swinging" {
        draw = actors.hero_swinging,
        defer("input.attack", BUFFER_TIME),
        sequence { wait(0.06), whoosh, during(0.14, cut), wait(0.08) },
        done("ready"),
      },
    },

    state "health" {
      state "exposed" {
        on("hit", { to = "blinking", action = take_hit }),
        when(body.is_on_spikes, { to = "blinking", action = take_hit }),
      },
      state "blinking" { after(BLINK_TIME, "exposed") },
    },
  },

  state "beaten" { execute = brake, sequence { lament, wait(1), give_up } },
  state "cheering" { execute = brake },
}

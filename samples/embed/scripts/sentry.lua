-- A sentry walks its beat and fires in bursts. Change a number and save while the game runs.
local enemy = require "enemy"

local WALK_SPEED = 1.6
local SHOTS = 3

---@param self { shots: integer }
local function shoot(self)
  fire()
  self.shots = self.shots + 1
end

local function sound_alarm() broadcast("alarm") end

return machine "sentry" {
  data = { shots = 0 },
  enter = function() body.hp = 3 end,

  state "alive" {
    when(enemy.is_dead, "dead"),
    listen("hit", enemy.take_damage),

    state "unaware" {
      when(enemy.sees_hero, { to = "aim", action = sound_alarm }),
      on("hit", { to = "search", action = enemy.face_shot }),

      state "patrol" {
        execute = enemy.pace(WALK_SPEED, 0),
        on("bumped", "turn"),
        on("alarm", "search"),
      },
      state "turn" { enter = enemy.pace(0, 0), execute = enemy.spin(math.pi), after(1, "patrol") },
      state "search" {
        enter = enemy.pace(0, 0.5),
        execute = enemy.spin(math.pi / 2),
        after(4, "patrol"),
      },
    },

    state "hostile" {
      enter = enemy.pace(0, 1),
      execute = enemy.face_hero,

      state "aim" { when(enemy.lost_hero, "search"), after(0.6, "burst") },
      state "burst" { sequence { { shoot, wait(0.18), times = SHOTS } }, done("aim") },
    },
  },
  state "dead" { final = true },
}

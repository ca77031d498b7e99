-- A ram watches, then charges in a straight line. Only once a wall has dazed it can it be hurt.
local enemy = require "enemy"

local CHARGE_SPEED = 9

return machine "ram" {
  enter = function() body.hp = 4 end,

  state "watch" {
    enter = enemy.pace(0, 0),
    execute = enemy.spin(0.7),
    when(enemy.sees_hero, "snort"),
    on("hit", { to = "snort", action = enemy.face_shot }),
  },
  state "snort" { enter = enemy.pace(0, 0.5), execute = enemy.face_hero, after(0.7, "charge") },
  state "charge" { enter = enemy.pace(CHARGE_SPEED, 1), on("bumped", "dazed") },
  state "dazed" {
    enter = enemy.pace(0, 0.25),
    on("hit", enemy.take_damage),
    when(enemy.is_dead, "dead"),
    after(2.5, "watch"),
  },
  state "dead" { final = true },
}

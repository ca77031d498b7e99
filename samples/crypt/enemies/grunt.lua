-- The base enemy. It circles until it may attack, and rests afterwards, so the others get a turn.

local animation = require "animation"
local body = require "body"
local tactics = require "enemies.tactics"
local tuning = read_data("data/tuning.csv", { key = "kind" })

local PATIENCE = 3 -- it gives up its turn if it cannot get near in this time

return machine "grunt" {
  extends = require "actor",
  data = tuning.grunt,
  tags = "holds_gate",

  state "alive" {
    tags = "enemy",
    listen("hit", body.take_hit),
    on("hit", { guard = tactics.can_flinch, to = "flinching" }),
    when(body.is_beaten, "falling"),

    state "waiting" {
      animation.loop "walk",
      execute = tactics.circle,

      state "resting" { after(tactics.rest_time, "circling") },
      state "circling" { when(tactics.may_attack, "attacking") },
    },
    state "attacking" {
      tags = "attacker",

      state "closing" {
        animation.loop "walk",
        execute = tactics.chase,
        when(tactics.is_in_reach, "striking"),
        after(PATIENCE, "resting"),
      },
      state "striking" { tactics.attack("attack", tactics.swing) },
    },
    state "flinching" { animation.play "hurt", execute = body.reel, done("circling") },
  },

  state "falling" { animation.play "fall", done("gone") },
  state "gone" { final = true },
}

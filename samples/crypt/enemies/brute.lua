-- A grunt with two attacks, picked by weight, and no blow can make it flinch during either.
local tactics = require "enemies.tactics"

return machine "brute" {
  extends = require "enemies.grunt",
  data = read_data("data/tuning.csv", { key = "kind" }).brute,

  state "alive" { state "attacking" { state "striking" {
    fresh = true, pick = "random", tags = "armoured",
    state "clubbing" { weight = 2, tactics.attack("attack", tactics.swing) },
    state "slamming" { weight = 1, tactics.attack("slam", tactics.slam), draw = tactics.warning },
  } } },
}

-- A grunt that shoots. Its long reach and its slowing arrows are cells of the tuning.
local tactics = require "enemies.tactics"

return machine "archer" {
  extends = require "enemies.grunt",
  data = read_data("data/tuning.csv", { key = "kind" }).archer,

  -- A rule that the base lacks goes before the base's, so this one takes the event.
  state "alive" { state "attacking" { state "striking" { on("hit_frame", tactics.shoot) } } },
}

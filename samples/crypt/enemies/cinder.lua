-- A quick, frail grunt that bursts when it has fallen. Its burning touch is a cell of the tuning.
local tactics = require "enemies.tactics"

return machine "cinder" {
  extends = require "enemies.grunt",
  data = read_data("data/tuning.csv", { key = "kind" }).cinder,

  state "falling" { draw = tactics.warning },
  state "gone" { enter = tactics.slam },
}

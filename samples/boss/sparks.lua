-- Sparks fly where a blow lands. They have a clock of their own, so they move during a hit-stop.

local view = require "view"

local LIFETIME = 0.25

return machine "sparks" {
  data = { x = 0, height = 0, z = 2 },

  state "flying" { draw = view.sparks, after(LIFETIME, "spent") },
  state "spent" { final = true },
}

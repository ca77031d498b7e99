-- The game starts by spawning the machine named "main". The fun is in hero.lua.

local view = require "view"

local function start() spawn("hero") end

return machine "main" {
  -- A scene draws first, and then all that is spawned in it.
  state "playing" { scene = true, enter = start, draw = view.meadow },
}

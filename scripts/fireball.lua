-- What a totem spits. It flies left until it meets something or burns out.

local body = require "body"
local level = require "level"
local props = require "view.props"

local SPEED = 110
local BURN_TIME = 1.8

local function fly(self, dt) self.x = self.x - SPEED * dt end
local function meets_hero(self) return body.touches(self, world.hero) end
local function meets_wall(self) return level.at(self.x, self.y) == "ground" end
local function burn(self) send(world.hero, "hit", self) end
local function fizzle(self) spawn("burst", { kind = "sparks", x = self.x, y = self.y }) end

return machine "fireball" {
  data = { width = 8, height = 5, z = 4 },
  draw = props.fireball,

  state "flying" {
    tags = "foe",
    execute = fly,
    when(meets_hero, { to = "spent", action = burn }),
    when(meets_wall, "spent"),
    on("hit", "spent"),
    after(BURN_TIME, "spent"),
  },
  state "spent" { final = true, enter = fizzle },
}

-- What an archer shoots. It passes through a hero who is rolling.

local body = require "body"
local level = require "level"
local view = require "view"

local SPEED, RADIUS = 120, 7

local function fly(self, dt)
  self.x = self.x + math.cos(self.heading) * SPEED * dt
  self.y = self.y + math.sin(self.heading) * SPEED * dt
  self.z = self.y
end

local function meets_hero(self)
  local hero, distance = body.nearest(self, "hero")
  return distance < RADIUS and not has_tag(hero, "dodging")
end

local function meets_wall(self) return level.is_solid(self.x, self.y) end
local function pierce(self) body.hit_all(self, "hero", self, RADIUS) end

return machine "arrow" {
  state "flying" {
    execute = fly,
    draw = view.arrow,
    when(meets_hero, { to = "spent", action = pierce }),
    when(meets_wall, "spent"),
  },
  state "spent" { final = true },
}

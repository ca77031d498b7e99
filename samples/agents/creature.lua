-- The creature is neutral until it is provoked. Then it hunts the hero, until its anger fades.

local field = require "field"
local tell = require "tell"
local view = require "view"

local HOME = { x = 380, y = 540 }
local AMBLE_SPEED, LUNGE_SPEED = 80, 420
local LUNGE_LENGTH, BITE_REACH = 170, 60
local SNARL_TIME, ANGER_TIME = 0.7, 5

local function to_home() return HOME end

---@param self Walker
local function at_hero(self)
  local hero, gap = world.hero, field.distance(self, world.hero)
  local share = math.min(math.max(0, gap - BITE_REACH / 1.5), LUNGE_LENGTH) / math.max(gap, 1)
  return { x = self.x + (hero.x - self.x) * share, y = self.y + (hero.y - self.y) * share }
end

---@param self Walker
local function bite(self)
  if field.distance(self, world.hero) <= BITE_REACH then tell("hero", "bite") end
end

return machine "creature" {
  data = { x = HOME.x, y = HOME.y, z = HOME.y },
  draw = view.creature,
  on("provoke", "aggressive"),

  state "neutral" {
    state "grazing" {},
    state "going_home" { sequence { field.walk(AMBLE_SPEED, to_home) }, done("grazing") },
  },
  state "aggressive" {
    after(ANGER_TIME, "going_home"),

    state "snarling" { after(SNARL_TIME, "lunging") },
    state "lunging" { sequence { field.walk(LUNGE_SPEED, at_hero), bite }, done("snarling") },
  },
}

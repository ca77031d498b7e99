-- A totem spits fire at head height while the hero is near. She can duck it, jump it or cut it.

local props = require "view.props"

local RANGE = 220
local WARNING_TIME, REST_TIME = 0.5, 1.4

local function is_hero_near(self) return math.abs(world.hero.x - self.x) < RANGE end
local function is_hero_far(self) return not is_hero_near(self) end

local function spit(self)
  spawn("fireball", { x = self.x - 8, y = self.y - 13 })
  audio.play("sounds/fire.wav")
end

return machine "totem" {
  draw = props.totem,

  state "asleep" { when(is_hero_near, "awake") },
  state "awake" {
    when(is_hero_far, "asleep"),

    state "glowing" { after(WARNING_TIME, { to = "cooling", action = spit }) },
    state "cooling" { after(REST_TIME, "glowing") },
  },
}

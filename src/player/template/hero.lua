-- The hero. Change a number or add a state while the game runs, and save: it takes at once.

local view = require "view"

local WALK_SPEED = 260 -- pixels a second
local JUMP_SPEED = 620
local GRAVITY = 1600
local WALL = 450 -- this far to each side of the middle

local function direction() return input.axis("left", "right") end
local function wants_to_walk() return direction() ~= 0 end
local function wants_to_stand() return direction() == 0 end
local function has_landed(self) return self.y <= 0 and self.rise <= 0 end

local function walk(self, dt)
  if wants_to_walk() then self.facing = direction() > 0 and 1 or -1 end
  self.x = math.max(-WALL, math.min(WALL, self.x + direction() * WALK_SPEED * dt))
end

local function jump(self) self.rise = JUMP_SPEED end

local function fly(self, dt)
  walk(self, dt)
  self.rise = self.rise - GRAVITY * dt
  self.y = math.max(0, self.y + self.rise * dt)
end

return machine "hero" {
  -- The fields of `self`. `x` counts from the middle, and `y` up from the ground.
  data = { x = 0, y = 0, rise = 0, facing = 1 },
  draw = view.hero,

  state "standing" {
    on("input.jump", "jumping"),
    when(wants_to_walk, "walking"),
  },
  state "walking" {
    execute = walk,
    on("input.jump", "jumping"),
    when(wants_to_stand, "standing"),
  },
  state "jumping" {
    enter = jump,
    execute = fly,
    when(has_landed, "standing"),
  },
}

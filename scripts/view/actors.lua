-- How the hero and the orcs look: an animation for each state, and the state's name overhead.

local sprites = require "view.sprites"
local text = require "view.text"

---@class Animation
---@field row integer Of the sheet.
---@field frames? integer How many it cycles through (default 1).
---@field rate? number Frames a second.
---@field first? integer The column that it starts in (default 1).

local HERO = { path = "art/hero.png", width = 64, height = 40 }
local ORC = { path = "art/orc.png", width = 64, height = 40 }

-- A state that is not listed shows the first row.
---@type table<string, Animation>
local HERO_ANIMATIONS = {
  standing = { row = 1, frames = 6, rate = 4 },
  running = { row = 2, frames = 6, rate = 13 },
  coyote = { row = 2, frames = 6, rate = 13 },
  jumping = { row = 3 },
  falling = { row = 4 },
  ducking = { row = 5 },
  hurt = { row = 7, frames = 2, rate = 16 },
  beaten = { row = 8 },
  cheering = { row = 9, frames = 2, rate = 6 },
}

---@type table<string, Animation>
local ORC_ANIMATIONS = {
  resting = { row = 1, frames = 2, rate = 2 },
  patrolling = { row = 2, frames = 4, rate = 6 },
  chasing = { row = 3, frames = 4, rate = 11 },
  fleeing = { row = 4, frames = 4, rate = 16 },
  winding_up = { row = 5 },
  smashing = { row = 6 },
  recovering = { row = 6, first = 2 },
  hurt = { row = 7, frames = 2, rate = 16 },
}

local actors = {}

---@param self { x: number, y: number, facing: integer }
---@param animation Animation?
local function animate(self, sheet, animation)
  animation = animation or { row = 1 }
  local frame = sprites.cycle(animation.frames or 1, animation.rate or 0)
  local column = (animation.first or 1) + frame - 1
  sprites.draw(sheet, animation.row, column, self.x, self.y + 1, self.facing)
end

---@param self Hero
function actors.hero(self)
  local doing = states(self)[1]
  text.tag(doing, self.x, self.y - 27, text.WHITE)
  if is_in(self, "blinking") and sprites.cycle(2, 14) == 1 then gfx.set_color(1, 1, 1, 0.4) end
  if not is_in(self, "swinging") then animate(self, HERO, HERO_ANIMATIONS[doing]) end
end

---@param self Hero
function actors.hero_swinging(self)
  animate(self, HERO, { row = 6, first = math.min(4, math.floor(elapsed() / 0.06) + 1) })
end

---@param self Orc
function actors.orc(self)
  local doing = states(self)[1]
  text.tag(doing, self.x, self.y - 35, is_in(self, "calm") and text.WHITE or text.GOLD)
  animate(self, ORC, ORC_ANIMATIONS[doing])
end

---The hero at rest, for the title.
function actors.hero_at(x, y)
  animate({ x = x, y = y, facing = 1 }, HERO, HERO_ANIMATIONS.standing)
end

return actors

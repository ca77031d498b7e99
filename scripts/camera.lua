-- The camera follows the hero, looks a little ahead of her, and shakes when asked.

local level = require "level"
local sprites = require "view.sprites"

local LOOK_AHEAD, LOOK_UP = 24, 16
local EAGERNESS = 4 -- higher follows more tightly
local SHAKE_SIZE, SHAKE_TIME = 3, 0.25

---@class Camera
---@field x number The top left corner of the view.
---@field y number
---@field shake number How far off its place the view is drawn.

---@return number x, number y
local function aim()
  local hero, width, height = world.hero, sprites.VIEW_WIDTH, sprites.VIEW_HEIGHT
  local x, y = hero.x + hero.facing * LOOK_AHEAD - width / 2, hero.y - LOOK_UP - height / 2
  return math.max(0, math.min(x, level.WIDTH - width)), math.min(y, level.HEIGHT - height)
end

---@param self Camera
local function snap(self) self.x, self.y = aim() end

---@param self Camera
local function follow(self, dt)
  local x, y = aim()
  local share = 1 - math.exp(-EAGERNESS * dt)
  self.x, self.y = self.x + (x - self.x) * share, self.y + (y - self.y) * share
end

---@param self Camera
local function rattle(self, t) self.shake = SHAKE_SIZE * (1 - t) * math.sin(t * 30) end

return machine "camera" {
  data = { x = 0, y = 0, shake = 0 },
  enter = snap,
  execute = follow,
  on("shake", "shaking"),

  state "steady" {},
  state "shaking" { sequence { during(SHAKE_TIME, rattle) }, done("steady") },
}

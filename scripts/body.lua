-- Boxes that fall, stand on the level's tiles and touch each other.

local level = require "level"

local GRAVITY = 850
local FALL_SPEED = 320 -- at most
local STRIDE = 4 -- the farthest that a box moves between two looks at the tiles
local SKIN = 0.01 -- a box that only meets a tile's edge is not in it

local TILE = level.TILE

---@class Box
---@field x number Its middle.
---@field y number Its feet.
---@field width number
---@field height number

---@class Body: Box
---@field vx number
---@field vy number
---@field facing integer 1 is right, and -1 left.
---@field on_ground boolean

local body = {}

---A machine's `data`: those fields, and what else a body needs.
---@param fields table
---@return table
function body.data(fields)
  local data = { x = 0, y = 0, vx = 0, vy = 0, facing = 1, on_ground = true }
  for name, value in pairs(fields) do data[name] = value end
  return data
end

---Whether a tile of that kind is at either side of the box, at the height `y`.
---@param self Body
local function meets(self, y, kind)
  local half = self.width / 2 - SKIN
  return level.at(self.x - half, y) == kind or level.at(self.x + half, y) == kind
end

---@param self Body
local function move_across(self, distance)
  self.x = self.x + distance
  for height = 0, self.height, self.height / 2 do
    if meets(self, self.y - math.max(height - SKIN, SKIN), "ground") then
      self.x, self.vx = self.x - distance, 0
      return
    end
  end
end

---@param self Body
local function move_down(self, distance)
  local y = self.y + distance
  local edge = y // TILE * TILE
  local from_above = distance > 0 and self.y <= edge
  self.on_ground = from_above and (meets(self, y, "ground") or meets(self, y, "plank"))
  if self.on_ground then
    self.y, self.vy = edge, 0
  elseif distance < 0 and meets(self, y - self.height, "ground") then
    self.vy = 0
  else
    self.y = y
  end
end

---Falls and moves for `dt` seconds, as far as the tiles allow.
---@param self Body
---@param dt number
function body.move(self, dt)
  local fastest = math.max(math.abs(self.vx), math.abs(self.vy) + GRAVITY * dt)
  local strides = math.ceil(fastest * dt / STRIDE)
  for _ = 1, strides do
    local time, old_vy = dt / strides, self.vy
    self.vy = math.min(self.vy + GRAVITY * time, FALL_SPEED)
    move_across(self, self.vx * time)
    move_down(self, (old_vy + self.vy) / 2 * time)
  end
end

---Brings the sideways speed nearer to `speed`, by `most` at most.
---@param self Body
function body.accelerate(self, speed, most)
  self.vx = self.vx + math.max(-most, math.min(speed - self.vx, most))
end

---@param self Body
function body.launch(self, vx, vy) self.vx, self.vy, self.on_ground = vx, vy, false end

---@param self Body
---@param other Body
function body.face(self, other) self.facing = other.x < self.x and -1 or 1 end

---@param self Box
---@param other Box
---@return boolean
function body.touches(self, other)
  return math.abs(self.x - other.x) < (self.width + other.width) / 2
    and self.y - self.height < other.y and other.y - other.height < self.y
end

---Whether `other` is in front of it, within `reach`.
---@param self Body
---@param other Body
---@return boolean
function body.reaches(self, other, reach)
  local middle = self.x + self.facing * reach / 2
  return body.touches({ x = middle, y = self.y, width = reach, height = 24 }, other)
end

---Whether a wall, a ledge or spikes are just ahead.
---@param self Body
---@return boolean
function body.is_blocked(self)
  local ahead = self.x + self.facing * (self.width / 2 + 2)
  return level.at(ahead, self.y - 1) ~= nil or level.at(ahead, self.y + 1) == nil
end

---@param self Body
---@return boolean
function body.is_on_spikes(self)
  return level.at(self.x, self.y - 1) == "spikes" and (self.y - 1) % TILE > TILE / 2
end

---@param self Body
---@return boolean
function body.is_in_pit(self) return self.y - self.height > level.HEIGHT end

return body

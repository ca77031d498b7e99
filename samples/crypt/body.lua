-- Walking and fighting, for heroes and enemies alike. Distances are in pixels of the art.

local level = require "level"

local HALF_WIDTH, DEPTH = 5, 4 -- of the feet, which are all that meets a wall
local STRIDE = 4 -- the farthest that a body moves between two looks at the tiles
local GIRTH = 8 -- a blow that comes this near lands
local KNOCKBACK, HIT_STOP = 60, 0.05

---@alias Point { x: number, y: number }

---The payload of the event "hit".
---@class Blow
---@field x number Where it came from.
---@field y number
---@field damage number
---@field effect? string The machine of a status effect.

local body = {}

---@type fun(from: Point, to: Point): number
function body.distance(from, to) return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) end

---@type fun(from: Point, to: Point): number
function body.angle(from, to) return math.atan(to.y - from.y, to.x - from.x) end

---@return any entity The nearest that has the tag, or nil.
---@return number distance
function body.nearest(self, tag)
  local nearest, least = nil, math.huge
  for _, other in ipairs(tagged(tag)) do
    local distance = body.distance(self, other)
    if other ~= self and distance < least then nearest, least = other, distance end
  end
  return nearest, least
end

---@type fun(self: Point, tag: string, distance: number): boolean
function body.is_near(self, tag, distance) return select(2, body.nearest(self, tag)) < distance end

local function fits(x, y)
  return not (level.is_solid(x - HALF_WIDTH, y) or level.is_solid(x + HALF_WIDTH, y)
    or level.is_solid(x - HALF_WIDTH, y - DEPTH) or level.is_solid(x + HALF_WIDTH, y - DEPTH))
end

---Slides along walls. One who is inside a wall, as after an edit of the map, may walk out.
---@type fun(self: Actor, angle: number, distance: number)
function body.move(self, angle, distance)
  local strides = math.ceil(distance / STRIDE)
  for _ = 1, strides do
    local dx, dy = math.cos(angle) * distance / strides, math.sin(angle) * distance / strides
    local is_inside = not fits(self.x, self.y)
    if is_inside or fits(self.x + dx, self.y) then self.x = self.x + dx end
    if is_inside or fits(self.x, self.y + dy) then self.y = self.y + dy end
  end
  self.z = self.y
end

---@type fun(self: Actor, target: Point)
function body.face(self, target) self.facing = target.x < self.x and -1 or 1 end

---Turns right until the way is free, which leads round a tomb.
---@type fun(self: Actor, target: Point, dt: number)
function body.approach(self, target, dt)
  local angle = body.angle(self, target)
  for _ = 1, 6 do
    if fits(self.x + 2 * math.cos(angle), self.y + 2 * math.sin(angle)) then break end
    angle = angle + 0.5
  end
  body.face(self, target)
  body.move(self, angle, self.speed * dt)
end

---Hits all that have the tag, within `radius` of `centre`.
---@type fun(self: table, tag: string, centre: Point, radius: number)
function body.hit_all(self, tag, centre, radius)
  for _, victim in ipairs(tagged(tag)) do
    if body.distance(centre, victim) < radius then
      send(victim, "hit", { x = self.x, y = self.y, damage = self.damage, effect = self.effect })
    end
  end
end

---Hits those in front.
---@type fun(self: Actor, tag: string)
function body.swing(self, tag)
  local centre = { x = self.x + self.facing * self.reach / 2, y = self.y }
  body.hit_all(self, tag, centre, self.reach / 2 + GIRTH)
  audio.play("sounds/swing.wav")
end

---@type fun(self: Actor, blow: Blow)
function body.take_hit(self, blow)
  self.wounds = self.wounds + blow.damage
  if blow.effect then spawn(blow.effect, { victim = self }) end
  set_time_scale(self, 0, HIT_STOP)
  audio.play("sounds/hit.wav")
end

---The `execute` of a state that a "hit" led to.
---@type fun(self: Actor, dt: number)
function body.reel(self, dt)
  local blow = entered_with() -- nil if the inspector forced the state
  if blow then body.move(self, body.angle(blow, self), KNOCKBACK * dt) end
end

---@type fun(self: Actor): boolean
function body.is_beaten(self) return self.wounds >= self.health end

return body

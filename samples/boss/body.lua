-- What the hero, the boss and its minions have in common.

local WEST_EDGE, EAST_EDGE = 50, 910
local LOW = 50 -- a jump higher than this clears every attack

---@class Body
---@field x number
---@field height number Above the ground.
---@field facing integer 1 is right, and -1 left.

local body = {}

---@type fun(self: Body, distance: number)
function body.move(self, distance)
  self.x = math.max(WEST_EDGE, math.min(self.x + distance, EAST_EDGE))
end

---@param self Body
function body.face_hero(self) self.facing = world.hero.x >= self.x and 1 or -1 end

---@type fun(self: Body, reach: number): boolean
function body.is_near_hero(self, reach)
  local hero = world.hero
  return alive(hero) and math.abs(hero.x - self.x) <= reach and hero.height < LOW
end

---An `execute` that walks up to the hero.
---@type fun(speed: number, gap: number): fun(self: Body, dt: number)
function body.chase(speed, gap)
  return function(self, dt)
    body.face_hero(self)
    if math.abs(world.hero.x - self.x) > gap then body.move(self, self.facing * speed * dt) end
  end
end

---A callback that hits the hero, if she is within reach.
---@type fun(reach: number): fun(self: Body)
function body.attack(reach)
  return function(self)
    if body.is_near_hero(self, reach) then send(world.hero, "hit") end
  end
end

return body

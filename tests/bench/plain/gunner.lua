local units, shots = {}, {}
local right, left = {}, {}

local function turn(self, legs) self.score, self.legs = self.score + 1, legs end

function right.execute(self, dt)
  self.x = self.x + self.speed * dt
  if self.x >= 4 then turn(self, left) end
end

function left.execute(self, dt)
  self.x = self.x - self.speed * dt
  if self.x <= 0 then turn(self, right) end
end

local function take_hit(self, hit) self.score = self.score + hit.damage end

local arms = {}

function arms.execute(self, dt)
  self.reload = self.reload - dt
  if self.reload > 0 then return end
  self.reload = self.reload + 1
  shots[#shots + 1] = { left = 0.25, damage = self.speed, gunner = self }
end

local function fly(dt)
  for i = #shots, 1, -1 do
    local shot = shots[i]
    shot.left = shot.left - dt
    if shot.left <= 0 then
      take_hit(shot.gunner, { damage = shot.damage })
      shots[i] = shots[#shots]
      shots[#shots] = nil
    end
  end
end

local function add(speed)
  units[#units + 1] = { score = 0, x = 0.0, speed = speed, reload = 1, legs = right, arms = arms }
end

local function update(dt)
  fly(dt)
  for i = 1, #units do
    local unit = units[i]
    unit.legs.execute(unit, dt)
    unit.arms.execute(unit, dt)
  end
end

return units, add, update

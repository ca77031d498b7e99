-- What sentries and rams have in common.
local enemy = {}

---@return boolean
function enemy.sees_hero() return look() ~= nil end

---@return boolean
function enemy.lost_hero() return look() == nil end

---@param self Enemy
---@return boolean
function enemy.is_dead(self) return self.hp <= 0 end

---@param self Enemy
function enemy.face_hero(self) self.heading = look() or self.heading end

---@param self Enemy
---@param hit Hit
function enemy.face_shot(self, hit) self.heading = hit.from end

---@param self Enemy
---@param hit Hit
function enemy.take_damage(self, hit) self.hp = self.hp - hit.damage end

---Makes a callback that sets the pace and the colour.
---@param speed number
---@param alarm number
---@return fun(self: Enemy)
function enemy.pace(speed, alarm)
  return function(self) self.speed, self.alarm = speed, alarm end
end

---Makes an `execute` that turns on the spot.
---@param rate number radians a second
---@return fun(self: Enemy, dt: number)
function enemy.spin(rate)
  return function(self, dt) self.heading = self.heading + rate * dt end
end

return enemy

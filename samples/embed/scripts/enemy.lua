-- What sentries and rams have in common. `body`, `look` and `fire` come from brains.c.
local enemy = {}

---@return boolean
function enemy.sees_hero() return look() ~= nil end

---@return boolean
function enemy.lost_hero() return look() == nil end

---@return boolean
function enemy.is_dead() return body.hp <= 0 end

function enemy.face_hero() body.heading = look() or body.heading end

---@param from number the heading back along the shot
function enemy.face_shot(_, from) body.heading = from end

function enemy.take_damage() body.hp = body.hp - 1 end

---Makes a callback that sets the pace and the colour.
---@param speed number tiles a second
---@param alarm number from 0 (blue) to 1 (red)
---@return fun()
function enemy.pace(speed, alarm)
  return function() body.speed, body.alarm = speed, alarm end
end

---Makes an `execute` that turns on the spot.
---@param rate number radians a second
---@return fun(self: table, dt: number)
function enemy.spin(rate)
  return function(_, dt) body.heading = body.heading + rate * dt end
end

return enemy

-- What both kinds of sprite share. ../love/main.lua does the same work.
local sprites = {}

function sprites.place(self)
  self.x, self.y = self.number * 37 % 800 + 0.0, self.number * 91 % 600 + 0.0
  self.vx, self.vy = self.number % 97 - 48.0, self.number % 89 - 44.0
end

function sprites.move(self, dt)
  local x, y = self.x + self.vx * dt, self.y + self.vy * dt
  if x < 0 or x > 800 then self.vx = -self.vx end
  if y < 0 or y > 600 then self.vy = -self.vy end
  self.x, self.y = x, y
end

return sprites

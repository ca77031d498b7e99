-- love FOLDER KIND COUNT FRAMES CLOCK: the work of ../stance by hand, with the JIT off.
-- It prints the seconds of its quickest frame, and the sum of every x.
-- luacheck: globals love, read globals jit
jit.off()

local ffi = require "ffi"
ffi.cdef "int clock_gettime(int clock, long *time);"

local function seconds(clock)
  local time = ffi.new("long[2]")
  ffi.C.clock_gettime(clock, time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

local image, quad
local DRAW = {
  plain = function(self) love.graphics.draw(image, self.x, self.y) end,
  fancy = function(self)
    love.graphics.setColor(1, 0.5, 0.5)
    love.graphics.draw(image, quad, self.x, self.y, self.vx, 2, 2, 2, 2)
  end,
}

local function move(self, dt)
  local x, y = self.x + self.vx * dt, self.y + self.vy * dt
  if x < 0 or x > 800 then self.vx = -self.vx end
  if y < 0 or y > 600 then self.vy = -self.vy end
  self.x, self.y = x, y
end

function love.load(arguments)
  local flying = { execute = move, draw = DRAW[arguments[1]] }
  local count, frames = tonumber(arguments[2]), tonumber(arguments[3])
  local clock = tonumber(arguments[4])
  image, quad = love.graphics.newImage("dot.png"), love.graphics.newQuad(0, 0, 4, 4, 8, 8)
  local all, least, sum = {}, math.huge, 0
  for i = 1, count do
    all[i] = { x = i * 37 % 800, y = i * 91 % 600, vx = i % 97 - 48, vy = i % 89 - 44 }
    all[i].state = flying
  end
  for _ = 1, frames do
    local started = seconds(clock)
    for i = 1, count do
      local self = all[i]
      self.state.execute(self, 1 / 64)
    end
    for i = 1, count do
      local self = all[i]
      self.state.draw(self)
    end
    least = math.min(least, seconds(clock) - started)
    love.graphics.present()
  end
  for i = 1, count do sum = sum + all[i].x end
  print(("%.9f %.6f"):format(least, sum))
  love.event.quit()
end

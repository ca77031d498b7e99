local units, phases = {}, {}

local function change(self, phase)
  self.state, self.left = phase, self.left + phase.seconds
  phase.enter(self)
end

for i, seconds in ipairs { 2, 4, 2, 4 } do
  phases[i] = {
    seconds = seconds,
    enter = function(self) self.score = self.score + seconds end,
    execute = function(self, dt)
      self.left = self.left - dt
      if self.left <= 0 then change(self, phases[i % 4 + 1]) end
    end,
  }
end

local function add(speed)
  units[#units + 1] = { score = 0, speed = speed, left = 0 }
  change(units[#units], phases[1])
end

local function update(dt)
  for i = 1, #units do
    local unit = units[i]
    unit.state.execute(unit, dt)
  end
end

return units, add, update

local units, phases = {}, {}

for i, seconds in ipairs { 2, 4, 2, 4 } do
  phases[i] = { seconds = seconds, enter = function(self) self.score = self.score + seconds end }
end
for i, phase in ipairs(phases) do
  phase.following = phases[i % #phases + 1]
end

local function add(speed)
  units[#units + 1] = { score = 0, speed = speed, state = phases[1], left = phases[1].seconds }
  phases[1].enter(units[#units])
end

local function update(dt)
  for i = 1, #units do
    local unit = units[i]
    local left = unit.left - dt
    if left <= 0 then
      local phase = unit.state.following
      unit.state, left = phase, left + phase.seconds
      phase.enter(unit)
    end
    unit.left = left
  end
end

return units, add, update

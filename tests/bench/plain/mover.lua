-- Each file here is a workload as one would write it by hand. It returns its list of entities, a
-- function that adds one, one that plays a frame, and perhaps one that sends each an event.
local moving = { execute = function(self, dt) self.score = self.score + self.speed * dt end }
local units = {}

local function add(speed) units[#units + 1] = { score = 0.0, speed = speed, state = moving } end

local function update(dt)
  for i = 1, #units do
    local unit = units[i]
    unit.state.execute(unit, dt)
  end
end

return units, add, update

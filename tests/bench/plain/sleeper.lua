local function age(self) self.score = self.score + self.speed end

local awake = { test = function(self) return self.score % 960 >= 480 end }
local asleep = { test = function(self) return self.score % 960 < 480 end, to = awake }
awake.to = asleep

local units = {}

local function add(speed) units[#units + 1] = { score = 0, speed = speed, state = awake } end

local function update()
  for i = 1, #units do
    local unit = units[i]
    age(unit)
    local state = unit.state
    if state.test(unit) then unit.state = state.to end
  end
end

return units, add, update

local STATS = { hp = 1, mp = 2, speed = 3, armour = 4, luck = 5, reach = 6, sight = 7, weight = 8 }

local function total(self)
  for _, value in pairs(STATS) do
    self.score = self.score + value
  end
end

local units = {}

local function add(speed) units[#units + 1] = { score = 0, speed = speed } end

local function update()
  for i = 1, #units do
    total(units[i])
  end
end

return units, add, update

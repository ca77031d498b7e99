local STATS = { hp = 1, mp = 2, speed = 3, armour = 4, luck = 5, reach = 6, sight = 7, weight = 8 }

local function total(self)
  for _, value in pairs(STATS) do
    self.score = self.score + value
  end
end

return machine "counter" { data = { score = 0 }, execute = total }

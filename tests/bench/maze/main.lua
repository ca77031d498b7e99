-- A maze of 25 by 25 rooms with one way between any two, a key in one far corner and a door in
-- another. Until the door opens, only fields say how the player is doing.
local SIZE = 25
local STEPS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }
local NAMES = { "up", "down", "left", "right" }

local function room(x, y) return y * 100 + x end
local passages, visited, seed = {}, {}, 7

local function dig(x, y)
  visited[room(x, y)] = true
  seed = (seed * 1103515245 + 12345) % 2147483648
  local first = seed // 65536
  for turn = 0, 3 do
    local step = STEPS[NAMES[(first + turn) % 4 + 1]]
    local to_x, to_y = x + step[1], y + step[2]
    local is_inside = to_x >= 1 and to_x <= SIZE and to_y >= 1 and to_y <= SIZE
    if is_inside and not visited[room(to_x, to_y)] then
      passages[room(x, y) + room(to_x, to_y)] = true
      dig(to_x, to_y)
    end
  end
end
dig(1, 1)

local function walk(name)
  return listen("input." .. name, function(self)
    local x, y = self.across + STEPS[name][1], self.along + STEPS[name][2]
    if passages[room(self.across, self.along) + room(x, y)] then self.across, self.along = x, y end
    self.has_key = self.has_key or (self.across == SIZE and self.along == 1)
  end)
end

local function opens_door(self) return self.has_key and self.across == 1 and self.along == SIZE end

return machine "main" {
  data = { across = 1, along = 1, has_key = false, seconds = 0 },
  state "lost" {
    execute = function(self, dt) self.seconds = self.seconds + dt end,
    walk "up", walk "down", walk "left", walk "right",
    when(opens_door, "out"),
  },
  state "out" {},
}

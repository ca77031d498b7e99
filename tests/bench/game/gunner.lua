-- The mixed workload: regions, conditions, a sequence, spawns and table payloads.
local function walk(direction)
  return function(self, dt) self.x = self.x + direction * self.speed * dt end
end

local function is_far(self) return self.x >= 4 end
local function is_home(self) return self.x <= 0 end
local function turn(self) self.score = self.score + 1 end
local function fire(self) spawn("shot", { damage = self.speed }) end

return machine "gunner" {
  parallel = true,
  data = { score = 0, x = 0.0 },
  listen("hit", function(self, hit) self.score = self.score + hit.damage end),

  state "legs" {
    state "right" { execute = walk(1), exit = turn, when(is_far, "left") },
    state "left" { execute = walk(-1), exit = turn, when(is_home, "right") },
  },
  state "arms" { sequence { wait(1), fire, loop = true } },
}

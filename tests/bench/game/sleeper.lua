local function age(self) self.score = self.score + self.speed end
local function is_tired(self) return self.score % 960 >= 480 end
local function is_rested(self) return self.score % 960 < 480 end

return machine "sleeper" {
  data = { score = 0 },
  execute = age,
  state "awake" { when(is_tired, "asleep") },
  state "asleep" { when(is_rested, "awake") },
}

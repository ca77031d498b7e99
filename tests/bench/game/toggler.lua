local function is_able(self) return self.speed > 0 end
local function enter(self) self.score = self.score + 1 end
local function exit(self) self.score = self.score + 2 end

return machine "toggler" {
  data = { score = 0 },
  state "calm" {
    state "idle" { enter = enter, exit = exit, on("toggle", { to = "attack", guard = is_able }) },
  },
  state "alert" {
    state "attack" { enter = enter, exit = exit, on("toggle", { to = "idle", guard = is_able }) },
  },
}

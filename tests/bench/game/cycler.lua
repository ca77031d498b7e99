local function phase(name, seconds, following)
  return state(name) {
    enter = function(self) self.score = self.score + seconds end,
    after(seconds, following),
  }
end

return machine "cycler" {
  data = { score = 0 },
  phase("resting", 2, "lifting"),
  phase("lifting", 4, "leaning"),
  phase("leaning", 2, "dropping"),
  phase("dropping", 4, "resting"),
}

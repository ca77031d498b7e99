return {
  title = "Screens: from splash to high score",
  identity = "sample-screens",
  input = {
    up = { "up", "pad:dpup" }, down = { "down", "pad:dpdown" },
    confirm = { "return", "pad:a" }, back = { "escape", "pad:start" },
  },
}

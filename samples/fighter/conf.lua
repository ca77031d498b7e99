return {
  title = "Fighter: two things at once",
  players = {
    { left = "a", right = "d", jump = "w", crouch = "s",
      run = "lshift", attack = "f", defend = "g", swap = "q" },
    { left = "left", right = "right", jump = "up", crouch = "down",
      run = "rshift", attack = "k", defend = "l", swap = "o" },
  },
}

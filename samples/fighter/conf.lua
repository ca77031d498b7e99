return {
  title = "Fighter: two things at once",
  input = {
    red_left = { "a" }, red_right = { "d" }, red_jump = { "w" }, red_crouch = { "s" },
    red_run = { "lshift" }, red_attack = { "f" }, red_defend = { "g" }, red_swap = { "q" },

    blue_left = { "left" }, blue_right = { "right" }, blue_jump = { "up" },
    blue_crouch = { "down" }, blue_run = { "rshift" }, blue_attack = { "k" },
    blue_defend = { "l" }, blue_swap = { "o" },
  },
}

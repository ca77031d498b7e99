return {
  title = "Boss: phases, a cutscene and game feel",
  input = {
    left = { "left", "a" }, right = { "right", "d" },
    jump = { "space", "up", "w" }, attack = { "x", "j" }, confirm = { "return" },
  },
}

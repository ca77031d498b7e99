return {
  title = "Heroine: parents, regions and a stack",
  input = {
    left = { "left", "a" }, right = { "right", "d" },
    jump = { "space", "up", "w" }, duck = { "down", "s" },
    fire = { "x" }, equip = { "e" },
  },
}

return {
  title = "Orc: one table, many machines",
  input = {
    next_orc = { "tab" },
    rest = { "r" }, roam = { "p" }, charge = { "a" }, panic = { "f" },
    dance = { "d" }, stop = { "x" }, start = { "s" },
  },
}

return {
  title = "Bazooka: four kinds of transition",
  input = { lid = { "o" }, load = { "l" }, fire = { "space" } },
}

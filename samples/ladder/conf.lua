return {
  title = "Ladder: time that does not drift",
  input = { hold = { "space" }, hurry = { "f" } },
}

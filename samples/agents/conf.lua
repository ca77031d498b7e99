return {
  title = "Agents: messages, not keys",
  identity = "sample-agents",
  input = {
    use = { "e" }, poke = { "f" }, pause = { "p" }, quit = { "escape" },
    continue = { "return" }, new_game = { "n" },
  },
}

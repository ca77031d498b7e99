return {
  title = "Ember Road",
  width = 960,
  height = 540,

  -- An action `jump` arrives as the event "input.jump", and `input.down("jump")` polls it.
  input = {
    left = { "left", "a", "pad:dpleft", "pad:leftx-" },
    right = { "right", "d", "pad:dpright", "pad:leftx+" },
    up = { "up", "w", "pad:dpup", "pad:lefty-" },
    down = { "down", "s", "pad:dpdown", "pad:lefty+" },
    jump = { "space", "z", "up", "w", "pad:a" },
    attack = { "x", "j", "pad:x", "pad:b" },
    confirm = { "return", "space", "pad:a" },
    pause = { "escape", "p", "pad:start" },
  },
}

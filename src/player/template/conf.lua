return {
  title = "My game",
  width = 960,
  height = 540,

  -- An action `jump` arrives as the event "input.jump", and `input.down("jump")` polls it.
  input = {
    left = { "left", "a", "pad:dpleft", "pad:leftx-" },
    right = { "right", "d", "pad:dpright", "pad:leftx+" },
    jump = { "space", "up", "w", "pad:a" },
  },
}

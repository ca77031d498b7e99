-- The same actions for each player. Here "pad:" is that player's own gamepad.
local function controls(up, left, down, right, attack, roll)
  return {
    up = { up, "pad:dpup", "pad:lefty-" }, down = { down, "pad:dpdown", "pad:lefty+" },
    left = { left, "pad:dpleft", "pad:leftx-" }, right = { right, "pad:dpright", "pad:leftx+" },
    attack = { attack, "pad:a" }, roll = { roll, "pad:b" },
  }
end

return {
  title = "Crypt: a cast of characters",
  input = { pause = { "escape", "pad:start" }, labels = "tab" },
  players = {
    controls("w", "a", "s", "d", "f", "g"),
    controls("up", "left", "down", "right", "k", "l"),
  },
}

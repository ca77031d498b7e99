-- A fault behind 16 right presses in a row. A wrong one starts the code again.
local CODE = { "up", "up", "down", "b", "left", "right", "a", "left",
               "b", "b", "down", "right", "up", "a", "left", "down" }

local function key(name)
  return listen("input." .. name, function(self)
    self.right = CODE[self.right + 1] == name and self.right + 1 or 0
    assert(self.right < #CODE, "the lock is open")
  end)
end

return machine "main" {
  data = { right = 0, frames = 0 },
  execute = function(self) self.frames = self.frames + 1 end,
  key "up", key "down", key "left", key "right", key "a", key "b",
}

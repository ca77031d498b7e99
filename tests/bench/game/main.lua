-- Starts a workload when it is told "MACHINE COUNT FRAMES", which the player can do from an input
-- file. Spawning is spread over that many frames, so that the entities' timers are staggered.
local FRAME = 1 / 64

local function take_order(self, text)
  local name, count, frames = text:match("^(%S+) (%d+) (%d+)$")
  self.pokes = name == "poked"
  self.name = self.pokes and "toggler" or name
  self.count, self.frames = tonumber(count), tonumber(frames)
end

local function spawning_frames(self) return self.frames end

local function spawn_share(self)
  self.frame = self.frame + 1
  for id = #self.units + 1, self.count * self.frame // self.frames do
    self.units[id] = spawn(self.name, { speed = id % 7 + 1 })
  end
end

local function poke_all(self)
  local units = self.units
  for i = 1, #units do
    send(units[i], "toggle")
  end
end

return machine "main" {
  data = { frame = 0, units = {} },

  state "waiting" { on("key.text", { to = "spawning", action = take_order }) },
  state "spawning" {
    sequence { { spawn_share, wait(FRAME), times = spawning_frames } },
    done "playing",
  },
  state "playing" {
    when(function(self) return self.pokes end, "poking"),
    state "watching" {},
    state "poking" { execute = poke_all },
  },
}

-- What every status effect extends. Each stack is an entity, so it has a clock of its own, shows
-- in the inspector, and ends with the room.

local function is_full(self) return self.victim.stacks[self.kind] >= self.most_stacks end
local function is_victim_gone(self) return not alive(self.victim) end
local function duration(self) return self.seconds end

local function count(change)
  return function(self) self.victim.stacks[self.kind] = self.victim.stacks[self.kind] + change end
end

return state "stack" {
  state "landing" { when(is_full, "over"), when(true, "lasting") },
  state "lasting" {
    -- In a plain list, so that a variant's own `enter` and `exit` are added to these.
    { enter = count(1), exit = count(-1) },
    when(is_victim_gone, "over"),
    after(duration, "over"),
  },
  state "over" { final = true },
}

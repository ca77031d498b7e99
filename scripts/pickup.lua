-- What gems and hearts share: they wait until the hero touches them.

local body = require "body"

local function is_touched(self)
  return body.touches(self, world.hero) and is_in(world.hero, "alive")
end

local function glitter(self) spawn("burst", { kind = "glitter", x = self.x, y = self.y - 8 }) end

---The states of a pickup.
---@param collect fun() What taking it does.
---@return table states
return function(collect)
  return {
    state "waiting" { when(is_touched, { to = "taken", action = collect }) },
    state "taken" { final = true, enter = glitter },
  }
end

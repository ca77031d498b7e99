local function is_able(self) return self.speed > 0 end
local function enter(self) self.score = self.score + 1 end
local function exit(self) self.score = self.score + 2 end

local idle, attack = { enter = enter, exit = exit }, { enter = enter, exit = exit }
idle.on = { toggle = { to = attack, guard = is_able } }
attack.on = { toggle = { to = idle, guard = is_able } }

local units = {}

local function dispatch(self, event)
  local state = self.state
  local rule = state.on[event]
  if not rule or (rule.guard and not rule.guard(self)) then return end
  if state.exit then state.exit(self) end
  self.state = rule.to
  if rule.to.enter then rule.to.enter(self) end
end

local function add(speed)
  units[#units + 1] = { score = 0, speed = speed, state = idle }
  enter(units[#units])
end

local function poke_all()
  for i = 1, #units do
    dispatch(units[i], "toggle")
  end
end

return units, add, function() end, poke_all

-- Orders for the figures that have no hand-written twin. `extras` hears each as an event.
local function fill(self, count)
  for i = 1, count do
    self.crowd[i] = spawn("cycler", { speed = 1 })
  end
end

local function empty(self)
  for i = 1, #self.crowd do
    despawn(self.crowd[i])
  end
  self.crowd = {}
end

local function promise(self, count)
  for i = 1, count do
    self.tickets[i] = send(self, "never", nil, 1000 + i * 7919 % 1000)
  end
end

local function withdraw(self)
  for i = 1, #self.tickets do
    cancel(self.tickets[i])
  end
  self.tickets = {}
end

local function add_ballast(self, megabytes)
  self.ballast = {}
  for shelf = 1, megabytes * 10 do
    local items = {}
    for i = 1, 600 do
      items[i] = { x = i, y = shelf, z = 0 }
    end
    self.ballast[shelf] = items
  end
end

local function find_listeners(self) self.listeners = entities("mover") end

local function chatter(self)
  for i = 1, 1000 do
    send(self.listeners[i], "hit", { damage = i })
  end
end

local function add_fields()
  for i, entity in ipairs(entities("mover")) do
    entity.name, entity.hp, entity.armed = "orc", 30, i % 2 == 0
    entity.x, entity.y, entity.level = i * 0.5, i * 0.25, i % 9
  end
end

return machine "extras" {
  data = { crowd = {}, tickets = {} },
  on("promise", promise),
  on("withdraw", withdraw),
  on("add_ballast", add_ballast),
  on("add_fields", add_fields),

  state "level" {
    scene = true,
    on("fill", fill),
    on("empty", empty),
    on("pause", { push = "paused" }),
    on("leave", "level"),
    on("chatter", "chattering"),
  },
  state "paused" { on("pause", { pop = true }) },
  state "chattering" { enter = find_listeners, execute = chatter },
}

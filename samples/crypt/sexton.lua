-- The ghost in the porch. He talks to whoever comes near, and keeps the gate shut until he has.

local animation = require "animation"
local body = require "body"

local EARSHOT = 40

local function has_company(self) return body.is_near(self, "hero", EARSHOT) end
local function is_alone(self) return not body.is_near(self, "hero", 2 * EARSHOT) end
local function watch(self) body.face(self, body.nearest(self, "hero") or self) end

local function speak(topic)
  return function(self) send(spawner(self), "talk", topic) end
end

return machine "sexton" {
  extends = require "actor",
  data = { kind = "sexton" },
  execute = watch,
  animation.loop "idle",

  state "waiting" {
    tags = "holds_gate",
    when(has_company, { to = "chatting", action = speak "greeting" }),
  },
  state "chatting" { when(is_alone, "idling") },
  state "idling" { when(has_company, { to = "chatting", action = speak "anything_else" }) },
}

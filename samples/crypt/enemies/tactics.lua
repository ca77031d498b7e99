-- What enemies ask and do. Their charts are made of these.

local animation = require "animation"
local body = require "body"
local view = require "view"

local MOST_ATTACKERS = 2
local CIRCLE = 52 -- those who wait for a turn keep this far from a hero
local ELBOW_ROOM = 14
local SLAM_RADIUS = 34

local tactics = {}

---An attack token is the tag "attacker". Leaving the state hands it back, however that happens.
---@param self Actor
function tactics.may_attack(self)
  local has_turn = has_tag(self, "attacker") or #tagged("attacker") < MOST_ATTACKERS
  return has_turn and #tagged("hero") > 0
end

---@param self Actor
function tactics.is_in_reach(self) return body.is_near(self, "hero", self.reach * 0.7) end

---@param self Actor
function tactics.can_flinch(self) return not has_tag(self, "armoured") end

---@param self Actor
function tactics.rest_time(self) return self.rest * (0.75 + math.random() / 2) end

---@param self Actor
function tactics.aim(self) body.face(self, body.nearest(self, "hero") or self) end

local function make_room(self, dt)
  local other, distance = body.nearest(self, "enemy")
  if distance < ELBOW_ROOM then body.move(self, body.angle(other, self), self.speed * dt) end
end

---@type fun(self: Actor, dt: number)
function tactics.chase(self, dt)
  local hero = body.nearest(self, "hero")
  if hero then body.approach(self, hero, dt) end
  make_room(self, dt)
end

---Walks round the nearest hero, and bends inward or outward to keep its distance.
---@type fun(self: Actor, dt: number)
function tactics.circle(self, dt)
  local hero, distance = body.nearest(self, "hero")
  if not hero then return end
  local bend = math.max(-1, math.min((math.max(CIRCLE, self.reach * 0.6) - distance) / 12, 1))
  body.face(self, hero)
  body.move(self, body.angle(self, hero) + (1 + bend) * math.pi / 2, self.speed * 0.7 * dt)
  make_room(self, dt)
end

---@param self Actor
function tactics.swing(self) body.swing(self, "hero") end

---@param self Actor
function tactics.slam(self)
  body.hit_all(self, "hero", self, SLAM_RADIUS)
  spawn("shockwave", { x = self.x, y = self.y, radius = SLAM_RADIUS })
end

---A `draw` that shows where a slam will land.
---@param self Actor
function tactics.warning(self) view.warning(self, SLAM_RADIUS) end

---@param self Actor
function tactics.shoot(self)
  local hero = body.nearest(self, "hero")
  if not hero then return end
  spawn("arrow", { x = self.x, y = self.y, heading = body.angle(self, hero),
    damage = self.damage, effect = self.effect })
end

---The parts of a state that attacks: it plays the animation, and acts on its hit frames.
---@type fun(name: string, action: stance.Action): stance.Items
function tactics.attack(name, action)
  return { enter = tactics.aim, animation.play(name), on("hit_frame", action), done("resting") }
end

return tactics

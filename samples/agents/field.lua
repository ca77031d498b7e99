-- The field: its size, the wall across it, the camera, and how agents walk on it.

local SCREEN_WIDTH, SCREEN_HEIGHT = gfx.get_dimensions()
local BODY = 26 -- how near to a wall or an edge an agent can stand

---@class Place
---@field x number
---@field y number

---@class Walker: Place
---@field from Place Where its last walk began.
---@field goal Place
---@field z number What is lower on the screen draws in front.

local field = { WIDTH = 1800, HEIGHT = 900, GATE = { x = 1000, y = 420 }, GATE_WIDTH = 130 }

local function clamp(value, least, most) return math.max(least, math.min(value, most)) end

---@type fun(a: Place, b: Place): number
function field.distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

---It looks at the hero, and stays inside the field.
---@return gfx.Camera
function field.camera()
  return {
    x = clamp(world.hero.x, SCREEN_WIDTH / 2, field.WIDTH - SCREEN_WIDTH / 2),
    y = clamp(world.hero.y, SCREEN_HEIGHT / 2, field.HEIGHT - SCREEN_HEIGHT / 2),
  }
end

---How far a straight walk gets: to `goal`, unless an edge, the wall or a shut door is in the way.
---@type fun(from: Place, goal: Place): Place
local function reach(from, goal)
  local x, y = clamp(goal.x, BODY, field.WIDTH - BODY), clamp(goal.y, BODY, field.HEIGHT - BODY)
  local side = from.x < field.GATE.x and -1 or 1
  local face = field.GATE.x + side * math.min(BODY, math.abs(from.x - field.GATE.x))
  if (x - face) * side >= 0 then return { x = x, y = y } end
  local face_y = from.y + (y - from.y) * (face - from.x) / (x - from.x)
  local is_at_gate = math.abs(face_y - field.GATE.y) < field.GATE_WIDTH / 2
  if is_at_gate and is_in(world.door, "open") then return { x = x, y = y } end
  return { x = face, y = face_y }
end

---Beats that walk in a straight line. They take as long at any frame rate, and end on the spot.
---@param speed number
---@param choose_goal fun(self: any, payload: any): Place
---@return stance.Beats
function field.walk(speed, choose_goal)
  local function set_out(self, payload)
    self.from, self.goal = { x = self.x, y = self.y }, reach(self, choose_goal(self, payload))
  end
  local function duration(self) return field.distance(self.from, self.goal) / speed end
  local function step(self, t)
    self.x = self.from.x + (self.goal.x - self.from.x) * t
    self.y = self.from.y + (self.goal.y - self.from.y) * t
    self.z = self.y
  end
  return { set_out, during(duration, step) }
end

return field

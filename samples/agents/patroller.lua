-- The patroller walks from post to post, and looks around at each.

local field = require "field"
local view = require "view"

local SPEED = 90
local LOOK_TIME = 1
local POSTS = {
  { x = 900, y = 300 }, { x = 900, y = 570 }, { x = 720, y = 570 }, { x = 720, y = 300 },
}

---@class Patroller: Walker
---@field post integer The last one that it set out for.

---@param self Patroller
local function to_next_post(self)
  self.post = self.post % #POSTS + 1
  return POSTS[self.post]
end

return machine "patroller" {
  data = { x = POSTS[1].x, y = POSTS[1].y, z = POSTS[1].y, post = 1 },
  draw = view.patroller,

  state "marching" { sequence { field.walk(SPEED, to_next_post) }, done("looking") },
  state "looking" { after(LOOK_TIME, "marching") },
}

-- Animations as sequences, from the sheets in art/. A sheet is what Aseprite exports as "Array",
-- with its tags. A frame that lies under a tag named "hit" raises the event "hit_frame".

local animation = {}

---@param self Actor
local function sheet_of(self) return read_data("art/" .. self.kind .. ".json") end

local function find_tag(self, name)
  for _, tag in ipairs(sheet_of(self).meta.frameTags) do
    if tag.name == name then return tag end
  end
  error(("art/%s.json has no tag '%s'"):format(self.kind, name))
end

---The frame that shows now. An edit may have taken it out of the sheet.
---@param self Actor
---@return table
function animation.frame(self)
  local frames = sheet_of(self).frames
  return frames[self.frame + 1] or frames[1]
end

local function frame_time(self) return animation.frame(self).duration / 1000 end

local function next_frame(self)
  self.frame = self.frame + 1
  for _, tag in ipairs(sheet_of(self).meta.frameTags) do
    if tag.name == "hit" and tag.from <= self.frame and self.frame <= tag.to then
      raise("hit_frame")
    end
  end
end

local function beats(name)
  local function rewind(self) self.frame = find_tag(self, name).from - 1 end
  local function length(self) return find_tag(self, name).to - self.frame end
  return { rewind, { next_frame, wait(frame_time), times = length } }
end

---Plays a tag once. The state is then `done`.
---@type fun(name: string): stance.Item
function animation.play(name) return sequence { beats(name) } end

---@type fun(name: string): stance.Item
function animation.loop(name) return sequence { beats(name), loop = true } end

return animation

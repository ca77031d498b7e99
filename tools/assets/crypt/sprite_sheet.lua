-- Writes animations as a PNG and a JSON file, in the layout of Aseprite's "Array" export.

local Canvas = require "canvas"

local FRAME = [[
  { "frame": { "x": %d, "y": %d, "w": %d, "h": %d }, "duration": %d }]]
local TAG = [[
   { "name": "%s", "from": %d, "to": %d, "direction": "forward" }]]
local FILE = [[
{ "frames": [
%s
 ],
 "meta": {
  "image": "%s.png",
  "format": "RGBA8888",
  "size": { "w": %d, "h": %d },
  "scale": "1",
  "frameTags": [
%s
  ]
 }
}
]]

---@param folder string With its last slash.
---@param name string
---@param animations table[] Each has a `name`, and frames of `{ picture, milliseconds, hits = }`.
return function(folder, name, animations)
  local width, height = animations[1][1][1].width, animations[1][1][1].height
  local rows, frames, tags = {}, {}, {}
  for row, animation in ipairs(animations) do
    rows[row] = {}
    tags[#tags + 1] = TAG:format(animation.name, #frames, #frames + #animation - 1)
    for column, frame in ipairs(animation) do
      rows[row][column] = frame[1]
      if frame.hits then tags[#tags + 1] = TAG:format("hit", #frames, #frames) end
      frames[#frames + 1] =
        FRAME:format((column - 1) * width, (row - 1) * height, width, height, frame[2])
    end
  end
  local sheet = Canvas.sheet(width, height, rows)
  sheet:write(folder .. name .. ".png")
  local file = assert(io.open(folder .. name .. ".json", "wb"))
  assert(file:write(FILE:format(table.concat(frames, ",\n"), name, sheet.width, sheet.height,
    table.concat(tags, ",\n"))))
  assert(file:close())
end

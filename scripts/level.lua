-- What the letters of map.lua mean: which tile is where, and what to spawn.

local map = require "map"

local TILE = 16
local TILES = { ["#"] = "ground", ["="] = "plank", ["^"] = "spikes" }
local MACHINES = {
  H = "hero", O = "orc", T = "totem", L = "lantern", B = "beacon", ["*"] = "gem", ["+"] = "heart",
}

---@type string[]
local rows = {}
for _, stretch in ipairs(map) do
  local row = 0
  for line in stretch:gmatch("%S+") do
    row = row + 1
    rows[row] = (rows[row] or "") .. line
  end
end

local level = { TILE = TILE, WIDTH = #rows[1] * TILE, HEIGHT = #rows * TILE }

---The tile at a point. There are walls past both ends, and the top and bottom rows go on for ever.
---@param x number
---@param y number
---@return "ground"|"plank"|"spikes"|nil
function level.at(x, y)
  if x < 0 or x >= level.WIDTH then return "ground" end
  local column, row = math.floor(x / TILE) + 1, math.floor(y / TILE) + 1
  return TILES[rows[math.max(1, math.min(row, #rows))]:sub(column, column)]
end

---Spawns everything that the map shows, with its feet at the bottom of its tile.
---@return table<string, table[]> spawned The new entities, by machine.
function level.populate()
  local spawned = {}
  for _, name in pairs(MACHINES) do spawned[name] = {} end
  for row, line in ipairs(rows) do
    for column = 1, #line do
      local name = MACHINES[line:sub(column, column)]
      local place = { x = (column - 0.5) * TILE, y = row * TILE }
      if name then table.insert(spawned[name], spawn(name, place)) end
    end
  end
  assert(#spawned.hero == 1, "map.lua needs one H, for the hero")
  return spawned
end

return level

-- The map, as Tiled saves it. Its layers are "tiles", "rooms" (a rectangle each, in the order of
-- play) and "cast" (a point each, whose class is a machine's name or "start").

local map = read_data("data/crypt.tmj")

local layers, tile_classes = {}, {}
for _, layer in ipairs(map.layers) do layers[layer.name] = layer end
for _, tile in ipairs(map.tilesets[1].tiles) do tile_classes[tile.id] = tile.type end

local level = { TILE = map.tilewidth, rooms = layers.rooms.objects }

---@return table # The rectangle of the room now being played, with its `name`.
function level.room() return level.rooms[math.min(world.room, #level.rooms)] end

---@return integer id The tile at a point, counted from 0 in the tileset. It is -1 for none.
---@return string? class
function level.tile_at(x, y)
  local id = (layers.tiles.data[y // level.TILE * map.width + x // level.TILE + 1] or 0) - 1
  return id, tile_classes[id]
end

---@type fun(x: number, y: number): boolean
function level.is_solid(x, y)
  local id, class = level.tile_at(x, y)
  return id < 0 or class == "wall" or class == "gate" and not world.is_gate_open
end

---@return table[] # The points that lie in this room.
function level.cast()
  local room, cast = level.room(), {}
  for _, point in ipairs(layers.cast.objects) do
    local x, y = point.x - room.x, point.y - room.y
    if x >= 0 and x < room.width and y >= 0 and y < room.height then cast[#cast + 1] = point end
  end
  return cast
end

return level

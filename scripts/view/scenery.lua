-- The landscape: far layers that slide by slowly, and the level's tiles.

local level = require "level"
local props = require "view.props"
local sprites = require "view.sprites"

local TILE, WIDTH, HEIGHT = level.TILE, sprites.VIEW_WIDTH, sprites.VIEW_HEIGHT
local TILES = { path = "art/tiles.png", width = TILE, height = TILE }

-- `pace` is the share of the camera's movement that a layer follows.
local LAYERS = {
  { path = "art/sky.png", pace = 0 },
  { path = "art/clouds.png", pace = 0.04, wind = 2 },
  { path = "art/mountains.png", pace = 0.08 },
  { path = "art/far_forest.png", pace = 0.2 },
  { path = "art/near_forest.png", pace = 0.45 },
}

local scenery = {}

---The far layers, seen from `x` along the road and `climb` above it.
function scenery.backdrop(x, climb)
  sprites.look_from(0, 0)
  for _, layer in ipairs(LAYERS) do
    local left = -sprites.snap((x * layer.pace + now() * (layer.wind or 0)) % WIDTH)
    local top = sprites.snap(climb * layer.pace)
    gfx.draw(layer.path, left, top)
    gfx.draw(layer.path, left + WIDTH, top)
  end
end

---A number from 0 to 10 that looks random, and is always the same for one place.
local function variety(x, y) return math.floor(math.sin(x + 7 * y) * 1e5) % 11 end

---A tile of ground, with its middle at `x`, `y`.
---@param open integer The sum of its open sides: 1 top, 2 left, 4 right, 8 bottom.
function scenery.ground(x, y, open)
  local kind = variety(x, y)
  sprites.draw(TILES, kind % 2 + 1, open + 1, x, y + TILE / 2)
  if open & 1 == 1 and kind < 6 then props.draw("plant", math.max(1, kind - 1), x, y - TILE / 2) end
end

local function open_sides(x, y)
  local function side(dx, dy, value) return level.at(x + dx, y + dy) ~= "ground" and value or 0 end
  local top = level.at(x, y - TILE) == "spikes" and 0 or side(0, -TILE, 1)
  return top + side(-TILE, 0, 2) + side(TILE, 0, 4) + side(0, TILE, 8)
end

local function tile(x, y)
  local kind = level.at(x, y)
  if kind == "ground" then
    scenery.ground(x, y, open_sides(x, y))
  elseif kind then
    sprites.draw(TILES, 3, kind == "plank" and 1 or 2, x, y + TILE / 2)
  end
end

---Draws the level, and leaves the view on it for all that the scene owns.
function scenery.level()
  local left, top = world.camera.x, world.camera.y + world.camera.shake
  scenery.backdrop(left, math.max(0, level.HEIGHT - HEIGHT - top))
  sprites.look_from(left, top)
  for row = top // TILE, (top + HEIGHT) // TILE + 1 do
    for column = left // TILE, (left + WIDTH) // TILE do
      tile((column + 0.5) * TILE, (row + 0.5) * TILE)
    end
  end
end

return scenery

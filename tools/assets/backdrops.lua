-- The sky and the layers of the far landscape, each as large as the view. All but the sky repeat
-- sideways without a seam.

local Canvas = require "canvas"
local palette = require "palette"

local WIDTH, HEIGHT = 320, 180
local DUSK = {
  0x2a2153, 0x3a2a66, 0x523578, 0x744184, 0x9c4f88, 0xc66385, 0xe9827c, 0xfaa97c, 0xffcd8f,
}

---The same number from 0 to 1 for the same `n`, whatever the version of Lua.
local function scatter(n)
  n = (n * 0x9e3779b1 ~ n * 0x85ebca6b >> 13) * 0xc2b2ae35
  return (n >> 11 & 0xffff) / 0x10000
end

local function wave(x, times, shift) return math.sin(x / WIDTH * 2 * math.pi * times + shift) end

---How far right of `centre` the column `x` is, in a picture that wraps around.
local function offset(x, centre) return (x - centre + WIDTH // 2) % WIDTH - WIDTH // 2 end

local function sky()
  local picture = Canvas.new(WIDTH, HEIGHT):paint(function(x, y)
    local from_sun = math.sqrt((x - 232) ^ 2 + (y - 84) ^ 2)
    if from_sun < 17 then return from_sun < 15.5 and 0xfff4cf or 0xffe2a3 end
    local band = y / 15 + math.max(0, 1 - from_sun / 80) ^ 2 * 3.5 + (x + y) % 2 * 0.16
    return DUSK[math.min(#DUSK, math.floor(band) + 1)]
  end)
  for star = 1, 36 do
    -- Clear of the score and the clock, where a star would read as punctuation.
    local x = 56 + math.floor(scatter(star) * (WIDTH - 56))
    local y = 15 + math.floor(scatter(star + 100) ^ 2 * 36)
    picture:set(x, y, star % 4 == 0 and palette.w or 0x9f8cc9)
  end
  return picture
end

local function clouds()
  local banks = { -- middle, underside and half the width
    { 40, 52, 42 }, { 150, 36, 30 }, { 205, 70, 48 }, { 290, 46, 24 }, { 105, 78, 26 },
  }
  return Canvas.new(WIDTH, HEIGHT):paint(function(x, y)
    for _, bank in ipairs(banks) do
      local across, above = offset(x, bank[1]) / bank[3], bank[2] - y
      local top = (1 - across ^ 2) * (bank[3] / 9 + 3 * math.abs(wave(x, 11, bank[1])))
      if above >= 0 and above < top then
        local band = bank[2] // 15 + 2
        return DUSK[band + (above < 1 and 2 or above < 3 and 1 or 0)]
      end
    end
  end)
end

local function mountains()
  local peaks = { { 20, 84 }, { 78, 66 }, { 122, 90 }, { 178, 94 }, { 236, 102 }, { 284, 80 } }
  return Canvas.new(WIDTH, HEIGHT):paint(function(x, y)
    local nearest, depth = nil, 0
    for _, peak in ipairs(peaks) do
      local crags = wave(x, 23, 0) + wave(x, 37, 1) * 0.6
      local below = y - peak[2] - math.abs(offset(x, peak[1])) * 0.72 + crags
      if below > depth then nearest, depth = peak, below end
    end
    if not nearest then return nil end
    if y + (x + y) % 2 * 3 > 124 then return 0xa8628c end
    local lit = offset(x, nearest[1]) > 2.5 * math.sin(y / 2.5) + (y - nearest[2]) * 0.2
    if nearest[2] < 70 and y < 80 + 2 * wave(x, 45, 0) then return lit and 0xffd3b8 or 0xbb8fb8 end
    return lit and 0xa8628c or 0x82508a
  end)
end

---A ridge at height `base` with `count` pines on it, none taller than `tallest`.
local function forest(base, count, tallest, colour, lit_colour)
  local function ridge(x) return base + 5 * wave(x, 2, base) + 2 * wave(x, 5, count) end
  local picture = Canvas.new(WIDTH, HEIGHT)
  for pine = 1, count do
    local centre = math.floor((pine + scatter(pine + base)) * WIDTH / count)
    local height = math.floor(tallest * (0.5 + scatter(pine * 7 + base) / 2))
    local top, bough = math.floor(ridge(centre)) - height, 3 + tallest // 14
    for row = 0, height + 6 do
      local half = math.floor(row * 0.17 + row % bough * 0.55)
      for x = -half, half do
        local lit = x >= half - 1 and x > 0 and row < height * 0.7
        picture:set((centre + x) % WIDTH, top + row, lit and lit_colour or colour)
      end
    end
  end
  return picture:paint(function(x, y) return y > ridge(x) and colour or nil end)
end

return {
  sky = sky(),
  clouds = clouds(),
  mountains = mountains(),
  far_forest = forest(130, 44, 20, 0x64467f, 0x7d5088),
  near_forest = forest(152, 15, 58, 0x38335f, 0x4c3f70),
}

-- Turns pixel letters into a TrueType font in which each pixel is a square. At size 8, a pixel of
-- a letter is one unit wide.

local Canvas = require "canvas"

local PIXEL = 128
local EM, ASCENT, DESCENT, WIDEST = 8 * PIXEL, 8 * PIXEL, -2 * PIXEL, 8 * PIXEL
local MOST_SQUARES = 63

---Big-endian 16-bit numbers, signed or not.
local function words(list)
  local bytes = {}
  for index, value in ipairs(list) do bytes[index] = string.pack(">I2", value & 0xffff) end
  return table.concat(bytes)
end

---One entry of the table "glyf": a clockwise square for each pixel, as moves from the last corner.
local function outline(picture)
  local ends, moves_x, moves_y, pen_x, pen_y = {}, {}, {}, 0, 0
  for place = 0, picture.width * picture.height - 1 do
    if picture.pixels[place] then
      local x, y = place % picture.width * PIXEL, (6 - place // picture.width) * PIXEL
      table.move({ x - pen_x, 0, PIXEL, 0 }, 1, 4, #moves_x + 1, moves_x)
      table.move({ y - pen_y, PIXEL, 0, -PIXEL }, 1, 4, #moves_y + 1, moves_y)
      ends[#ends + 1], pen_x, pen_y = #moves_x - 1, x + PIXEL, y
    end
  end
  if #ends == 0 then return "" end
  return words { #ends, 0, DESCENT, picture.width * PIXEL, ASCENT } .. words(ends) .. words { 0 }
    .. ("\1"):rep(#moves_x) .. words(moves_x) .. words(moves_y)
end

---The table "cmap", in format 12: the nth of `codes` is glyph n.
local function character_map(codes)
  local groups = {}
  for glyph, code in ipairs(codes) do groups[glyph] = string.pack(">I4I4I4", code, code, glyph) end
  return words { 0, 1, 3, 10, 0, 12, 12, 0 }
    .. string.pack(">I4I4I4", 16 + 12 * #codes, 0, #codes) .. table.concat(groups)
end

local function tables_of(glyphs)
  local codes = {}
  for letter in pairs(glyphs) do codes[#codes + 1] = utf8.codepoint(letter) end
  table.sort(codes)

  local outlines, places, metrics = "", { 0 }, ""
  for glyph = 0, #codes do
    -- Glyph 0 stands in for every missing letter.
    local picture = glyph > 0 and glyphs[utf8.char(codes[glyph])]
      or Canvas.new(4, 7):paint(function() return 0 end)
    outlines = outlines .. outline(picture)
    places[#places + 1] = #outlines // 2
    metrics = metrics .. words { (picture.width + 1) * PIXEL, 0 }
  end

  local count = #codes + 1
  return {
    { "cmap", character_map(codes) },
    { "glyf", outlines },
    { "head", words { 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, EM } .. ("\0"):rep(16)
      .. words { 0, DESCENT, WIDEST, ASCENT, 0, 8, 2, 0, 0 } },
    { "hhea", words { 1, 0, ASCENT, DESCENT, 0, WIDEST, 0, 0, WIDEST, 1 } .. ("\0"):rep(14)
      .. words { count } },
    { "hmtx", metrics },
    { "loca", words(places) },
    { "maxp", words { 1, 0, count, MOST_SQUARES * 4, MOST_SQUARES, 0, 0, 2 } .. ("\0"):rep(16) },
    { "name", words { 0, 1, 18, 1, 0, 0, 1, 5, 0 } .. "Ember" },
    { "post", words { 3, 0 } .. ("\0"):rep(28) },
    -- A program, however short, keeps FreeType from moving the edges about by itself.
    { "prep", "\xb0\0\x21" },
  }
end

local function checksum(bytes)
  local sum = 0
  for place = 1, #bytes, 4 do sum = sum + string.unpack(">I4", bytes, place) end
  return sum & 0xffffffff
end

---@param glyphs table<string, Canvas> By letter.
---@return string bytes
return function(glyphs)
  local tables = tables_of(glyphs)
  local directory, body = words { 1, 0, #tables, 128, 3, #tables * 16 - 128 }, ""
  for _, entry in ipairs(tables) do
    local tag, bytes = entry[1], entry[2]
    local padded = bytes .. ("\0"):rep(-#bytes % 4)
    local place = 12 + 16 * #tables + #body
    directory = directory .. tag .. string.pack(">I4I4I4", checksum(padded), place, #bytes)
    body = body .. padded
  end
  return directory .. body
end

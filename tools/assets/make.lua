-- Makes the pictures, font and sounds of scripts/ and samples/crypt from the text in this folder.
-- It needs ImageMagick and sox. From the project's root:
--
--   lua5.4 tools/assets/make.lua

package.path = "tools/assets/?.lua"

local ART, SOUNDS = "scripts/art/", "scripts/sounds/"
assert(os.execute(("mkdir -p %s %s"):format(ART, SOUNDS)))

for _, sheet in ipairs { "hero", "orc", "props", "tiles" } do
  require(sheet):write(ART .. sheet .. ".png")
end
for name, picture in pairs(require "backdrops") do picture:write(ART .. name .. ".png") end

local font = assert(io.open(ART .. "font.ttf", "wb"))
assert(font:write(require "truetype" ((require "font"))))
assert(font:close())

for name, track in pairs(require "sounds") do track:write(SOUNDS .. name .. ".wav") end
require("music"):write(SOUNDS .. "music.ogg")

local CRYPT = "samples/crypt/"
assert(os.execute(("mkdir -p %sart %ssounds"):format(CRYPT, CRYPT)))
require("crypt.tiles"):write(CRYPT .. "art/tiles.png")
for name, animations in pairs(require "crypt.cast") do
  require "crypt.sprite_sheet" (CRYPT .. "art/", name, animations)
end
for _, name in ipairs { "swing", "hit", "fire", "select", "heal" } do
  require("sounds")[name]:write(CRYPT .. "sounds/" .. name .. ".wav")
end

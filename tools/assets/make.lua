-- Makes the pictures, font and sounds of the game in scripts/ from the text in this folder.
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

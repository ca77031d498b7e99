-- The music: sixteen bars in A minor, as a loop.

local Track = require "track"

local EIGHTH = 0.28 -- seconds

local CHORDS = {
  Am = { "a2", "a3", "c4", "e4" },
  C = { "c3", "g3", "c4", "e4" },
  Dm = { "d3", "a3", "d4", "f4" },
  E = { "e2", "g#3", "b3", "e4" },
  F = { "f2", "a3", "c4", "f4" },
  G = { "g2", "g3", "b3", "d4" },
}

-- A bar a line: its chord, then the tune in eighths. A dash holds a note, and a dot is a rest.
local SCORE = [[
  Am  a4 -  -  b4 c5 -  e5 -
  F   d5 -  c5 -  a4 -  -  .
  C   g4 -  -  a4 c5 -  e5 g5
  G   d5 -  -  -  -  -  .  .
  Am  a4 -  -  b4 c5 -  e5 -
  F   f5 -  e5 -  c5 -  a4 -
  G   b4 -  d5 -  g4 -  b4 -
  Am  a4 -  -  -  -  -  .  .
  F   c5 -  f5 -  a5 -  -  g5
  C   e5 -  -  d5 c5 -  e5 -
  Dm  f5 -  -  e5 d5 -  a4 -
  Am  c5 -  d5 -  e5 -  -  .
  F   c5 -  f5 -  a5 -  -  f5
  C   g5 -  e5 -  c5 -  d5 e5
  Dm  f5 -  e5 -  d5 -  a4 -
  E   b4 -  -  -  g#4 - -  .
]]

local track = Track.new(16 * 8 * EIGHTH)

local function accompany(chord, start)
  for eighth, voice in ipairs { 2, 3, 4, 3, 2, 4, 3, 4 } do
    local at = start + (eighth - 1) * EIGHTH
    track:add { wave = "triangle", pitch = chord[voice], at = at, seconds = 0.6, volume = 0.07 }
    if eighth == 1 or eighth == 4 or eighth == 7 then
      track:add { wave = "triangle", pitch = chord[1], at = at, seconds = 0.8, volume = 0.16 }
    end
    if eighth % 4 == 3 then
      track:add { wave = "noise", pitch = 8000, at = at, seconds = 0.06, volume = 0.02 }
    end
  end
end

local function sing(tune, start)
  local eighth = 0
  for note, held in tune:gmatch("([%w#.]+)([ -]*)") do
    local length = 1 + select(2, held:gsub("-", ""))
    for echo = 0, note == "." and -1 or 2 do
      track:add {
        wave = "reed", pitch = note, at = start + (eighth + echo * 1.5) * EIGHTH,
        seconds = length * EIGHTH + 0.08, volume = 0.12 * 0.25 ^ echo, attack = 0.03, fade = 0.7,
      }
    end
    eighth = eighth + length
  end
end

local bar = 0
for chord, tune in SCORE:gmatch("(%u%l?) +([^\n]+)") do
  accompany(CHORDS[chord], bar * 8 * EIGHTH)
  sing(tune, bar * 8 * EIGHTH)
  bar = bar + 1
end

return track

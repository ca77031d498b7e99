-- The game's sounds, each a few tones.

local Track = require "track"

local function sound(tones)
  local seconds = 0
  for _, tone in ipairs(tones) do seconds = math.max(seconds, (tone.at or 0) + tone.seconds) end
  local track = Track.new(seconds)
  for _, tone in ipairs(tones) do track:add(tone) end
  return track
end

---Notes `gap` seconds apart, each ringing for `ring`.
local function jingle(wave, notes, gap, ring)
  local tones = {}
  for note in notes:gmatch("%S+") do
    local at = #tones * gap
    tones[#tones + 1] = { wave = wave, pitch = note, at = at, seconds = ring, volume = 0.2 }
  end
  return sound(tones)
end

return {
  jump = sound { { wave = "reed", pitch = 260, to = 620, seconds = 0.14, volume = 0.22 } },
  land = sound {
    { wave = "sine", pitch = 130, to = 60, seconds = 0.08, volume = 0.3 },
    { wave = "noise", pitch = 1200, seconds = 0.05, volume = 0.05 },
  },
  swing = sound {
    { wave = "noise", pitch = 9000, to = 2000, seconds = 0.14, volume = 0.14, attack = 0.04 },
  },
  hit = sound {
    { wave = "noise", pitch = 4000, to = 500, seconds = 0.12, volume = 0.25 },
    { wave = "triangle", pitch = 220, to = 70, seconds = 0.15, volume = 0.45 },
  },
  hurt = sound {
    { wave = "reed", pitch = 520, to = 130, seconds = 0.3, volume = 0.3 },
    { wave = "noise", pitch = 2000, to = 400, seconds = 0.15, volume = 0.15 },
  },
  growl = sound {
    { wave = "reed", pitch = 90, to = 150, seconds = 0.25, volume = 0.22, fade = 0.6 },
    { wave = "reed", pitch = 113, to = 178, seconds = 0.25, volume = 0.16, fade = 0.6 },
  },
  fire = sound {
    { wave = "noise", pitch = 700, to = 2600, seconds = 0.28, volume = 0.13, attack = 0.03 },
  },
  select = jingle("triangle", "a4 e5", 0.06, 0.15),
  gem = jingle("sine", "e6 a6", 0.06, 0.25),
  heal = jingle("triangle", "c5 e5 g5 c6", 0.06, 0.25),
  checkpoint = jingle("sine", "a4 e5 a5 b5 e6", 0.09, 0.6),
  win = jingle("reed", "c4 g4 c5 e5 g5 e5 g5 c6", 0.13, 0.7),
  lose = jingle("reed", "e4 d4 c4 b3 a3", 0.22, 0.6),
}

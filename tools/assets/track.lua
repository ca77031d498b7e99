-- A small synthesiser: a track of samples that tones are mixed into, written by sox.

local RATE = 22050

---@class Track
---@field samples number[]
local Track = {}
Track.__index = Track

-- Each takes the number of cycles played so far.
local WAVES = {
  sine = function(cycles) return math.sin(cycles * 2 * math.pi) end,
  triangle = function(cycles) return math.abs(cycles % 1 * 4 - 2) - 1 end,
  reed = function(cycles)
    local angle = cycles * 2 * math.pi
    return 0.8 * math.sin(angle) + 0.2 * math.sin(2 * angle) + 0.25 * math.sin(3 * angle)
  end,
  noise = function(cycles)
    local n = math.floor(cycles) * 0x9e3779b1
    return ((n ~ n >> 15) * 0x85ebca6b >> 13 & 0xff) / 128 - 1
  end,
}

local SEMITONES = { c = 0, d = 2, e = 4, f = 5, g = 7, a = 9, b = 11 }

---@param pitch number|string Hertz, or a note such as "a4" or "g#3".
local function hertz(pitch)
  if type(pitch) == "number" then return pitch end
  local letter, sharp, octave = pitch:match("^(%a)(#?)(%d)$")
  return 440 * 2 ^ ((SEMITONES[letter] + #sharp - 9) / 12 + tonumber(octave) - 4)
end

---@return Track
function Track.new(seconds)
  local samples = {}
  for index = 1, math.floor(seconds * RATE) do samples[index] = 0 end
  return setmetatable({ samples = samples }, Track)
end

---@class Tone
---@field wave "sine"|"triangle"|"reed"|"noise"
---@field pitch number|string
---@field to? number|string The pitch that it slides to.
---@field at? number When it starts, in seconds.
---@field seconds number
---@field volume number
---@field attack? number Seconds to reach full volume.
---@field fade? number Below 1 it rings on; above, it dies quickly.

---Mixes a tone in. What passes the end comes round to the start, so a loop has no seam.
---@param tone Tone
function Track:add(tone)
  local wave, from, to = WAVES[tone.wave], hertz(tone.pitch), hertz(tone.to or tone.pitch)
  local first, count = math.floor((tone.at or 0) * RATE), math.floor(tone.seconds * RATE)
  local cycles = 0
  for step = 0, count - 1 do
    local through, index = step / count, (first + step) % #self.samples + 1
    local rise = math.min(1, step / RATE / (tone.attack or 0.003))
    local volume = tone.volume * rise * (1 - through) ^ (tone.fade or 1.5)
    self.samples[index] = self.samples[index] + wave(cycles) * volume
    cycles = cycles + from * (to / from) ^ through / RATE
  end
  return self
end

---@param path string Its ending picks the format.
function Track:write(path)
  local command = ("sox -R -t f32 -L -r %d -c 1 - %s %s")
    :format(RATE, path:match("%.wav$") and "-b 16" or "-C 3", path)
  local pipe = assert(io.popen(command, "w"))
  for _, sample in ipairs(self.samples) do pipe:write(string.pack("<f", sample)) end
  assert(pipe:close(), "sox could not write " .. path)
end

return Track

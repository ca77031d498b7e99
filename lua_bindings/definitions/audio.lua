---@meta

---Sounds and music, named by their path in the game's folder (WAV, Ogg, MP3 or FLAC). Call these
---where the game may change: not in a guard, a condition or `draw`, nor while a file loads. Sound
---is no part of a saved game, and nothing here answers, so a game plays the same in silence.
audio = {}

---@class audio.SoundOptions
---@field volume? number from 0 to 1 (the default)
---@field pan? number from -1, left, to 1, right (default 0)
---@field loop? boolean plays until `audio.stop`; a sound that already loops only changes its volume and pan

---@class audio.MusicOptions
---@field volume? number from 0 to 1 (the default)
---@field loop? boolean (default true)

---Plays a sound, over any others.
---@param path string such as "sounds/jump.wav"
---@param options? audio.SoundOptions
function audio.play(path, options) end

---Stops a sound, or with no path all sounds. Music plays on.
---@param path? string
function audio.stop(path) end

---Plays music in place of any other. If it is already playing, it carries on.
---@param path string
---@param options? audio.MusicOptions
function audio.play_music(path, options) end

function audio.stop_music() end

---Sets the volume of everything, from 0 to 1.
---@param volume number
function audio.set_volume(volume) end

---Sets the volume of all sounds, from 0 to 1.
---@param volume number
function audio.set_sound_volume(volume) end

---Sets the volume of music, from 0 to 1.
---@param volume number
function audio.set_music_volume(volume) end

-- For `luacheck .`: a game sees Stance's vocabulary, and not all of Lua's.
std = "lua54"
exclude_files = { ".stance", "lib" }
ignore = { "212/self" } -- a callback names `self` whether or not it reads it

globals = { "world", "storage" }
read_globals = {
  "machine", "state", "history", "sequence",
  "on", "after", "every", "when", "done", "listen", "ignore", "defer",
  "wait", "wait_for", "wait_until", "during",
  "go", "push", "replace", "pop",
  "raise", "send", "cancel", "broadcast", "emit",
  "spawn", "despawn", "alive", "entities", "spawner",
  "is_in", "states", "elapsed", "now", "set_time_scale", "register",
  "has_tag", "tagged", "entered_with", "set_player", "read_data", "caller",
  "gfx", "input", "audio", "game",
}
not_globals = {
  "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage", "coroutine",
  "arg", "warn",
}

files["**/*_test.lua"] = {
  read_globals = { "test", "advance", "expect", "press", "release", "tap", "window", "emitted" },
}

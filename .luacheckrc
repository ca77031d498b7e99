-- Games see Stance's vocabulary and a sandbox. The specs in tests/ are plain Lua 5.4 programs.
std = "lua54"
max_line_length = 100
exclude_files = { "build", "**/.stance" }

stds.stance = {
  globals = { world = { other_fields = true }, storage = { other_fields = true } },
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
  },
}

local game = {
  std = "lua54+stance",
  not_globals = {
    "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage", "coroutine",
    "arg", "warn",
  },
  ignore = { "212/self" }, -- a callback names `self` whether or not it reads it
}
for _, folder in ipairs { "scripts", "samples", "src/player/template", "tests/bench", "tests/fuzz",
                          "tests/fixtures", "tests/shipping/waves" } do
  files[folder] = game
end
files["tests/fixtures"] = game
files["**/*_test.lua"] = {
  read_globals = { "test", "advance", "expect", "press", "release", "tap", "window", "emitted" },
}
files["samples/embed"] = { read_globals = { "look", "fire" }, globals = { "body" } }
files["samples/fishing"] = { read_globals = { "land" }, globals = { "body" } }

-- Definitions declare globals and functions, and use none of them.
files["lua_bindings/definitions"] = {
  allow_defined_top = true,
  ignore = { "131", "21.", "241" },
  max_comment_line_length = false, -- an annotation cannot be wrapped
}

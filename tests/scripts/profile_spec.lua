-- --profile.
local t = require "tests.harness"

local GAME = {
  ["main.lua"] = [[
    return machine "main" { enter = function() for _ = 1, 50 do spawn "orc" end end }]],
  ["orc.lua"] = [[
    return machine "orc" {
      state "say \"hi\"" {
        execute = function() for _ = 1, 1e4 do end end,
        when(function() return false end, "idle"),
      },
      state "idle" {},
    }]],
}

-- Prints each slice of a profile, indented by how many slices it lies within.
local READER = [[
  local open = {}
  for _, slice in ipairs(read_data "profile.json") do
    if slice.ph == "X" then
      local from = math.floor(slice.ts * 1000 + 0.5)
      local to = from + math.floor(slice.dur * 1000 + 0.5)
      while #open > 0 and from >= open[#open] do table.remove(open) end
      assert(#open == 0 or to <= open[#open], "a slice sticks out of the one around it")
      print((">"):rep(#open) .. slice.name, slice.args.calls or "", slice.args.place or "")
      open[#open + 1] = to
    end
  end
  return machine "main" {}]]

t.test("a frame holds its machines, their states and their callbacks", function()
  local game = t.game(GAME)
  t.expect(game:run("--profile", "profile", "--frames", 2), { stderr = "" })
  local profile = t.read(game.home .. "/profile")
  local reader = t.game { ["main.lua"] = READER, ["profile.json"] = profile }
  local lines = t.expect(reader:run("--frames", 0), { stderr = "" }).lines
  local frame = table.concat({ table.unpack(lines, #lines - 4) }, "\n")
  t.contains(frame, 'play\t\t\n>orc\t100\t\n>>say "hi"\t100\t\n')
  t.contains(frame, ">>>execute\t50\torc.lua:3")
  t.contains(frame, ">>>condition\t50\torc.lua:4")
end)

t.test("a profile that cannot be written is an error that names it", function()
  local result = t.game(GAME):run("--profile", "no/such/folder", "--frames", 1)
  t.contains(result.stderr, "no/such/folder: cannot write the profile")
end)

t.finish()

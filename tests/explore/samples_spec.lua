-- stance explore finds no fault in the project's own games. The seed and the frames are fixed, so a
-- finding here can be found again with the command that the failure shows.
local t = require "tests.harness"

local FRAMES = 60000

for _, main in ipairs(t.execute { "sh", "-c", "ls scripts/main.lua samples/*/main.lua" }.lines) do
  local folder = main:match("(.*)/")
  t.test(folder .. " has no fault", function()
    t.expect(t.stance { "explore", folder, "--frames", FRAMES, "--seed", 1, "--out", t.folder(),
      seconds = 300 }, { status = 0 })
  end)
end

t.finish()

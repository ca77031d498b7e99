-- samples/crypt from outside: its content follows edits, and a fight saves and replays exactly.
-- Its rules are tested in its own crypt_test.lua.
local t = require "tests.harness"

-- Both knights walk into the room and swing, again and again.
local function brawl(game)
  local lines = { "0 press d", "0 press right" }
  for time = 0.5, 6, 0.25 do
    for _, key in ipairs { "f", "k" } do
      lines[#lines + 1] = ("%s press %s\n%s release %s"):format(time, key, time, key)
    end
  end
  return t.write(game.home .. "/keys", table.concat(lines, "\n"))
end

local function starting_in(room)
  local game = t.copy_of("samples/crypt")
  game:edit("main.lua", "world.blessing = 1,", ("world.blessing = %d,"):format(room))
  return game
end

t.test("a fight in each room draws, saves, loads and replays", function()
  for room = 2, 4 do
    local game = starting_in(room)
    t.expect(game:run("--input", brawl(game), "--frames", 240, "--record", "tape", "--save", "save",
      "--screenshot", "last.png"), { stderr = "" })
    t.expect(t.stance { "replay", game.path, "tape", "--headless", cwd = game.home },
      { stderr = "" })
    t.expect(game:run("--load", "save", "--frames", 60), { stderr = "" })
  end
end)

t.test("a saved game takes in edits of the tuning, the map and a sheet", function()
  local game = starting_in(3)
  t.expect(game:run("--frames", 10, "--save", "save"))
  game:edit("data/tuning.csv", "grunt,4,36", "grunt,4,50")
  game:edit("data/crypt.tmj", "The Chapel", "The Nave")
  game:edit("art/ember.json", '"duration": 400', '"duration": 123')
  game:edit("main.lua", "enter = begin,", [[after(0.25, function()
    local hero = entities("hero")[1]
    print(entities("archer")[1].speed, entities("brute")[1].speed, level.room().name,
      require("animation").frame(hero).duration)
  end),]])
  t.expect(game:run("--load", "save", "--frames", 10), { stdout = { "50\t28\tThe Nave\t123" } })
end)

t.test("each variant is under 15 lines", function()
  for _, variant in ipairs { "archer", "brute", "cinder" } do
    t.truthy(#t.lines(t.read("samples/crypt/enemies/" .. variant .. ".lua")) < 15, variant)
  end
end)

t.finish()

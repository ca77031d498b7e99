-- Plays each sample from an input file, and checks what happened. A play is an input file with
-- three more kinds of line:
--
--   1 tap jump                        a press and its release
--   2 see world.hero, 1 + 1 => idle 2 the values at that time; an entity shows as its states
--   3 draw                            the frame at that time must draw without an error
local t = require "tests.harness"

local SAMPLES = {
  "orc", "heroine", "fighter", "agents", "screens", "ladder", "bazooka", "boss", "crypt",
}

-- Takes the place of `main`, spawns the sample, and answers one question at each "see" line.
local SPY = [[
local QUESTIONS = { %s }

local function show(value)
  if type(value) == "table" then return table.concat(states(value), "+") end
  return type(value) == "number" and ("%%.6g"):format(value + 0.0) or tostring(value)
end

local function answer(self, number)
  local values = table.pack(QUESTIONS[number](self.sample))
  for i = 1, values.n do values[i] = show(values[i]) end
  print(table.concat(values, " "))
end

local function point(self, press)
  if press.key == "f24" then answer(self, (input.mouse())) end
end

return machine "main" {
  enter = function(self) self.sample = spawn "sample" end,
  on("key.pressed", point),
}
]]

local function copy_of(sample)
  local game = t.copy_of("samples/" .. sample)
  game:edit("main.lua", 'machine "main"', 'machine "sample"')
  return game
end

local function read_play(text)
  local play = { lines = {}, questions = {}, sights = {}, draws = {}, seconds = 0 }
  for line in text:gmatch("%S[^\n]*") do
    local time, verb, rest = line:match("^(%S+) +(%a+) *(.*)")
    play.seconds = math.max(play.seconds, tonumber(time) or 0)
    if time == "#" then
      play.rule = line
    elseif verb == "tap" then
      line = ("%s press %s\n%s release %s"):format(time, rest, time, rest)
    elseif verb == "draw" then
      table.insert(play.draws, tonumber(time))
      line = ""
    elseif verb == "see" then
      local question, wanted = rest:match("(.-) +=> (.*)")
      table.insert(play.questions, "function(main) return " .. question .. " end")
      table.insert(play.sights, { wanted = wanted, what = (play.rule or "") .. "\n" .. line })
      -- The mouse's place says which question, so that a run from a save asks the right one.
      line = ("%s move %d 0\n%s press f24\n%s release f24"):format(time, #play.sights, time, time)
    end
    table.insert(play.lines, line)
  end
  return play
end

local function play(game, text, dt)
  dt = dt or 1 / 60
  local script = read_play(text)
  game:write("spy.lua", SPY:format(table.concat(script.questions, ",\n")))
  local keys = t.write(game.home .. "/keys", table.concat(script.lines, "\n"))
  local function run(seconds, ...)
    local frames = math.floor(seconds / dt + 0.5)
    local length = dt < 0.1 and ("1/%.0f"):format(1 / dt) or dt
    local result = game:run("--frames", frames, "--dt", length, "--input", keys, ...)
    t.lacks(t.expect(result).stderr, ".lua:", "stderr")
    return result.lines
  end
  for _, seconds in ipairs(script.draws) do
    run(seconds, "--screenshot", "frame.png")
  end
  local answers = run(script.seconds + dt)
  for i, sight in ipairs(script.sights) do t.equal(answers[i], sight.wanted, sight.what) end
end

t.test("orc: several orcs share one table, and each has its own state", function()
  play(copy_of("orc"), [[
    0   tap p
    1   see main.orcs[1], main.orcs[3], main.orcs[1].x => patrol patrol 370
    1   tap tab
    1   tap a
    1   tap tab
    1   tap f
    1.5 see table.unpack(main.orcs) => attack flee patrol
    # An unknown order does nothing.
    1.5 tap d
    1.5 see table.unpack(main.orcs) => attack flee patrol
    4   draw
    # A stopped orc takes no order but to start.
    4   tap x
    4   tap p
    6   see table.unpack(main.orcs) => attack stopped patrol
    6   tap s
    6   see main.orcs[2] => idle
    6   tap p
    6   see main.orcs[2], main.orcs[1].x => patrol 790
  ]])
end)

t.test("heroine: she jumps, dives, charges, and fires in the midst of any of them", function()
  play(copy_of("heroine"), [[
    # No gun yet, and no second jump in the air.
    0   tap x
    0   tap space
    0.2 tap space
    0.4 see world.heroine, world.heroine.height => jumping+unarmed 160
    0.4 tap down
    0.5 see world.heroine => diving+unarmed
    1   tap e
    1   see world.heroine => standing+armed
    # A shot holds the charge, which then goes on.
    1   press down
    1.6 tap x
    1.7 draw
    1.8 see world.heroine, world.heroine.charge, #entities "bolt" => firing+armed 0.5 1
    2.3 see world.heroine, world.heroine.charge => ducking+armed 0.875
    2.6 see world.heroine, #entities "blast" => standing+armed 1
    2.6 draw
    2.7 release down
    # A key that is let go during a shot does not stick.
    3   press down
    3.1 tap x
    3.2 release down
    3.4 see world.heroine, world.heroine.charge => standing+armed 0
  ]])
end)

t.test("fighter: movement and action go on at once, for each fighter", function()
  play(copy_of("fighter"), [[
    0    press a
    0.5  see main.red, main.blue, main.red.x => walk+ready idle+ready 315
    0.5  press lshift
    1    see main.red, main.red.x => run+ready 165
    1    release a
    # Two keys in one frame.
    1    tap w
    1    tap f
    1.1  tap k
    1.2  see main.red, main.blue => jump+strike idle+wind_up
    1.2  draw
    # No input during a change of stance.
    2    press s
    2.1  tap f
    2.1  tap w
    2.1  tap q
    2.1  see main.red, main.red.weapon => lowering+ready sword
    2.3  tap f
    2.3  see main.red => crouch+wind_up
  ]])
end)

t.test("fighter: only an attack's last 0.1 s chains or cancels", function()
  play(copy_of("fighter"), [[
    0    tap f
    0.25 tap f
    0.25 tap g
    0.25 see main.red, main.red.combo => idle+strike 1
    0.35 tap f
    0.35 see main.red, main.red.combo => idle+wind_up 2
    0.7  press g
    0.7  see main.red => idle+defend
    0.7  draw
    0.8  release g
    1    tap f
    1.45 see main.red, main.red.combo => idle+ready 0
  ]])
end)

t.test("fighter: weapons differ, and two keys in either order make a special", function()
  play(copy_of("fighter"), [[
    0    press d
    0.4  release d
    # The spear reaches, and the sword does not.
    0.5  tap f
    1    tap k
    2    see main.red.health, main.blue.health => 92 100
    2    press f
    2    press g
    2    see main.red => idle+special
    2.1  release f
    2.1  release g
    2.4  draw
    3    see main.blue.health => 82
    3    press l
    3    press k
    3    see main.blue => idle+special
    3.1  release l
    4    tap q
    4    tap q
    4    press d
    4.3  release d
    4.3  tap f
    4.7  see main.red.weapon, main.blue.health => hammer 82
    4.8  see main.blue.health => 60
  ]])
end)

t.test("agents: the same distance is covered at 2 and at 60 frames a second", function()
  for _, dt in ipairs { 1 / 2, 1 / 60 } do
    play(copy_of("agents"), [[
      0   move 480 370
      0   tap mouse:left
      0.5 see world.hero, world.hero.y, world.patroller.y => walking 530 345
      # The camera has followed him, so the same pixel is another place.
      1   move 480 370
      1   tap mouse:left
      2   see world.hero, world.hero.y, main.log[2].text => standing 640 hero ← move_to 620, 640
      # Game time pauses, while the interface's runs on.
      2   tap p
      4   see main, world.patroller.y => paused 480
      4   tap p
      4   tap e
      4   see main.log[3].text, main.log[3].at => door ← toggle 4
      7.5 see world.patroller, world.patroller.x, world.door => marching 765 open
    ]], dt)
  end
end)

t.test("agents: a click means what is under it", function()
  play(copy_of("agents"), [[
    0   move 860 250
    0   tap mouse:left
    0   move 240 370
    0   tap mouse:left
    0   see world.door, world.creature, world.hero => opening snarling standing
    2   see world.hero, main.log[3].text => stunned hero ← bite
    2   draw
    9   see world.creature => grazing
  ]])
end)

t.test("agents: quitting saves, and the next run offers to continue in mid-stride", function()
  local game = copy_of("agents")
  play(game, [[
    0   see main => playing
    0   move 480 470
    0   tap mouse:left
    0.5 tap escape
  ]])
  play(game, [[
    0.5 draw
    1   see main => welcome
    1   tap return
    1.5 see main, world.hero, world.hero.y => playing walking 620
    2   see world.hero, world.hero.y => standing 640
  ]])
  play(game, [[
    0   tap n
    0   see main, world.hero.y => playing 440
  ]])
end)

t.test("screens: splash, menu, options, game, pause, and a high score that lasts", function()
  local game = copy_of("screens")
  play(game, [[
    1    draw
    2.9  see main => splash
    3    see main => play
    3    tap down
    3    tap return
    3    tap return
    3.1  draw
    3.2  tap escape
    3.2  tap up
    3.2  tap return
    4.2  tap escape
    5    draw
    9    see main, main.score, entities("rock")[1].x => resume 40 702
    9    tap escape
    40   see main => name_entry
    40   type Zoëy
    40   tap backspace
    40   tap return
    40   see main, storage.scores[1].score == main.score => high_scores true
  ]])
  play(game, [[
    3    tap up
    3    tap up
    3    tap return
    3.1  draw
    3.1  see main, storage.scores[1].name, #storage.scores => high_scores Zoë 1
    3.1  see storage.is_fast => true
  ]])
end)

t.test("ladder: it is in step at any frame rate", function()
  for _, dt in ipairs { 1 / 144, 1 / 60, 0.3, 1.5 } do
    play(copy_of("ladder"), [[
      1.5  see main, main.angle => resting 0
      4.5  see main, main.angle => lifting 37.5
      7.5  see main, main.angle => staying 60
      9    see main, main.angle => dropping 45
      123  see main, main.angle => lifting 15
    ]], dt)
  end
  play(copy_of("ladder"), "45 see main, main.angle => dropping 45", 45)
end)

t.test("ladder: it can be held and hurried", function()
  play(copy_of("ladder"), [[
    3   press space
    4   draw
    9   see main, main.angle => held 15
    9   release space
    9   press f
    9.5 see main, main.angle => lifting 45
  ]])
end)

t.test("bazooka: it opens, loads in three stages, fires two rounds and closes", function()
  play(copy_of("bazooka"), [[
    0   tap l
    0   see main => closed
    0   tap o
    0.5 see main => opening
    1   tap l
    1.3 see main, main.round_y => lifting 370
    1.9 see main, main.round_x => aligning 180
    1.9 draw
    2.5 see main => inserting
    3   see main, main.rounds => loaded 1
    3   tap space
    3.5 see main, #entities "rocket" => in_flight 1
    3.5 draw
    4   see main, #entities "rocket" => struck 0
    4   draw
    5   see main => open
    5   tap l
    7   tap space
    9   tap l
    9   see main, main.rounds => empty 0
    9   tap o
    9.5 see main => closing
    10  see main, main.rounds => closed 2
  ]])
end)

t.test("boss: the cutscene plays to its end, or is skipped", function()
  play(copy_of("boss"), [[
    1   tap x
    1   see main, world.hero, world.boss.height > 0 => cutscene watching true
    2   see main.line, world.boss.height => Who wakes the Stone King? 0
    2   draw
    5.3 see main, world.boss => battle walking
  ]])
  play(copy_of("boss"), [[
    1   tap return
    1   see main, world.boss, world.boss.height, main.letterbox => battle walking 0 0
  ]])
end)

t.test("boss: a press in a swing's last 0.2 s is kept, and an earlier one is not", function()
  play(copy_of("boss"), [[
    0    tap return
    0    tap x
    0.15 tap x
    0.45 see is_in(world.hero, "ready") => true
    1    tap x
    1.25 tap x
    1.45 see is_in(world.hero, "winding_up") => true
  ]])
end)

t.test("boss: three phases can be won, with hit-stop, and minions end with theirs", function()
  local lines = { "0 tap return", "0 press right", "1 release right" }
  for blow = 0, 8 do lines[#lines + 1] = 1 + blow / 2 .. " tap x" end
  play(copy_of("boss"), table.concat(lines, "\n") .. "\n" .. [[
    # A swing of 0.4 s takes 0.49 s when it lands.
    1.45 see is_in(world.hero, "recovering"), world.boss.health => true 11
    2.15 draw
    # Four blows a phase.
    4.4  see world.boss, #entities "minion" => summoning 3
    4.4  draw
    4.7  see is_in(world.boss, "raging"), #entities "minion" => true 0
    # He charges past her, and she runs after him.
    5.5  press left
    6.5  release left
    6.5  tap x
    7    tap x
    7.5  tap x
    8    draw
    9    see main => won
    9    draw
  ]])
end)

t.test("every sample and the game pass their own tests, and `check` has no warning", function()
  local folders = { "scripts" }
  for _, sample in ipairs(SAMPLES) do table.insert(folders, "samples/" .. sample) end
  for _, folder in ipairs(folders) do
    t.expect(t.stance("check", folder), { stderr = "" })
    t.matches(t.expect(t.stance("test", folder)).stdout, "[1-9]%d* passed, 0 failed", folder)
  end
end)

t.test("every sample is listed here and in the manual, and has the same look.lua", function()
  local found, listed = {}, {}
  for _, name in ipairs(t.execute({ "ls", "samples" }).lines) do found[name] = true end
  found.embed, found.fishing = nil, nil -- C games
  for _, sample in ipairs(SAMPLES) do
    listed[sample] = true
    t.contains(t.read("docs/samples.md"), "samples/" .. sample .. ")")
    t.equal(t.read("samples/" .. sample .. "/look.lua"), t.read("samples/orc/look.lua"), sample)
  end
  t.equal(found, listed)
end)

t.finish()

-- The tools on the scripts of a C game, which they know from the file that its host writes.
local t = require "tests.harness"

local DEFINITIONS = [[
---@meta
--stance function fire (user, speed: number, kind?: string): boolean -- Fires.
--stance function level.is_wall (x: integer, y: integer): boolean
--stance function measure (): number, integer, string, table, entity, number?
--stance function beep
--stance value physics
--stance member body hp int 4
--stance member body rect.x float 4
--stance member body kind int 4 readonly
--stance a line of a later version
]]

local function c_game(files)
  files[".stance/definitions/c_game.lua"] = files[".stance/definitions/c_game.lua"] or DEFINITIONS
  return t.game(files)
end

local function warnings_of(script)
  return t.lines(t.expect(t.stance("check", c_game { ["orc.lua"] = script }.path)).stderr)
end

local ORC = [[return machine "orc" {
  state "alive" {
    enter = function(self) self.first_hp = body.hp end,
    when(function() return body.hp <= 0 end, "dead"),
    on("hit", function(_, by) body.hp = body.hp - 1 body(by).rect.x = 7 end),
    on("shoot", function(self, speed) self.has_fired = fire(speed) end),
    on("promote", function() body.kind = 2 end),
  },
  state "dead" { enter = function() emit("died", { x = body.rect.x }) end },
}]]

local function run_test(code, files)
  files = files or {}
  files["orc.lua"] = files["orc.lua"] or ORC
  files["orc_test.lua"] = ('test("it", function() %s end)'):format(code)
  return t.stance("test", c_game(files).path)
end

local function passes(code, files) t.expect(run_test(code, files), { stderr = "" }) end
local function fails(code, words, files)
  t.expect(run_test(code, files), { status = 1, stderr = words })
end

---- check

t.test("check knows the game's names, Stance's, Lua's and a script's own", function()
  t.equal(warnings_of [[
    local is_wall, gfx = level.is_wall, { print = print }
    local function aim(self, game) return game.x, body(self).rect.x, physics.any.thing end
    return machine "orc" { enter = aim, on("input.jump", function(self)
      for _, storage in ipairs(entities()) do gfx.print(storage.x, math.pi, is_wall(1, 2)) end
      self.audio = { game = world.x, beep(), fire(body.hp), input.down("duck") }
    end) }]], {})
end)

t.test("check names a misspelt function or member, with the nearest", function()
  t.equal(warnings_of [[
    return machine "orc" { enter = function(self)
      fier(1)
      level.is_wal(1, 2)
      body.hpp = 1
      return body(self).rect.y
    end }]], {
    "orc.lua:2: the C game does not define 'fier'; did you mean 'fire'?",
    "orc.lua:3: the C game does not define 'level.is_wal'; did you mean 'level.is_wall'?",
    "orc.lua:4: the C game does not define 'body.hpp'; did you mean 'body.hp'?",
    "orc.lua:5: the C game does not define 'body.rect.y'; did you mean 'body.rect.x'?",
  })
end)

t.test("check names what only the player has, unless the game declares it", function()
  local script = [[
    return machine "orc" { enter = function()
      gfx.print("x")
      storage.best = 1
      audio.play("x")
      input.touches()
    end }]]
  local warnings = table.concat(warnings_of(script), "\n")
  for line, name in ipairs { "gfx", "storage", "audio", "input.touches" } do
    t.contains(warnings, ("orc.lua:%d: '%s' is the player's own"):format(line + 1, name))
  end
  local own = c_game {
    ["orc.lua"] = 'return machine "orc" { enter = function() audio.play("x") end }',
    [".stance/definitions/c_game.lua"] = "--stance function audio.play (name: string)\n",
  }
  t.expect(t.stance("check", own.path), { stderr = "" })
end)

t.test("a damaged file of definitions is a warning at most", function()
  local game = c_game { ["orc.lua"] = 'return machine "orc" {}',
    [".stance/definitions/c_game.lua"] = "--stance member body hp int 3\n--stance function f (\n"
      .. "--stance member\n--stance function \n--stance machine none orc\n\0\255" }
  t.expect(t.stance("check", game.path), { status = 0 })
end)

---- test

t.test("a function with no stand-in checks its arguments, and gives empty results", function()
  passes [[
    local number, integer, text, list, entity, maybe = measure()
    assert(number == 0 and math.type(integer) == "integer" and text == "" and not next(list))
    assert(entity == nil and maybe == nil and level.is_wall(1, 2) == false and not beep(1))
    local orc = spawn("orc", { body = { hp = 1 } })
    send(orc, "shoot", 3)
    assert(orc.has_fired == false)]]
  fails([[send(spawn("orc", { body = { hp = 1 } }), "shoot", "fast")]], "orc.lua:6: fire")
end)

t.test("a stand-in takes a default's place, keeps its checks, and knows its caller", function()
  local conf = [[return { stand_ins = { fire = function(speed)
    caller().speed, body.kind = speed, 4
    return true
  end } }]]
  passes([[
    local orc = spawn("orc", { body = { hp = 1 } })
    send(orc, "shoot", 3)
    assert(orc.has_fired and orc.speed == 3 and body(orc).kind == 4 and caller() == nil)]],
    { ["conf.lua"] = conf })
  fails([[send(spawn("orc", { body = { hp = 1 } }), "shoot")]], "orc.lua:6: fire",
    { ["conf.lua"] = conf })
end)

t.test("each entity has a body of its own, zeroed or filled before it enters", function()
  passes [[
    local orc = spawn("orc", { name = "Ug", body = { hp = 2, kind = 1, rect = { x = 0.5 } } })
    local other = spawn("orc")
    assert(orc.first_hp == 2 and orc.name == "Ug" and orc.body == nil)
    expect(other, "dead")
    send(orc, "hit", other)
    assert(body(orc).hp == 1 and body(orc).rect.x == 0.5 and body(other).rect.x == 7)
    despawn(other)
    assert(body(spawn("orc")).rect.x == 0)]]
end)

t.test("a body refuses what the game's would, but a test may write a read-only member", function()
  passes [[body(spawn("orc")).kind = 3]]
  fails([[send(spawn("orc", { body = { hp = 1 } }), "promote")]], "read-only")
  fails([[spawn("orc", { body = { hp = 0.5 } })]], "orc_test.lua:1: body.hp")
  fails([[spawn("orc", { body = { hpp = 1 } })]], "did you mean")
  fails([[local loop = {} loop.rect = loop spawn("orc", { body = loop })]], "rect")
end)

t.test("emitted gives what the C game would hear", function()
  passes [[
    local orc = spawn("orc", { body = { rect = { x = 3 } } })
    assert(emitted("died")[1].payload.x == 3 and emitted()[1].from == orc)]]
end)

t.test("a test presses any action, as the game does with stance_input", function()
  passes([[
    local orc = spawn("orc")
    set_player(orc, 2)
    press("duck") press("1:left") tap("1:jump") tap("2:jump")
    assert(orc.log == "2 true false")]], { ["orc.lua"] = [[
    return machine "orc" { data = { log = "" }, on("input.jump", function(self, player)
      self.log = ("%s%d %s %s"):format(self.log, player, input.down("duck"), input.down("left"))
    end) }]] })
end)

t.test("the player plays the scripts with the same stand-ins", function()
  local game = c_game { ["main.lua"] = [[return machine "main" {
    enter = function() body.hp = 2 print(body.hp, fire(1)) end }]] }
  t.expect(game:run("--frames", 1), { stdout = { "2\tfalse" }, stderr = "" })
end)

t.finish()

-- stance check. In these games, each line that must be warned of ends with `-- !` and the words.
local t = require "tests.harness"

local CONF = [[return { input = { jump = { "space" }, ["menu.up"] = { "up" } } }]]

local function check(main, more)
  local files = { ["main.lua"] = main, ["conf.lua"] = CONF }
  for name, text in pairs(more or {}) do files[name] = text end
  local result = t.expect(t.stance("check", t.game(files).path), { stdout = "" })
  local warnings, count = t.lines(result.stderr), 0
  for number, line in ipairs(t.lines(main)) do
    local words = line:match("%-%- ! (.*)")
    if words then
      count = count + 1
      t.matches(warnings[count] or "", "^main%.lua:" .. number .. ": ", result.stderr)
      t.contains(warnings[count], words)
    end
  end
  t.equal(#warnings, count, "the number of warnings in\n" .. result.stderr)
end

t.test("all load errors show at once, and exit 1", function()
  local game = t.game {
    ["a.lua"] = 'return machine "a" {\n on("x", "nowhere"),\n exectue = print }',
    ["b.lua"] = "return 1 +",
  }
  t.expect(t.stance("check", game.path),
    { status = 1, stdout = "", stderr = { "a.lua:2:", "a.lua:3:", "b.lua:1:" } })
  t.expect(t.stance("check", "nowhere"), { status = 1, stderr = "nowhere" })
end)

t.test("no callback runs, and no main is needed", function()
  check [[return machine "orc" { enter = function() print("ran") error("ran") end }]]
end)

t.test("the project's games have no warning", function()
  local listed = t.execute { "sh", "-c", "ls -d scripts src/player/template samples/*/ 2>&-; :" }
  t.truthy(#listed.lines >= 2)
  for _, folder in ipairs(listed.lines) do
    folder = folder == "samples/embed/" and folder .. "scripts" or folder
    t.expect(t.stance("check", folder), { stderr = "" })
  end
end)

---- Unreachable states

t.test("a state that nothing reachable leads to is warned of, but not its children", function()
  check [[
    return machine "main" {
      state "a" { on("lost", "b"), execute = function(self) return is_in(self, "lost") end },
      state "b" { history "unused" {}, state "c" {} }, -- ! history 'b.unused'
      state "lost" { -- ! 'lost' of machine 'main' is unreachable
        state "child" {}, state "other" {}, on("x", "island"), -- go("lost")
      },
      state "island" { on("x", "lost") }, -- ! 'island'
    }]]
end)

t.test("initial, regions, history, pushes and deep targets all reach", function()
  check [[
    return machine "main" {
      initial = "start",
      state "first" {}, -- ! 'first'
      state "start" {
        on("a", "deep"), on("b", "back"), after(1, { push = "menu" }),
        on("c", { to = { "l2", "r2" } }),
      },
      state "outer" { state "default" {}, state "deep" {} },
      state "kept" { history "back" { default = "two" }, state "one" {}, state "two" {} },
      state "menu" { on("x", { replace = "options" }) },
      state "options" {},
      state "both" { parallel = true,
        state "left" { state "l1" {}, state "l2" {} },
        state "right" { state "r1" {}, state "r2" {} },
        state "third" {},
      },
    }]]
end)

t.test("go, push and replace reach what they name, however it is written", function()
  check([==[
    local moves = require "moves"
    return machine "main" {
      state "a" { enter = moves, exit = function()
        go "b" push('c', 1) replace([[d]]) go("caf\195\169") go("main.g.h")
      end },
      state "b" { on("x", "then") }, state "c" {}, state "d" {}, state "café" {}, state "then" {},
      state "far" {}, state "g" { state "x" {}, state "h" {} },
      state "h" {}, -- ! 'h'
      state "theirs" {}, -- ! 'theirs'
    }]==], {
    ["moves.lua"] = [[return function() go("far") end]],
    ["orc.lua"] = [[return machine "orc" { enter = function() go("theirs") end,
      state "a" {}, state "theirs" {} }]],
  })
end)

t.test("a name that is worked out may be any string or key of the game", function()
  check([[
    local weights = { slam = 3 }
    return machine "main" {
      state "a" { enter = function(self, n)
        go(self.next or next(weights)) go("phase_" .. n) go(("%s_hit"):format(n))
      end },
      state "slam" {}, state "phase_2" {}, state "low_hit" {}, state "given" {}, state "2" {},
      state "orphan" {}, -- ! 'orphan'
    }]], { ["orc.lua"] = [[return machine "orc" { data = { next = "given" } }]] })
end)

---- Hidden rules

t.test("or anything at all, in a game that reads data files", function()
  local script = [[
    return machine "main" { state "start" { enter = function() go(%s) end },
      state "taunt" {}, %s
    }]]
  local files = { ["plan.json"] = '{ "first": "taunt" }' }
  check(script:format('read_data("plan.json").first', ""), files)
  check(script:format('"start", read_data("plan.json")', "-- ! 'taunt'"), files)
end)

t.test("a rule is hidden when earlier ones with no guard take all its events", function()
  check [[
    local function f() end
    return machine "main" {
      on("a", f), on("hit.*", f), ignore({ "b", "c" }), defer("d"),
      on("a", { guard = f, action = f }), -- ! hidden by the one at main.lua:3
      on("hit.fire", f), -- ! takes 'hit.fire' first
      on("hit.ice.*", f), -- ! hidden
      on({ "a", "c" }, f), -- ! hidden
      on("d", f), -- ! hidden
      on({ "a", "new" }, f), on("hit", f), listen("a", f), on("*", f),
      defer("z"), -- ! hidden
    }]]
end)

t.test("a guarded rule, a listener, a narrower rule and a parent hide nothing", function()
  check [[
    local function f() end
    return machine "main" {
      on("a", { guard = f, action = f }), listen("a", f), on("a", f),
      on("hit.fire", f), on("hit.*", f),
      state "s" { on("a", f), on("*", f), on("done.s", f), done(f), sequence { wait(1) } },
    }]]
end)

t.test("when(true), done and a timer that leaves hide their own kind", function()
  check [[
    local function f() end
    return machine "main" {
      state "a" {
        when(f, "b"), when(f, "c"), when(true, { push = "c" }), when(true, "b"),
        when(f, "c"), -- ! always holds
      },
      state "b" {
        done { guard = f, to = "a" }, done("a"),
        done("c"), -- ! `done` with no guard
      },
      state "c" {
        after(1, f), after(1, "inner"), after(1, { push = "a" }), after(3, "a"), after(2, "b"),
        after(2, f), -- ! leaves the state first
        after(f, f), every(1, f), state "inner" {},
      },
    }]]
end)

t.test("an urgent when is hidden only by another", function()
  check [[
    return machine "main" { when(true, "a"), when(print, { to = "b", urgent = true }),
      when(true, { to = "a", urgent = true }),
      when(print, { to = "b", urgent = true }), -- ! always holds
      state "a" { committed = true }, state "b" {} }]]
end)

---- Names that are written out

t.test("a pick reaches the children that have a weight", function()
  check [[
    return machine "main" { pick = "best", state "a" {}, state "b" { weight = 1 },
      state "c" { weight = print },
      state "d" { weight = false } } -- ! unreachable]]
end)

t.test("an unknown machine, state, tag or file is warned of", function()
  check([[
    return machine "main" { tags = "hero", state "idle" {}, enter = function(self, other)
      spawn("arrow") entities "arrow" is_in(other, "flying") has_tag(self, "missile")
      is_in(self, "main.idle") gfx.draw("art/hero.png") gfx.set_font("bold") require "arrow"
      spawn("arow") -- ! no machine named 'arow'; did you mean 'arrow'?
      entities "orc" -- ! 'orc'
      go("idel") -- ! machine 'main' has no state 'idel'; did you mean 'idle'?
      is_in(self, "flying") -- ! machine 'main' has no state 'flying'
      is_in(spawner(self), "flyng") -- ! no machine has a state 'flyng'; did you mean 'flying'?
      tagged("misile") -- ! did you mean 'missile'?
      gfx.draw("art/Hero.png", 0, 0) -- ! did you mean 'art/hero.png'?
      audio.play "boom.wav" -- ! no file 'boom.wav'
      read_data("level.json") -- ! no file 'level.json'
      require "gone" -- ! no module 'gone'
    end,
    on("ended.arow", print), -- ! did you mean 'arrow'?
    on("done.idel", print), -- ! did you mean 'idle'?
    on({ "ended.arrow", "done.idle", "ended.*" }, print) }]], {
    ["arrow.lua"] = [[return machine "arrow" { tags = "missile", state "flying" {} }]],
    ["art/hero.png"] = "",
  })
end)

t.test("so is one that `and` and `or` choose, but not one in their conditions", function()
  check [[
    return machine "main" { state "a" {}, state "b" {}, state "c" {},
      state "lost" {}, -- ! unreachable
      enter = function(self)
        spawn(self.big and "mian" or "main") -- ! no machine named 'mian'
        spawn(self.kind or "orc", { name = "lost" }) -- ! no machine named 'orc'
        spawn(self.kind == "x" and self.kinds["y"] or pcall(self.f, self.a or "z") and "main")
        go(self.mood == "calm" and "b" or "calm" ~= self.was and "c" or "a")
        return is_in(self, self.big and "a" or "d") -- ! machine 'main' has no state 'd'
      end }]]
end)

t.test("a name that is built, or given to a function of the game's own, is not", function()
  check([[
    local function load(entities, tagged) return entities("x"), tagged("y") end
    return machine "main" { enter = function(self, n)
      spawn("orc_" .. n) spawn(n or "x" .. n) self.spawn("x") self:go("x") has_tag(self, "mine")
      for _, spawn in ipairs {} do spawn("x") end
      do local push <const> = load; push("x") end
      push("x") -- ! no state 'x'
    end }]], {
    ["conf.lua"] = "return { stand_ins = { has_tag = function() end } }",
    ["lib/other.lua"] = 'return function() spawn("theirs") end',
  })
end)

t.test("a base's callbacks reach, and may name, the states of its variants", function()
  check([[return machine "main" { enter = function() go("roar") end }]], {
    ["brute.lua"] = [[return machine "brute" { extends = require "main",
      state "idle" {}, state "roar" {} }]],
  })
end)

t.test("a variant may hide its base's rules and leave its states unused", function()
  check([[
    return machine "main" { extends = require "base", initial = "b",
      state "b" {
        on("x", print),
        on("x", print), -- ! hidden by the one at main.lua:3
      },
      state "c" {}, -- ! 'c' of machine 'main' is unreachable
    }]], { ["base.lua"] = [[return machine "base" {
      state "a" { on("x", "b") }, state "b" { on("x", print) } }]] })
end)

t.test("an event that is only sent or only heard, beside a near spelling, is warned of", function()
  check [[
    return machine "main" { enter = function(self)
        broadcast("relic_taken") raise("stun") send(self, "cmd." .. self.order)
        broadcast("relic_takn") -- ! hears the event 'relic_takn'; did you mean 'relic_taken'?
        send(self, "Relic_taken", 1) -- ! did you mean 'relic_taken'?
      end,
      data = { order = "attack" },
      on("relic_taken", print), on("stun", print), on("cmd.attack", print),
      on("stnu", print), -- ! no script sends the event 'stnu'; did you mean 'stun'?
      sequence { wait_for { "x", "cmd.atack" } }, -- ! did you mean 'cmd.attack'?
      listen("key.presed", print), -- ! did you mean 'key.pressed'?
    }]]
end)

t.test("events that differ on purpose, or may be sent or heard, are not", function()
  check [[
    local orders = { "halts" }
    return machine "main" { enter = function(self, n)
        for _, order in ipairs(orders) do raise(order) end
        raise("halt") raise("wave1") raise("hit_l") raise("lock") raise("won") raise("fx.boom")
        raise(n .. "_hit") raise("arm_bit") raise("lonely")
      end,
      on({ "halt", "halts", "wave2", "hit_r", "unlock", "win", "fx.*", "fx.doom2" }, print),
      data = { arm = 1 }, on({ "arm_hit", "arm_bit", "from_c" }, print) }]]
end)

---- Actions

t.test("an action that conf.lua does not bind is warned of", function()
  check [[
    local function f() return input.down("jump"), input.axis("left", "right") end
    local function g() return input.down("duck") end -- ! 'duck'
    return machine "main" {
      on({ "input.jump", "input.jump.released", "input.menu.up", "input.menu.*" }, f),
      on("input.jmup", g), -- ! did you mean 'jump'?
      defer("input.fire.released"), -- ! action 'fire', so 'input.fire.released' never comes
      listen("input.aim.*", f), -- ! 'aim'
      listen({ "input.*", "input.jump.*", "input" }, f),
      sequence { wait_for("input.talk") }, -- ! 'talk'
      on("input.auto", f), every(1, function(self) send(self, "input.auto") end),
    }]]
end)

t.test("a player's action is known by its name, and by that player's number", function()
  check([[
    return machine "main" { on("input.jump", print), execute = function()
      print(input.down("jump"), input.down("2:jump"))
      print(input.down("3:jump")) -- ! '3:jump'
    end }]], { ["conf.lua"] = 'return { players = { { jump = "w" }, { jump = "up" } } }' })
end)

t.test("an action's name without 'input.' is warned of, if nothing else uses the action", function()
  check [[return machine "main" { on("jump", print) } -- ! comes as 'input.jump']]
  for _, use in ipairs {
    'on("input.jump", print)', 'listen("input.*", print)', 'on("*", print)',
    'enter = function() raise("jump") end', 'execute = function() input.down("jump") end',
  } do
    check([[return machine "main" { on("jump", print) }]],
      { ["other.lua"] = 'return machine "other" { ' .. use .. " }" })
  end
end)

t.test("an action on one of the player's own keys is warned of, while the tools are on", function()
  local function with_tools(tools)
    return t.stance("check", t.game {
      ["main.lua"] = 'return machine "main" {}',
      ["conf.lua"] = "return { tools = " .. tools .. ', input = {\n save = { "c", "f3", "f5" } } }',
    }.path)
  end
  local warnings = t.lines(t.expect(with_tools "true").stderr)
  t.equal(#warnings, 1)
  t.contains(warnings[1], "conf.lua:2: the action 'save' never hears 'f5'")
  t.expect(with_tools "false", { stderr = "" })
end)

t.test("it says so when there are more warnings than it shows", function()
  local function last_warning(count)
    local game = t.game([[local lost = {}
      for i = 0, ]] .. count .. [[ do lost[i + 1] = state("s" .. i) {} end
      return machine "main" { lost }]])
    local warnings = t.lines(t.expect(t.stance("check", game.path)).stderr)
    return warnings[#warnings]
  end
  t.contains(last_warning(200), "is unreachable")
  t.contains(last_warning(201), "there are more warnings")
end)

t.finish()

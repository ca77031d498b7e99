-- stance new.
local t = require "tests.harness"

local function make(name)
  local game = t.game(nil, name)
  t.contains(t.expect(t.stance("new", game.path), { stderr = "" }).stdout, "stance run")
  return game
end

local function listing(folder)
  return t.execute({ "sh", "-c", "find . -type f -exec cksum {} + | sort", cwd = folder }).stdout
end

t.test("a new game runs and draws, has no warning, and its tests enter every state", function()
  local game = make("my gäme")
  t.write(game.home .. "/keys", "0 press right\n0.2 press space\n")
  t.expect(game:run("--frames", 30, "--input", "keys", "--screenshot", "a.png"), { stderr = "" })
  t.expect(t.stance("check", game.path), { stderr = "" })
  local result = t.expect(t.stance("test", game.path), { stderr = "" })
  t.contains(result.stdout, "The tests entered every state.\n\n2 passed, 0 failed\n")
end)

t.test("it has the definitions, where its editor settings look for them", function()
  local game = make()
  local folder = t.matches(game:read(".luarc.json"), '"workspace.library": %["(.-)"%]')
  t.equal(listing(game:file(folder)), listing("lua_bindings/definitions"))
end)

t.test("the folders that lead to it are made, and other files are left alone", function()
  local home = t.folder()
  t.expect(t.stance { "new", "a/b/", cwd = home })
  t.truthy(t.exists(home .. "/a/b/main.lua"))
  t.write(home .. "/notes.txt", "mine")
  t.expect(t.stance { "new", ".", cwd = home })
  t.equal(t.read(home .. "/notes.txt"), "mine")
end)

t.test("if any of its files is there, it writes nothing", function()
  for _, name in ipairs { "main.lua", "view.lua", ".luacheckrc", ".vscode/tasks.json" } do
    local game = t.game { [name] = "mine" }
    local before = listing(game.path)
    t.expect(t.stance("new", game.path), { status = 1, stdout = "", stderr = name })
    t.equal(listing(game.path), before)
  end
end)

t.test("it does not write through a link to nothing", function()
  local game = t.game()
  t.expect(t.execute { "ln", "-s", game.home .. "/elsewhere", game:file("main.lua") })
  t.expect(t.stance("new", game.path), { status = 1, stderr = "main.lua" })
  t.equal(listing(game.home), "")
end)

t.test("if one file cannot be written, none is left", function()
  local game = t.game { [".vscode"] = "a file, where a folder must go" }
  local before = listing(game.path)
  t.expect(t.stance("new", game.path), { status = 1, stderr = "cannot write" })
  t.equal(listing(game.path), before)
  t.expect(t.stance("new", ""), { status = 2 })
end)

t.finish()

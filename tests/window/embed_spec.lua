-- samples/embed in a real window, alone and under `stance attach`.
-- With STANCE_SHOTS set to a folder, it leaves a picture of each stage there.
local t = require "tests.harness"
local window = require "tests.harness.window"

local VAULT = (os.getenv("STANCE_BUILD") or t.root .. "/build") .. "/vault"

-- Places in the viewer.
local DEAD, GO_HERE = { 762, 77 }, { 795, 402 }
local TOP_CARD, TRACK = { y = 100, from = 90, to = 120 }, { y = 743, from = 40, to = 1000 }
local WARNING = { y = 12, from = 300, to = 660 } -- in the game

local function is_red(r, g, b) return r > 200 and g < 140 and b < 140 end
local function is_amber(r, g, b) return r > 90 and r > g and g > b + 20 end

local function shows(play, row, is_colour)
  local shot = play:screenshot()
  for x = row.from, row.to do
    if is_colour(table.unpack(shot:pixel(x, row.y))) then return true end
  end
  return false
end

local function wait_to_see(play, what, row, is_colour)
  play:wait_until(what, function() return shows(play, row, is_colour) end)
end

local function wait_to_lose(play, what, row, is_colour)
  play:wait_until(what .. " to go", function() return not shows(play, row, is_colour) end)
end

local function keep(play, name)
  local folder = os.getenv("STANCE_SHOTS")
  if folder then play:screenshot():save(("%s/%s.png"):format(folder, name)) end
end

local Vault = {}
Vault.__index = Vault

local function start_vault()
  local scripts, sockets = t.copy_of("samples/embed/scripts"), t.folder()
  assert(os.execute("chmod 700 " .. t.quote(sockets)))
  local play = window.start {
    VAULT, scripts.path, cwd = scripts.home, env = { XDG_RUNTIME_DIR = sockets },
  }
  return setmetatable({ scripts = scripts, sockets = sockets, play = play }, Vault)
end

function Vault:attach()
  return window.start { t.player, "attach", env = { XDG_RUNTIME_DIR = self.sockets } }
end

function Vault:has(line)
  local result = t.stance { "attach", "--print", env = { XDG_RUNTIME_DIR = self.sockets } }
  if result.status ~= 0 then return nil end
  return result.stdout:find(line, 1, true) ~= nil
end

function Vault:wait_for_entity(line, wanted)
  self.play:wait_until(line, function() return self:has(line) == (wanted ~= false) end)
end

t.test("a viewer forces a state, shows an error and its fix, and edits the past", function()
  local vault = start_vault()
  local game, scripts = vault.play, vault.scripts
  local viewer = vault:attach()
  vault:wait_for_entity("sentry#3 burst") -- by now there is a past to go back to
  keep(viewer, "1-attached")

  viewer:click(table.unpack(DEAD))
  viewer:click(table.unpack(GO_HERE))
  vault:wait_for_entity("sentry#1 ", false)
  keep(viewer, "2-forced")

  scripts:edit("ram.lua", "enemy.spin(0.7)", "enemy.spin(nil)")
  game:wait_for_stderr("attempt to perform arithmetic on a nil value")
  wait_to_see(viewer, "the error", TOP_CARD, is_red)
  keep(viewer, "3-error")
  scripts:edit("ram.lua", "enemy.spin(nil)", "enemy.spin(0.7)")
  wait_to_lose(viewer, "the error", TOP_CARD, is_red)
  keep(viewer, "4-fixed")

  viewer:click(TRACK.from + 10, TRACK.y)
  vault:wait_for_entity("sentry#1 patrol")
  t.equal(shows(viewer, TRACK, is_amber), false, "a difference before any edit")
  keep(viewer, "5-rewound")

  scripts:edit("ram.lua", 'state "watch" {', 'state "watch" { after(2, "dazed"),')
  vault:wait_for_entity("ram#4 dazed")
  wait_to_see(viewer, "the difference", TRACK, is_amber)
  keep(viewer, "6-edited")

  viewer:stop()
  game:focus()
  game:key("Escape")
  t.expect(game:wait())
end)

t.test("with nobody attached, the game warns of a broken edit until it is undone", function()
  local vault = start_vault()
  vault:wait_for_entity("sentry#1 ")
  vault.scripts:edit("sentry.lua", '"alive" {', '"alive" { evry(1),')
  vault.play:wait_for_stderr("did you mean 'every'?")
  wait_to_see(vault.play, "the warning", WARNING, is_red)
  keep(vault.play, "7-warning")
  vault.scripts:edit("sentry.lua", " evry(1),", "")
  wait_to_lose(vault.play, "the warning", WARNING, is_red)
end)

t.test("a save opens under edited scripts, and a damaged one changes nothing", function()
  local vault = start_vault()
  local game, save = vault.play, vault.scripts.home .. "/vault.save"
  vault:wait_for_entity("ram#4 watch")
  game:key("F5")
  game:wait_for_stderr("saved\n")

  vault.scripts:write("ram.lua", [[
    return machine "ram" { state "asleep" { enter = function() print("hp " .. body.hp) end } }
  ]])
  game:wait_for_stderr("hp 4\n", 2)
  game:key("F9")
  game:wait_for_stderr("hp 4\n", 4)

  t.write(save, t.read(save):sub(1, -2))
  game:key("F9")
  game:wait_for_stderr("cannot load\n")
  t.equal(vault:has("ram#6 asleep"), true)
  t.lacks(game:stderr(), "has no body")
end)

t.finish()

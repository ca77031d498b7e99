-- samples/embed, in a real window.
local t = require "tests.harness"
local window = require "tests.harness.window"

local VAULT = (os.getenv("STANCE_BUILD") or t.root .. "/build") .. "/vault"
local RED = { 255, 84, 96 }

t.test("the C game shows a broken edit until it is undone, and takes the mended one", function()
  local scripts = t.copy_of("samples/embed/scripts")
  local play = window.start { VAULT, scripts.path }

  scripts:edit("sentry.lua", '"alive" {', '"alive" { evry(0.1, function() print("new") end),')
  play:wait_for_stderr("sentry.lua:")
  play:wait_for_pixel(2, 2, RED)

  local broken = scripts:read("sentry.lua")
  scripts:write("sentry.lua", t.read("samples/embed/scripts/sentry.lua"))
  play:wait_until("the error to go", function() return play:pixel(2, 2)[1] < 200 end)

  scripts:write("sentry.lua", (broken:gsub("evry", "every")))
  play:wait_for("new")
  play:key("Escape")
  t.expect(play:wait())
end)

t.finish()

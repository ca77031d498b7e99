-- `stance test` knows `body`, `look` and `fire` from .stance/definitions, which the game writes.

test("a sentry patrols, and turns at a wall", function()
  local sentry = spawn("sentry")
  advance(0.1)
  assert(body(sentry).speed > 0)
  send(sentry, "bumped")
  expect(sentry, "turn")
end)

test("three hits end a sentry", function()
  local sentry = spawn("sentry")
  for _ = 1, 3 do send(sentry, "hit", 0) end
  advance(0.1)
  assert(not alive(sentry))
end)

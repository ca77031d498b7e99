-- Run these with `stance test samples/orc`.

test("each order leads to its state, from any other", function()
  local orc = spawn("orc")
  expect(orc, "idle")
  for order, target in pairs(require "orders") do
    send(orc, order)
    expect(orc, target)
  end
end)

test("an unknown order does nothing", function()
  local orc = spawn("orc")
  send(orc, "roam")
  send(orc, "dance")
  expect(orc, "patrol")
end)

test("a stopped orc is deaf until it is started", function()
  local orc = spawn("orc")
  send(orc, "stop")
  send(orc, "charge")
  expect(orc, "stopped")
  send(orc, "start")
  send(orc, "charge")
  expect(orc, "attack")
end)

test("a fright passes after four seconds", function()
  local orc = spawn("orc")
  send(orc, "panic")
  advance(3.9)
  expect(orc, "flee")
  advance(0.1)
  expect(orc, "idle")
end)

test("only the chosen orc obeys", function()
  local camp = spawn("main")
  tap("next_orc")
  tap("charge")
  expect(camp.orcs[1], "attack")
  expect(camp.orcs[2], "idle")
end)

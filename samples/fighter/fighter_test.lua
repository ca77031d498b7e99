-- Run these with `stance test samples/fighter`. A sword's window is from 0.3 s to 0.4 s.

local function tap(action)
  press(action)
  release(action)
end

---Two fighters, within a sword's reach.
local function face_off()
  local bout = spawn("main")
  bout.blue.x = bout.red.x + 100
  return bout.red, bout.blue
end

test("a fighter walks, and runs with a second key", function()
  local red = face_off()
  press("red_left")
  expect(red, "walk")
  press("red_run")
  expect(red, "run")
end)

test("a jump and an attack go on at once", function()
  local red = face_off()
  tap("red_jump")
  tap("red_attack")
  expect(red, "jump")
  expect(red, "attack")
end)

test("no attack starts during a change of stance", function()
  local red = face_off()
  press("red_crouch")
  tap("red_attack")
  expect(red, "ready")
  advance(0.2)
  expect(red, "crouch")
  release("red_crouch")
  tap("red_attack")
  expect(red, "ready")
end)

test("an attack chains only in its last 0.1 s", function()
  local red = face_off()
  tap("red_attack")
  advance(0.29)
  tap("red_attack")
  assert(red.combo == 1)
  advance(0.02)
  tap("red_attack")
  assert(red.combo == 2)
end)

test("defending stops a blow, but not a special", function()
  local red, blue = face_off()
  press("blue_defend")
  tap("red_attack")
  advance(0.5)
  assert(blue.health == 100)
  tap("red_attack")
  tap("red_defend")
  expect(red, "special")
  advance(0.4)
  expect(blue, "reeling")
end)

test("a beaten fighter goes down, and then a new bout begins", function()
  local _, blue = face_off()
  send(blue, "hit.blow", 100)
  expect(blue, "down")
  advance(2)
  assert(not alive(blue) and #entities("fighter") == 2)
end)

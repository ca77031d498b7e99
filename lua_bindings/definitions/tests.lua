---@meta

-- What files named `*_test.lua` call; `stance test` runs them. The game's own files have none of
-- these. In a test, `spawn`, `send`, `despawn` and `broadcast` finish at once, with all they cause.

---Declares a test. It runs in a fresh world: no entities, the clock at 0, an empty `world` and
---`storage`, and nothing pressed. It fails on any error, in itself or in a callback of the game.
---@param name string The rule that it checks.
---@param fn fun()
function test(name, fn) end

---Plays exactly this much time, in frames of 1/60 s. The last frame is shorter if it must be.
---@param seconds number With 0, one frame in which no time passes, so `when` rules are asked.
function advance(seconds) end

---Fails the test unless a state is active. For anything else, use `assert`.
---@param entity Entity
---@param target string A state's name or dotted path.
function expect(entity, target) end

---Holds an action down until `release`. Entities hear of it at once.
---@param action string An action of conf.lua, else a key.
function press(action) end

---Lets go of what `press` holds. Entities hear of it at once.
---@param action string An action of conf.lua, else a key.
function release(action) end

---Presses an action and lets it go at once. No time passes, so `input.down` misses it in `execute`.
---@param action string An action of conf.lua, else a key.
function tap(action) end

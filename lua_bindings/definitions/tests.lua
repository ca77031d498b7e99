---@meta

-- What files named `*_test.lua` call; `stance test` runs them. In a test, `spawn`, `send`,
-- `despawn` and `broadcast` finish at once, with all they cause.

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
---@param action string An action of conf.lua, a player's as "2:jump", or a key.
function press(action) end

---Lets go of what `press` holds. Entities hear of it at once.
---@param action string An action of conf.lua, a player's as "2:jump", or a key.
function release(action) end

---Presses an action and lets it go at once. No time passes, so `input.down` misses it in `execute`.
---@param action string An action of conf.lua, a player's as "2:jump", or a key.
function tap(action) end

---By how many frames a press may come late. `moment` is played once for each delay, from the game as
---it is now, with its first `press` or `tap` that much later. The test then goes on unchanged.
---```lua
---local frames = window(function() tap("dodge") advance(1) return alive(hero) end)
---assert(#frames >= 7)
---```
---@param moment fun(): any Presses, advances, and returns whether all went well.
---@return integer[] delays In frames of 1/60 s, from 0: those for which it returned true.
---@nodiscard
function window(moment) end

---@class (exact) stance.Emitted
---@field event string
---@field payload any A copy, as it was then.
---@field from any The entity whose callback called `emit`.

---All that scripts have given to `emit` since the test began, in order.
---@param event? string Only those of this name.
---@return stance.Emitted[]
---@nodiscard
function emitted(event) end

---For a stand-in of conf.lua: the entity whose callback called it.
---@return any entity Nil if a test called it.
---@nodiscard
function caller() end

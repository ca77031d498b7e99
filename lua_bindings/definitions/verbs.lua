---@meta

-- What callbacks call. Those that change the game are refused in a guard, a condition and `draw`,
-- and while a file loads.

---An entity is known by its `self`: a plain table, whose fields are all yours.
---@alias Entity table

---Lasting data that all entities share. It is saved with the game and outlives reloads. Use it in
---callbacks; it is not there yet while files load.
---@type table<any, any>
world = {}

---Goes to a state when this step ends, as a rule of the state whose callback is running would. Of
---several calls to `go`, `push`, `replace` and `pop` the last wins, unless they lie in different
---regions.
---@param target string A state's name or dotted path.
---@param payload? any For the `enter` of the states entered.
function go(target, payload) end

---Suspends the active child of the target's parent when this step ends, and enters the target over
---it. `pop` goes back.
---@param target string A state's name or dotted path.
---@param payload? any For the `enter` of the states entered.
function push(target, payload) end

---Exits the top of the target's stack when this step ends, and enters the target in its place.
---@param target string A state's name or dotted path.
---@param payload? any For the `enter` of the states entered.
function replace(target, payload) end

---Exits the nearest pushed state when this step ends, and resumes what lay beneath it. With nothing
---pushed it is an error.
---@param payload? any For the `resume` of the states uncovered.
function pop(payload) end

---Sends an event to this entity, ahead of all that is queued for it.
---@param event string
---@param payload? any
function raise(event, payload) end

---Queues an event for an entity. One for a dead entity is dropped.
---@param entity Entity
---@param event string
---@param payload? any Shared with the receiver, not copied.
---@param delay? number Seconds on the receiver's clock. The event outlives the sender's state.
---@return integer? ticket For `cancel`, if there is a delay.
function send(entity, event, payload, delay) end

---Takes back an event that was sent with a delay.
---@param ticket integer? From `send`. With nil, nothing happens.
---@return boolean cancelled False if it was delivered or cancelled already.
function cancel(ticket) end

---Queues an event for every other running entity, in spawn order.
---@param event string
---@param payload? any Shared by all receivers.
function broadcast(event, payload) end

---Tells the C game of an event, at once.
---@param event string
---@param payload? any
function emit(event, payload) end

---Makes an entity. It is alive at once, and enters its first states when this step ends. When it
---ends, its spawner gets the event `ended.<machine>`.
---@param machine string
---@param fields? table Put into the new `self`, over a copy of the machine's `data`.
---@param beside? Entity Unless the spawner is in a scene state, it joins this entity's scene.
---@return any self The new entity.
function spawn(machine, fields, beside) end

---Ends an entity. It is dead at once, and its exits run when this step ends. A dead one is allowed.
---@param entity Entity
function despawn(entity) end

---Whether an entity has been spawned and has not ended.
---@param entity Entity|false|nil With nil or false, the answer is false.
---@return boolean
---@nodiscard
function alive(entity) end

---A new list of the living entities, in spawn order.
---@param machine? string Only those of this machine.
---@return any[]
---@nodiscard
function entities(machine) end

---Who spawned an entity, even if that one is dead.
---@param entity Entity
---@return any spawner Nil if the C game or the player did, or if `entity` has ended.
---@nodiscard
function spawner(entity) end

---Whether a state is active. A suspended state is not, and a dead entity is in none. A name that
---the machine lacks is an error.
---@param entity Entity
---@param target string A state's name or dotted path.
---@return boolean
---@nodiscard
function is_in(entity, target) end

---The names of an entity's innermost active states, in the order written: one for each region.
---@param entity Entity
---@return string[]
---@nodiscard
function states(entity) end

---Whether an active state of an entity has the tag. A suspended state does not count, and a dead
---entity has none. A tag that no state of the game has gives false, and a warning.
---@param entity Entity
---@param tag string
---@return boolean
---@nodiscard
function has_tag(entity, tag) end

---A new list of the entities that have the tag now, in spawn order.
---@param tag string
---@return any[]
---@nodiscard
function tagged(tag) end

---Gives an entity to a player. It then hears and polls only that player's actions and the shared
---ones.
---@param entity Entity
---@param player integer|nil From 1. With nil it hears everyone again.
function set_player(entity, player) end

---The payload with which the state whose callback is running was entered.
---@return any
---@nodiscard
function entered_with() end

---Seconds in the state whose callback is running, not counting time suspended.
---@return number
---@nodiscard
function elapsed() end

---Seconds on this entity's clock, from its spawn.
---@return number
---@nodiscard
function now() end

---Slows, speeds up or stops the clock of an entity and of all that its scenes own. It still hears
---events.
---@param entity Entity
---@param scale number 1 is normal, and 0 stops the clock.
---@param seconds? number Makes the scale pass after this much of the host's time, as for hit-stop.
function set_time_scale(entity, scale, seconds) end

---@class (exact) stance.DataOptions
---@field key? string For a CSV or TSV file: gives the rows by this column's value.
---@field header? boolean With false, each row is a list of cells.
---@field copy? boolean Gives ordinary tables, which may be changed.

---Reads a file of the game's folder: tables from JSON, rows from CSV or TSV, else its text. The
---result is shared and read-only, and an edit of the file reloads the game.
---@param path string Such as "levels/crypt.tmj".
---@param options? stance.DataOptions
---@return any
---@nodiscard
function read_data(path, options) end

---@meta

-- The words that describe a machine. They work while files load, not inside a callback.

---A state's name, or a dotted path such as "alive.calm". It is looked up among the children of the
---state that holds the rule, then its siblings, then outward, then anywhere if only one matches.
---@alias stance.Target string

---An event's name, a list of names, "hit.*" for all below "hit.", or "*" for every event.
---@alias stance.Events string|string[]

---A number of seconds, or a function that is asked for it when the wait begins.
---@alias stance.Seconds number|fun(self: table): number

---@alias stance.Action fun(self: table, payload: any, event_name: string)

---Decides, and may not change the game.
---@alias stance.Guard fun(self: table, payload: any, event_name: string): any

---Decides, and may not change the game.
---@alias stance.Condition fun(self: table): any

---A rule in full. It has at most one of `to`, `push`, `replace` and `pop`.
---@class (exact) stance.RuleTable
---@field guard? stance.Guard The rule applies only if this is true.
---@field action? stance.Action Runs after the exits and before the entries.
---@field to? stance.Target|stance.Target[] Where to go; a list has one target a region.
---@field push? stance.Target Suspends the active sibling of this state, and enters it on top.
---@field replace? stance.Target Exits only the top of this state's stack, and enters it there.
---@field pop? boolean Exits the pushed state, and resumes what lay beneath.
---@field reenter? boolean With `to`: exit and enter even a state that could stay active.
---@field urgent? boolean For a `when`: it does not wait for a committed state.

---What to do: go to a state, call a function, or the parts of a table.
---@alias stance.Rule stance.Target|stance.Action|stance.RuleTable

---A state, a history, a rule or a sequence. One item may be used in many places.
---@class (exact) stance.Item: userdata

---A pause in a sequence.
---@class (exact) stance.Wait: userdata

---Return it from a file to define it.
---@class (exact) stance.Machine: userdata

---A plain list in a state is spliced into it. Its callbacks run before the state's own, but
---`exit`, `suspend` and `draw_after` after them.
---@class (exact) stance.Items
---@field enter? fun(self: table, payload: any) On entry, with the payload of what caused it.
---@field exit? fun(self: table) On exit.
---@field execute? fun(self: table, dt: number) While active; `dt` is in seconds. Parents run first.
---@field suspend? fun(self: table) When a push covers it.
---@field resume? fun(self: table, payload: any) When a pop uncovers it.
---@field draw? fun(self: table) Once a frame, before what lies inside it. May not change the game.
---@field draw_after? fun(self: table) Once a frame, after what lies inside it.
---@field tags? string|string[] The entity has these while the state is active.
---@field [integer] stance.Item|stance.Items

---The list part holds children, rules and sequences. Their order counts.
---@class (exact) stance.StateBody: stance.Items
---@field initial? stance.Target|stance.Target[] Where to start. The default is the first child.
---@field parallel? boolean All children (regions) are active at once.
---@field final? boolean Entering it makes its parent done. Under the root, it ends the entity.
---@field scene? boolean Owns what is spawned under it, which freezes and ends with it.
---@field overlay? boolean When it is pushed, the states beneath it still draw.
---@field committed? boolean While it is active, a `when` outside that would leave it waits.
---@field pick? "best"|"random"|"varied" Chooses the child to enter by the children's weights.
---@field weight? number|boolean|fun(self: table, payload: any): (number|boolean|nil) For the parent's `pick`. True is 1; false, nil and 0 are never picked.
---@field extends? stance.Machine|stance.Item Starts from a copy of this machine or state.
---@field fresh? boolean In a variant: replaces the base's child of this name, and does not merge.
---@field was? string Its old name, to carry live entities and saves over a rename.
---@field [integer] stance.Item|stance.Items

---@class (exact) stance.MachineBody: stance.StateBody
---@field data? table The fields of `self`, copied for each entity.
---@field [integer] stance.Item|stance.Items

---@class (exact) stance.HistoryBody
---@field deep? boolean Restore the last active leaves, and not just the last child.
---@field default? stance.Target|stance.Target[] Where to go while there is nothing to restore.
---@field fresh? boolean In a variant: replaces the base's history, and does not merge.
---@field was? string Its old name.

---A function gets the payload of the sequence's last `wait_for`, else that of entry.
---@alias stance.Beat stance.Wait|stance.Beats|fun(self: table, payload: any)

---Beats in order, once or repeated.
---@class (exact) stance.Beats
---@field times? integer|fun(self: table): integer How many laps.
---@field loop? boolean Repeat for ever, or until the guard is false.
---@field guard? stance.Guard Asked before each lap. The list ends when it is false.
---@field [integer] stance.Beat

---Describes a machine, whose root takes all that a state takes, and `data`.
---```lua
---return machine "door" {
---  state "shut" { on("use", "open") },
---  state "open" { after(3, "shut") },
---}
---```
---@param name string Holds no dot.
---@return fun(body: stance.MachineBody): stance.Machine
---@nodiscard
function machine(name) end

---Describes a state.
---```lua
---state "idle" { enter = stand_still, after(2, "patrol") }
---```
---@param name string Holds no dot, and differs from its siblings'.
---@return fun(body: stance.StateBody): stance.Item
---@nodiscard
function state(name) end

---A target that restores its parent's last child, or with `deep` its last leaves.
---```lua
---history "back" { deep = true, default = "idle" }
---```
---@param name string
---@return fun(body: stance.HistoryBody): stance.Item
---@nodiscard
function history(name) end

---When the event arrives. The innermost state's first rule that applies takes it.
---```lua
---on("seen", { guard = is_brave, to = "attack" })
---```
---@param event stance.Events
---@param rule stance.Rule
---@return stance.Item
---@nodiscard
function on(event, rule) end

---Once, this long after the state is entered. Time stands still while it is suspended.
---@param seconds stance.Seconds
---@param rule stance.Rule
---@return stance.Item
---@nodiscard
function after(seconds, rule) end

---Again and again while the state is active, without drift.
---@param seconds stance.Seconds More than 0.
---@param rule stance.Rule
---@return stance.Item
---@nodiscard
function every(seconds, rule) end

---As soon as the condition holds. Several in one state read as priorities, first to last.
---@param condition stance.Condition|true
---@param rule stance.Target|stance.RuleTable It must have a destination.
---@return stance.Item
---@nodiscard
function when(condition, rule) end

---When this state's sequences end, its final child is entered, or all its regions are final.
---@param rule stance.Rule
---@return stance.Item
---@nodiscard
function done(rule) end

---Hears the event, whichever rule takes it.
---@param event stance.Events
---@param listener stance.Action
---@return stance.Item
---@nodiscard
function listen(event, listener) end

---Swallows the event, so that no rule of an ancestor sees it. Other regions still do.
---@param event stance.Events
---@return stance.Item
---@nodiscard
function ignore(event) end

---Keeps the event, and offers it again after each change of state.
---@param event stance.Events
---@param seconds? number Keep only the newest of that name, for this long: input buffering.
---@return stance.Item
---@nodiscard
function defer(event, seconds) end

---Beats that run in order from the state's entry, and stop at its exit.
---```lua
---sequence { wait(0.3), { swing, wait(0.2), times = 3 } }
---```
---@param beats stance.Beats
---@return stance.Item
---@nodiscard
function sequence(beats) end

---A beat: lets this much time pass.
---@param seconds stance.Seconds
---@return stance.Wait
---@nodiscard
function wait(seconds) end

---A beat: waits for the event, which rules still see. Later beats get its payload.
---@param event stance.Events
---@return stance.Wait
---@nodiscard
function wait_for(event) end

---A beat: waits until the condition holds.
---@param condition stance.Condition
---@return stance.Wait
---@nodiscard
function wait_until(condition) end

---A beat: waits, and meanwhile calls the function after each `execute`, `t` rising to exactly 1.
---@param seconds stance.Seconds
---@param tween fun(self: table, t: number)
---@return stance.Wait
---@nodiscard
function during(seconds, tween) end

---Names a table or a function. Where `self` or `world` holds it, or an entry of it, a reload points
---them at the new value, and a save writes the name. Call it while the file loads.
---```lua
---return register("items", { sword = { damage = 5 } })
---```
---@generic T: table|function
---@param name string Unique in the game.
---@param value T
---@return T value
function register(name, value) end

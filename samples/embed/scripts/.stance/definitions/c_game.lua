---@meta
-- What the game's C code gives these scripts. The game writes this file when it runs,
-- so do not edit it. Commit it: the editor, `stance check` and `stance test` read it.

--- The hero's heading, if seen.
---@return number?
function look() end

--- Fires one shot straight ahead.
function fire() end

--- The game's struct for the entity whose callback is running. `body(other)` is another's.
---@class c.body
---@field heading number C type: double.
---@field speed number C type: double.
---@field alarm number C type: double.
---@field hp integer C type: int.
---@overload fun(entity: Entity): c.body
body = {}

--stance function look (user): number? -- The hero's heading, if seen.
--stance function fire (user) -- Fires one shot straight ahead.
--stance member body heading double 8
--stance member body speed double 8
--stance member body alarm double 8
--stance member body hp int 4

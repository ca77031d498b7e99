---@meta
-- What the game's C code gives these scripts. The game writes this file when it runs,
-- so do not edit it. Commit it: the editor, `stance check` and `stance test` read it.

--- Puts a fish in the basket.
---@param grams integer
function land(grams) end

--- The game's struct for the entity whose callback is running. `body(other)` is another's.
---@class c.body
---@field line number C type: float.
---@field basket integer C type: int. Read-only.
---@overload fun(entity: Entity): c.body
body = {}

--stance function land (user, grams: integer) -- Puts a fish in the basket.
--stance member body line float 4
--stance member body basket int 4 readonly

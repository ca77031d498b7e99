---@meta
-- What the vault gives its scripts, for editors. This file lies outside scripts/, so it never runs.

---Looks for the hero, through the eyes of the enemy whose callback is running.
---@return number? heading towards the hero, in radians; nil if the hero is out of sight
function look() end

---Fires one shot the way that enemy faces.
function fire() end

---The game reads these four fields each frame.
---@class Enemy
---@field heading number radians, clockwise from east
---@field speed number tiles a second
---@field hp number
---@field alarm number from 0 (blue) to 1 (red)

---The payload of the event "hit".
---@class Hit
---@field damage integer
---@field from number the heading back along the shot

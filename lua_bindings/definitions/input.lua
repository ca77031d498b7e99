---@meta

-- Keys have LÖVE's names: "a", "1", "space", "return", "escape", "left", "lshift", "f12", "kp0".
-- "scan:w" is the key in the place where a US keyboard has W, on any layout.
-- The mouse has "mouse:left", "mouse:right", "mouse:middle", "mouse:back" and "mouse:forward".
-- A gamepad has, after "pad:" for any pad or "pad1:" to "pad8:" for one alone:
--   buttons   a b x y back guide start leftshoulder rightshoulder leftstick rightstick
--             dpup dpdown dpleft dpright
--   sticks    leftx- leftx+ lefty- lefty+ rightx- rightx+ righty- righty+  (minus is left and up)
--   triggers  triggerleft triggerright
-- An action `jump` that conf.lua binds to keys arrives as "input.jump" and "input.jump.released".
-- Where one player's action is meant, it is written "2:jump".

---The payload of "key.pressed" and "key.released", which keyboards and gamepads send.
---@class KeyEvent
---@field key string Such as "space" or "pad:a".
---@field repeated boolean Whether the key is only being held. A repeat is no press of an action.
---@field pad? integer Which gamepad, from 1.

---The payload of "mouse.pressed" and "mouse.released". The place is on the screen, in the game's
---own units at any window size.
---@class MouseEvent
---@field button integer 1 is left, 2 right, 3 middle, 4 back and 5 forward.
---@field x number
---@field y number

---A finger on a touch screen, and the payload of "touch.pressed" and "touch.released".
---@class TouchEvent
---@field id integer From 1. A finger keeps it while it is down.
---@field x number
---@field y number

---What the player is holding now. To hear of a change, use `on("input.jump", ...)`.
---@class input
input = {}

---Whether any key of an action is down. A name that is no action may be a key.
---@param action string
---@return boolean
---@nodiscard
function input.down(action) end

---How far `positive` is pushed, less how far `negative` is: from -1 to 1. A key counts as 1, and a
---stick or a trigger as anything between.
---@param negative string An action, else a key.
---@param positive string An action, else a key.
---@return number
---@nodiscard
function input.axis(negative, positive) end

---Where the mouse is on the screen, in the game's own units at any window size.
---@return number x
---@return number y
---@nodiscard
function input.mouse() end

---The fingers that are down, in order of `id`.
---@return TouchEvent[]
---@nodiscard
function input.touches() end

---The keys that an action now has, as for a menu of controls.
---@param action string Such as "jump", or "2:jump" for that player's.
---@return string[]
---@nodiscard
function input.keys(action) end

---Gives an action other keys. The choice lasts between runs, and is no part of a save.
---@param action string Such as "jump", or "2:jump" for that player's.
---@param keys? string|string[] Leave it out to go back to those of conf.lua.
function input.bind(action, keys) end

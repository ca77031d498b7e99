---@meta

---Quitting, saving and loading. Each is done when the frame ends. A slot's name is up to 64 bytes
---that would do as a file's name; a whole number will do too.
---@class game
game = {}

---Ends the game when this frame ends.
function game.quit() end

---Saves the whole game in a slot when this frame ends, in place of what the slot held.
---@param slot string|integer
function game.save(slot) end

---Replaces the whole game with that in a slot when this frame ends. If the slot is empty or
---damaged, the game plays on and the player says why.
---@param slot string|integer
function game.load(slot) end

---Whether a slot holds a save, as for offering to continue.
---@param slot string|integer
---@return boolean
---@nodiscard
function game.has_save(slot) end

---Whether the game fills the screen.
---@return boolean
---@nodiscard
function game.is_fullscreen() end

---Fills the screen, or goes back to a window, as Alt+Enter does. The choice lasts between runs.
---@param on boolean
function game.set_fullscreen(on) end

---Kept on disk between runs, outside saves and rewinds: for settings and high scores. It holds
---booleans, numbers, strings and tables of them, and is written whenever it has changed. Use it in
---callbacks; it is not there yet while files load.
---@type table<any, any>
storage = {}

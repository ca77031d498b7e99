-- What each weapon does. A fighter holds only its weapon's name, so an edit here takes at once.

---@class Weapon
---@field wind_up number Seconds before the blow lands.
---@field recovery number Seconds from then until the window opens.
---@field reach number
---@field combo integer[] The damage of each blow of a chain.
---@field next string What a swap gives.

---@type table<string, Weapon>
return {
  sword = { wind_up = 0.15, recovery = 0.15, reach = 120, combo = { 6, 8, 14 }, next = "spear" },
  spear = { wind_up = 0.25, recovery = 0.2, reach = 180, combo = { 8, 12 }, next = "hammer" },
  hammer = { wind_up = 0.45, recovery = 0.35, reach = 130, combo = { 22 }, next = "sword" },
}

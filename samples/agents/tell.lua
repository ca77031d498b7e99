-- All messages between agents go through here, so that the log shows them.

---@param name "hero"|"door"|"creature"|"patroller" Its field in `world`.
---@param message string
---@param place? Place
return function(name, message, place)
  send(world[name], message, place)
  local detail = place and (" %.0f, %.0f"):format(place.x, place.y) or ""
  send(world.interface, "log", name .. " ← " .. message .. detail)
end

-- The one table that all orcs share: the state that each event leads to.

---@type table<string, string>
return {
  rest = "idle",
  roam = "patrol",
  charge = "attack",
  panic = "flee",
}

-- The high-score table. It lives in `storage`, which the player keeps on disk between runs.

local PLACES = 5

local scores = {}

---@return { name: string, score: integer }[] best Highest first.
function scores.list() return storage.scores or {} end

---@param score integer
---@return boolean
function scores.qualifies(score)
  local last = scores.list()[PLACES]
  return not last or score > last.score
end

---@param name string
---@param score integer
function scores.add(name, score)
  local list = scores.list()
  table.insert(list, { name = name, score = score })
  table.sort(list, function(a, b) return a.score > b.score end)
  list[PLACES + 1] = nil
  storage.scores = list
end

return scores

-- stance graph. What it writes for Graphviz is read back from the picture that `dot` makes of it.
local t = require "tests.harness"

local CHART = [[
local function is_dead(self) return self.hp <= 0 end
local function f() end
return machine "orc" {
  state "alive" {
    parallel = true,
    when(is_dead, "dead"), when(function(self) return self.hp > 9 end, { to = "back", action = f }),
    state "legs" {
      initial = "run",
      history "back" { deep = true, default = "walk" },
      on("stun", { push = "stunned" }),
      state "walk" { on({ "a", "b" }, { guard = is_dead, to = "run" }), after(0.25, "run") },
      state "run" { defer("jump", 0.1), every(f, f), sequence { wait(1) } },
      state "stunned" { done { pop = true }, on("x", { replace = "walk" }) },
    },
    state "arms" {},
  },
  state "dead" { final = true },
}]]

local NAMES = {
  'a"b', [[back\slash\N\l\]], "<b>x</b> &amp; ]]>", "{}[]();:#35;%%", "end", "state", "graph",
  "-->", "->", "--", "[*]", "direction LR", "**b** _i_", "世界 мир",
}

local function game_of_names(names)
  local states = {}
  for i, name in ipairs(names) do
    states[i] = ("state(%q) { on(%q, %q) }"):format(name, "e" .. name:gsub("%*", ""), name)
  end
  return t.game(("return machine %q { %s }"):format('m"', table.concat(states, ",")))
end

local function graph(game, ...) return t.expect(t.stance("graph", game.path, ...)).stdout end

local function unescape(text)
  local named = { lt = "<", gt = ">", amp = "&", quot = '"' }
  return (text:gsub("&(#?%w+);", function(code)
    return named[code] or utf8.char(tonumber(code:sub(2)))
  end))
end

local function svg_of(dot)
  return t.expect(t.execute { "dot", "-Tsvg", stdin = dot }, { stderr = "" }).stdout
end

-- The texts of each node by its id, and the edges as "from -> to: texts", by their first texts.
local function drawn(dot)
  local nodes, edges = {}, {}
  for class, id, body in svg_of(dot):gmatch('class="(%a+)">%s*<title>([^<]*)</title>(.-)</g>') do
    local texts = {}
    for text in body:gmatch("<text[^>]*>(.-)</text>") do
      texts[#texts + 1] = unescape(text):gsub("\u{a0}", " "):match("^ *(.-) *$")
    end
    if class == "edge" then edges[#edges + 1] = { unescape(id), table.concat(texts, "; ") } end
    if class == "node" then nodes[id] = table.concat(texts, "; ") end
  end
  for i, edge in ipairs(edges) do
    local from, to = edge[1]:match("(.*)%->(.*)")
    edges[i] = nodes[from]:match("[^;]*") .. " -> " .. nodes[to]:match("[^;]*") .. ": " .. edge[2]
  end
  table.sort(edges)
  return nodes, edges
end

t.test("Graphviz draws every way between states, with its rules", function()
  local nodes, edges = drawn(graph(t.game(CHART)))
  t.equal(edges, {
    "(H*) -> walk: ",
    "alive -> (H*): (2) when self.hp > 9 / f",
    "alive -> arms: ",
    "alive -> dead: (1) when is_dead",
    "alive -> legs: ",
    "legs -> run: ",
    "legs -> stunned: stun (push)",
    "orc -> alive: ",
    "stunned -> pop: done",
    "stunned -> walk: x (replace)",
    "walk -> run: a, b [is_dead]; after 0.25 s",
  })
  t.equal(nodes.m0_s1, "alive; (parallel)")
  t.equal(nodes.m0_s5, "run; sequence; defer jump for 0.1 s; every f / f")
end)

t.test("in DOT, children are nested, regions dashed and a final state doubled", function()
  local alive = t.matches(graph(t.game(CHART)), "cluster_m0_s1 (%b{})")
  local legs = t.matches(alive, "cluster_m0_s2 (%b{})")
  t.matches(legs, '^{%s*graph %[style="[%a,]*dashed')
  t.contains(legs, ">walk<")
  t.lacks(legs, ">arms<")
  t.lacks(alive, ">dead<")
  t.matches(graph(t.game(CHART)), "peripheries=2[^\n]*>dead<")
end)

t.test("Mermaid gets the same chart", function()
  local lines = t.lines((graph(t.game(CHART), "--format", "mermaid"):gsub("m0_", "")))
  t.equal(lines[1], "stateDiagram-v2")
  t.contains(table.concat(lines, "\n"), [[
  state "orc" as s0 {
    state "alive" as s1 {
      state "any state" as s1_any
      state "legs" as s2 {
        state "any state" as s2_any
        state "(H#42;) back" as s3
        state "walk" as s4
        state "run" as s5
        s5 : sequence<br>defer jump for 0.1 s<br>every f / f
        state "stunned" as s6
        state "pop" as s6_pop
        [*] --> s5
      }
      --
      state "arms" as s7
    }
    state "dead" as s8
    s8 --> [*]
    [*] --> s1
  }
  s3 --> s4 : default
  s1_any --> s8 : (1) when is_dead
  s1_any --> s3 : (2) when self.hp #62; 9 / f
  s2_any --> s6 : stun (push)
  s4 --> s5 : a, b #91;is_dead#93;<br>after 0.25 s
  s6 --> s6_pop : done
  s6 --> s4 : x (replace)]])
end)

t.test("any name stays text for Graphviz", function()
  local nodes = drawn(graph(game_of_names(NAMES)))
  for i, name in ipairs(NAMES) do t.equal(nodes["m0_s" .. i], name) end
  t.equal(drawn(graph(game_of_names { "a\nb\t\255" })).m0_s1, "a␊b␉�")
end)

t.test("any name stays text for Mermaid", function()
  local text = graph(game_of_names(NAMES), "--format=mermaid")
  for i, name in ipairs(NAMES) do
    local label = t.matches(text, 'state "([^"\n]*)" as m0_s' .. i .. "\n")
    t.equal(label:gsub("#(%d+);", utf8.char), name)
    t.matches(label:gsub("#%d+;", ""), "^[%w /()\128-\255]*$")
  end
  t.lacks(text, "direction LR")
end)

t.test("a function is not quoted from a line that leaves doubt", function()
  local _, edges = drawn(graph(t.game [[local function f() end local function g() end
    return machine "m" { state "a" { when(f, "b") }, state "b" { when(g, "a") } }]]))
  t.equal(edges, { "a -> b: when …", "b -> a: when …", "m -> a: " })
end)

t.test("each when is kept, with its rank, even if it reads like another", function()
  local _, edges = drawn(graph(t.game [[local function f() end
    local function rule(to) return when(function() f() end, to) end
    return machine "m" { rule "b", when(f, "a"), rule "b", state "a" {}, state "b" {} }]]))
  t.equal(edges, { "m -> a: ", "m -> a: (2) when f", "m -> b: (1) when …; (3) when …" })
end)

t.test("a variant's rules are not given each other's conditions", function()
  local text = graph(t.game [[local function f() end local function g() end
    local base = machine "base" { state "a" {}, state "b" {}, when(true, "a") }
    return machine "m" { extends = base, when(f, "a"), when(g, "b") }]])
  t.lacks(text, "(1) when f")
  t.lacks(text, "(2) when g")
end)

t.test("tags, commitment, urgency and each candidate of a pick are drawn", function()
  local game = t.game [[return machine "m" { tags = { "enemy", "big" }, pick = "varied",
    when(true, { to = "never", urgent = true }),
    state "never" { weight = 0 }, state "jab" { weight = 2.5 },
    state "slam" { weight = print, committed = true } }]]
  local nodes, edges = drawn(graph(game))
  t.equal({ nodes.m0_s0, nodes.m0_s3 }, { "m; tags enemy, big; pick varied", "slam; committed" })
  t.equal(edges, {
    "m -> jab: weight 2.5", "m -> never: ", "m -> never: when true (urgent)", "m -> slam: weight …",
  })
  t.contains(graph(game, "--format", "mermaid"), "m0_s0_pick --> m0_s2 : weight 2.5")
end)

t.test("a variant is drawn whole, and names its nearest base", function()
  local game = t.game [[local far = state "far" { state "a" { on("x", "b") }, state "b" {} }
    return machine "m" { extends = state "near" { extends = far },
      state "b" { extends = state "part" {} } }]]
  local nodes, edges = drawn(graph(game))
  t.equal({ nodes.m0_s0, nodes.m0_s1, nodes.m0_s2 }, { "m; extends near", "a", "b; extends part" })
  t.contains(table.concat(edges, "\n"), "a -> b: x")
end)

t.test("Graphviz lays out the project's games without complaint", function()
  local listed = t.execute { "sh", "-c", "ls -d scripts samples/*/" }
  for _, folder in ipairs(listed.lines) do
    folder = folder == "samples/embed/" and folder .. "scripts" or folder
    t.contains(svg_of(graph { path = folder }), 'class="node"')
  end
end)

t.test("--machine picks one, and what scripts print stays out of the diagram", function()
  local game = t.game { ["a.lua"] = 'print("noise") return machine "ant" {}', ["orc.lua"] = CHART }
  t.contains(graph(game), ">ant<")
  local result = t.expect(t.stance("graph", game.path, "--machine", "orc"), { stderr = "noise" })
  t.matches(result.stdout, "^digraph.*>orc<")
  t.lacks(result.stdout, ">ant<")
end)

t.test("when there is nothing to draw, nothing is written", function()
  local game = t.game(CHART)
  t.expect(t.stance("graph", game.path, "--machine", "ork"),
    { status = 1, stdout = "", stderr = { "'ork'", "'orc'" } })
  t.expect(t.stance("graph", game.path, "--format", "png"),
    { status = 2, stdout = "", stderr = "dot or mermaid" })
  t.expect(t.stance("graph", t.game("return 1 +").path),
    { status = 1, stdout = "", stderr = "main.lua:1:" })
  t.expect(t.stance("graph", t.game().path), { status = 1, stdout = "", stderr = "no machine" })
end)

t.finish()

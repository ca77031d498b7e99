return { title = "Waves", input = { left = { "left" }, right = { "right" } } }

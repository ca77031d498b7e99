return { input = { up = "up", down = "down", left = "left", right = "right", a = "z", b = "x" } }

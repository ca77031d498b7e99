local function land(self) send(spawner(self), "hit", { damage = self.damage }) end

return machine "shot" {
  state "flying" { after(0.25, { to = "spent", action = land }) },
  state "spent" { final = true },
}

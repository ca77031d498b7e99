return machine "mover" {
  data = { score = 0.0 },
  on("hit", function(self, hit) self.score = self.score + hit.damage end),
  state "moving" { execute = function(self, dt) self.score = self.score + self.speed * dt end },
}

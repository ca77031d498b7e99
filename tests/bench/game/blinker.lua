-- A small, ordinary chart, whose memory is measured.
return machine "blinker" {
  data = { score = 0 },
  state "waking" { after(1, "on") },
  state "on" { after(2, "off") },
  state "off" { after(4, "on") },
}

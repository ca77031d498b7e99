-- The C game defines look and fire. These take their place when `stance` itself runs the scripts.
return {
  stand_ins = {
    look = function() return world.hero_heading end,
    fire = function() world.shots = (world.shots or 0) + 1 end,
  },
}

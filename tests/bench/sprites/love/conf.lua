-- luacheck: globals love
function love.conf(settings)
  settings.window.vsync = 0
  settings.modules.audio = false
end

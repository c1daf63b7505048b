-- Shows how fast you earn experience. /xp starts the count afresh.

local began, had

local function reset()
  began, had = game.time(), game.me().xp
end

game.settle()
reset()
game.on("xp", reset)

while true do
  local me, minutes = game.me(), (game.time() - began) / 60
  local earned = me.xp - had
  game.panel("Experience", {
    string.format("Level %d", me.level),
    string.format("%d in %d min", earned, math.floor(minutes)),
    string.format("%d an hour", math.floor(earned * 60 / math.max(minutes, 1))),
  })
  game.wait(1)
end

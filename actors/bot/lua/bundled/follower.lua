-- Follows your fellowship's leader, or else the nearest player. /follow NAME chooses someone.

local chosen

game.on("follow", function(name) chosen = name:lower() end)

local function leader()
  local head, nearest = game.me().leader
  for _, thing in ipairs(game.things()) do
    if thing.name:lower() == chosen or not chosen and thing.id == head then return thing end
    if thing.kind == "player" then nearest = nearest or thing end
  end
  return not chosen and nearest
end

game.settle()
while true do
  local someone = leader()
  if someone and someone.distance > 4 then game.go(someone) end
  game.wait(0.3)
end

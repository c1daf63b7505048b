-- Hunts round the place where it starts: buffs, fights, heals, loots, sells, and comes back from death.
-- Copy this file, and change what follows.

local range = 170     -- metres from the start within which it looks for monsters
local rest_below = 0.7 -- the share of health under which it heals before a fight
local sell_at = 10    -- looted things that send it to a vendor
local raise = { "Light Weapons", "Heavy Weapons", "Finesse Weapons", "Melee Defense", "Health" }

local function worth_taking(item)
  return item.kind == "money" or item.kind == "component" or item.value >= item.burden / 10
end

local home, vendor, greeter -- places that it has seen
local looted, loot_count = {}, 0
local shunned = {} -- the time until which it leaves a monster, a corpse or a kind alone
local grounds = {} -- where it has killed

local function nearest(fits)
  for _, thing in ipairs(game.things()) do
    if fits(thing) then return thing end
  end
end

local function free(key) return (shunned[key] or 0) <= game.time() end

local function shun(key, seconds)
  for old in pairs(shunned) do
    if free(old) then shunned[old] = nil end
  end
  shunned[key] = game.time() + seconds
end

local function monster_within(metres)
  return nearest(function(t)
    return t.kind == "monster" and not t.dead and t.distance < metres and (t.distance < 4 or free(t.id) and free(t.name))
  end)
end

-- Wields the dearest thing of a kind, and says whether there is one.
local function hold(kind)
  local best
  for _, item in ipairs(game.items()) do
    if item.kind == kind and (not best or item.value > best.value) then best = item end
  end
  return best and (best.worn or game.wield(best))
end

local function cast(spell)
  if free(spell.name) and game.me().mana >= spell.mana and hold("caster") then
    if game.cast(spell.name) then return true end
    shun(spell.name, 300)
  end
end

local function buff()
  for _, spell in ipairs(game.spells()) do
    if spell.lasts and not spell.active and spell.name:find(" Self") and not monster_within(6) then cast(spell) end
  end
end

local function heal()
  for _, spell in ipairs(game.spells()) do
    if spell.name:find("^Heal Self") and cast(spell) then return end
  end
  for _, item in ipairs(game.items()) do
    if (item.name:find("Healing") or item.kind == "food") and free(item.id) then
      shun(item.id, 20)
      if item.name:find("Kit") then game.use(item.name, "on me") else game.use(item) end
      return
    end
  end
  game.combat("peace")
  game.wait(2)
end

local function improve()
  for _, skill in ipairs(game.skills()) do
    for _, name in ipairs(raise) do
      if skill.name == name and skill.cost > 0 and skill.cost <= game.me().unspent_xp / 2 then game.raise(name) end
    end
  end
end

local function loot(corpse, everything)
  shun(corpse.id, 600)
  if not (game.go(corpse) and game.use(corpse)) then return end
  for _, item in ipairs(game.contents()) do
    if (everything or worth_taking(item)) and game.pickup(item) and not everything and item.kind ~= "money" and item.kind ~= "component" then
      looted[item.name], loot_count = true, loot_count + 1
    end
  end
  game.close()
end

local function visit(place, fits)
  local someone = place and game.go(place) and nearest(fits)
  return someone and game.go(someone) and game.use(someone)
end

local function is_vendor(thing) return thing.vendor end
local function is_greeter(thing) return thing.name == "Greeter" end

local function sell()
  loot_count = 0
  game.combat("peace")
  visit(greeter, is_greeter)
  if not visit(vendor, is_vendor) then return end
  for _, item in ipairs(game.items()) do
    if looted[item.name] and item.sellable and not item.worn then game.sell(item) end
  end
  game.close()
end

local function recover(killer)
  if killer then shun(killer, 900) end
  while game.me().dead do game.wait(1) end
  game.settle()
  while game.me().health < game.me().max_health * rest_below do heal() end
  local me = game.me()
  if me.corpse ~= "" and game.go(me.corpse) then
    local corpse = nearest(function(t) return t.name == "Corpse of " .. me.name end)
    if corpse then loot(corpse, true) end
  end
end

local function fight(monster)
  local _ = hold("weapon") or hold("missile") and hold("ammunition") or hold("caster")
  if not ((monster.distance < 4 or game.go(monster)) and game.attack(monster)) then shun(monster.id, 60) end
  if game.me().dead then return recover(monster.name) end
  local corpse = nearest(function(t) return t.name == "Corpse of " .. monster.name and t.distance < 30 and free(t.id) end)
  if corpse then
    grounds[#grounds % 20 + 1] = corpse.place
    if not monster_within(4) then loot(corpse) end
  end
end

local function roam()
  if #grounds > 0 and math.random(3) == 1 then return game.go(grounds[math.random(#grounds)]) end
  local me, turn = game.me(), math.random() * 2 * math.pi
  local x, y = me.x + 50 * math.sin(turn), me.y + 50 * math.cos(turn)
  if (x - home.x) ^ 2 + (y - home.y) ^ 2 < range ^ 2 then return game.go(game.place(x, y)) end
  return game.go(game.place((me.x + home.x) / 2, (me.y + home.y) / 2))
end

game.settle()
home = game.me()
greeter, vendor = nearest(is_greeter), nearest(function(t) return t.name == "Smith" end) or nearest(is_vendor)
greeter, vendor = greeter and greeter.place, vendor and vendor.place
local stone = nearest(function(t) return t.kind == "lifestone" end)
local someone = nearest(is_greeter)
if someone and game.go(someone) then game.use(someone) end
if stone and game.go(stone) then game.use(stone) end

while true do
  local me, close = game.me(), monster_within(4)
  if me.dead then
    recover(close and close.name)
  elseif close then
    fight(close)
  elseif me.health < me.max_health * rest_below or me.stamina < 10 then
    heal()
  elseif loot_count >= sell_at then
    sell()
  else
    improve()
    buff()
    local monster = monster_within(60)
    if monster and (me.x - home.x) ^ 2 + (me.y - home.y) ^ 2 < range ^ 2 then
      fight(monster)
    elseif not roam() then
      game.wait(1)
    end
  end
end

#!lua flags=allow-oom
-- Puts a game's card on the lobby's shelves, or with no card takes it off. KEYS holds every shelf that
-- the game could be on, after the cards; the first `ARGV[5]` of them are those where it belongs.
local cards = KEYS[1]
local game, version, place, card, belongs_on = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4], tonumber(ARGV[5])

local old = redis.call('HGET', cards, game)
if card ~= '' and old and tonumber(string.match(old, '^%d+')) > version then return end

for shelf = 2, #KEYS do
  if shelf - 1 <= belongs_on then
    redis.call('ZADD', KEYS[shelf], 0, place)
  else
    redis.call('ZREM', KEYS[shelf], place)
  end
end
if card == '' then redis.call('HDEL', cards, game) else redis.call('HSET', cards, game, version .. ' ' .. card) end

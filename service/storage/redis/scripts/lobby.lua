#!lua flags=allow-oom
-- Stores a game's entry and indexes it, or with no entry removes it. After the hash of entries, KEYS holds
-- every index that the game could be in. The first `belongs_in` of them are those where it belongs.
local entries = KEYS[1]
local game, version, position, entry, belongs_in, force = unpack(ARGV)

local old = redis.call('HGET', entries, game)
if force == '0' and old and tonumber(string.match(old, '^%d+') or 0) > tonumber(version) then return end

for index = 2, #KEYS do
  if index - 1 <= tonumber(belongs_in) then
    redis.call('ZADD', KEYS[index], 0, position)
  else
    redis.call('ZREM', KEYS[index], position)
  end
end
if entry == '' then redis.call('HDEL', entries, game) else redis.call('HSET', entries, game, version .. ' ' .. entry) end

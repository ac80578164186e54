#!lua
-- Puts a game in one of a player's lists, as `time:challenger`. A limit of 0 is none.
local player, list = unpack(KEYS)
local game, now, challenger, most, most_from_challenger = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])

if redis.call('EXISTS', player) == 0 then return 'no_player' end
if redis.call('HEXISTS', list, game) == 0 then
  if most_from_challenger > 0 then
    local count = 0
    for _, entry in ipairs(redis.call('HVALS', list)) do
      if string.match(entry, ':(.*)') == challenger then count = count + 1 end
    end
    if count >= most_from_challenger then return 'full_from_challenger' end
  end
  if most > 0 and redis.call('HLEN', list) >= most then return 'full' end
end
redis.call('HSET', list, game, now .. ':' .. challenger)
return 'added'

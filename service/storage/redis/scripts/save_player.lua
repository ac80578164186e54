#!lua
-- Replaces a player's record if it is still as the caller read it, and notes that the request is carried out.
local player, deleted, request = unpack(KEYS)
local old, new, outcome, kept_ms = unpack(ARGV)

if (redis.call('GET', player) or '') ~= old or redis.call('EXISTS', deleted) == 1 then return 0 end
if request and not redis.call('SET', request, outcome, 'NX', 'PX', kept_ms) then return 0 end
redis.call('SET', player, new)
return 1

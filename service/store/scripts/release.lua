#!lua flags=allow-oom
-- Lets go of work: for good, or until the time given. Work that follows a log stays if the log has grown.
local owed, lock, log, sent = unpack(KEYS)
local work, holder, again_at, caught_up_to, now, channel, shard = unpack(ARGV)

local held_by = redis.call('GET', lock)
if held_by and held_by ~= holder then return end
redis.call('DEL', lock)
redis.call('ZREM', sent, work)

if caught_up_to ~= '' and redis.call('XLEN', log) > tonumber(caught_up_to) then again_at = now end
if again_at == '' then
  redis.call('ZREM', owed, work)
elseif redis.call('ZADD', owed, 'XX', 'CH', again_at, work) == 1 then
  redis.call('PUBLISH', channel, shard)
end

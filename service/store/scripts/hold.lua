#!lua flags=allow-oom
-- Takes work in hand or keeps it there. It fails if the work is done, or if another copy of its task runs.
local owed, lock = unpack(KEYS)
local work, holder, lease_until, lease_ms = unpack(ARGV)

if not redis.call('ZSCORE', owed, work) then return 0 end
if (redis.call('GET', lock) or holder) ~= holder then return 0 end
redis.call('SET', lock, holder, 'PX', lease_ms)
redis.call('ZADD', owed, lease_until, work)
return 1

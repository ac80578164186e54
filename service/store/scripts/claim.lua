#!lua flags=allow-oom
-- Leases the work that is due in one shard. Answers with it, and with the time at which more will be due.
local owed = KEYS[1]
local now, lease_until, most = unpack(ARGV)

local due = redis.call('ZRANGE', owed, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)
for _, work in ipairs(due) do redis.call('ZADD', owed, lease_until, work) end
return {due, redis.call('ZRANGE', owed, 0, 0, 'WITHSCORES')[2] or false}

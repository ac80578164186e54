#!lua flags=allow-oom
-- Leases the work that is due in one shard. Answers with it, and with the time at which more will be due.
-- A lease takes the place of the due time, so that is kept in `sent` until the work is released.
local owed, sent = unpack(KEYS)
local now, lease_until, most = unpack(ARGV)

-- Work that an append settled while its task was lost is never released.
for _, work in ipairs(redis.call('ZRANDMEMBER', sent, 2)) do
  if not redis.call('ZSCORE', owed, work) then redis.call('ZREM', sent, work) end
end

local due, claimed = redis.call('ZRANGE', owed, '-inf', now, 'BYSCORE', 'LIMIT', 0, most, 'WITHSCORES'), {}
for i = 1, #due, 2 do
  redis.call('ZADD', owed, lease_until, due[i])
  redis.call('ZADD', sent, 'NX', due[i + 1], due[i])
  claimed[#claimed + 1] = due[i]
end
return {claimed, redis.call('ZRANGE', owed, 0, 0, 'WITHSCORES')[2] or false}

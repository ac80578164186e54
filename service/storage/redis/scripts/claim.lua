#!lua flags=allow-oom
-- Leases the jobs that are due in one shard. Answers with them, and with the time at which the next is due.
-- A lease takes the place of the due time, so that is kept in `leased` until the job is released.
local outbox, leased = unpack(KEYS)
local now, lease_until, most = unpack(ARGV)

-- A job that an append removed while its task was lost is never released.
for _, job in ipairs(redis.call('ZRANDMEMBER', leased, 2)) do
  if not redis.call('ZSCORE', outbox, job) then redis.call('ZREM', leased, job) end
end

local due, claimed = redis.call('ZRANGE', outbox, '-inf', now, 'BYSCORE', 'LIMIT', 0, most, 'WITHSCORES'), {}
for i = 1, #due, 2 do
  redis.call('ZADD', outbox, lease_until, due[i])
  redis.call('ZADD', leased, 'NX', due[i + 1], due[i])
  claimed[#claimed + 1] = due[i]
end
return {claimed, redis.call('ZRANGE', outbox, 0, 0, 'WITHSCORES')[2] or false}

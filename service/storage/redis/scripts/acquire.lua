#!lua flags=allow-oom
-- Takes or renews a job's lease. It fails if the job is done, or if another copy of its task runs.
local outbox, lock = unpack(KEYS)
local job, holder, lease_until, lease_ms = unpack(ARGV)

if not redis.call('ZSCORE', outbox, job) then return 0 end
if (redis.call('GET', lock) or holder) ~= holder then return 0 end
redis.call('SET', lock, holder, 'PX', lease_ms)
redis.call('ZADD', outbox, lease_until, job)
return 1

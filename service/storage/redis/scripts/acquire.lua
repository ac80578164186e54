#!lua flags=allow-oom
-- Takes a job's lease. It fails if the job is done, or if another copy of its task runs.
local outbox, lock = unpack(KEYS)
local job, holder, lease_until, lease_ms = unpack(ARGV)

if not redis.call('ZSCORE', outbox, job) then return 0 end
if not redis.call('SET', lock, holder, 'NX', 'PX', lease_ms) then return 0 end
redis.call('ZADD', outbox, lease_until, job)
return 1

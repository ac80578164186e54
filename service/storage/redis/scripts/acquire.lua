#!lua flags=allow-oom
-- Takes a job's lease. It fails if the job is done, or if another copy of its task runs.
local outbox, lock, leased = unpack(KEYS)
local job, holder, now, lease_ms = unpack(ARGV)

if not redis.call('ZSCORE', outbox, job) then return 0 end
if not redis.call('SET', lock, holder, 'NX', 'PX', lease_ms) then return 0 end
redis.call('ZADD', outbox, now + lease_ms, job)
-- A job that its worker claimed in an append has not passed the dispatcher, and counts in the backlog too.
redis.call('ZADD', leased, 'NX', now, job)
return 1

#!lua flags=allow-oom
-- Renews the leases of some jobs in one shard. One that has been released or has lapsed stays so.
-- After the outbox, KEYS holds each job's lock, and after the two times ARGV holds each job and its holder.
local outbox, lease_until, lease_ms = KEYS[1], ARGV[1], ARGV[2]

for i = 2, #KEYS do
  local job, holder = ARGV[2 * i - 1], ARGV[2 * i]
  if redis.call('GET', KEYS[i]) == holder then
    redis.call('PEXPIRE', KEYS[i], lease_ms)
    redis.call('ZADD', outbox, 'XX', lease_until, job)
  end
end

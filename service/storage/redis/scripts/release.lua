#!lua flags=allow-oom
-- Gives up a job's lease, and removes or reschedules the job. The arguments are those of `Reschedule`.
local outbox, lock, log, leased = unpack(KEYS)
local job, holder, at, if_log_beyond, now, channel, shard = unpack(ARGV)

local held_by = redis.call('GET', lock)
if held_by and held_by ~= holder then return end
redis.call('DEL', lock)
redis.call('ZREM', leased, job)

if if_log_beyond ~= '' and redis.call('XLEN', log) > tonumber(if_log_beyond) then at = now end
if at == '' then
  redis.call('ZREM', outbox, job)
elseif redis.call('ZADD', outbox, 'XX', 'CH', at, job) == 1 then
  redis.call('PUBLISH', channel, shard)
end

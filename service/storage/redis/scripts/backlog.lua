#!lua flags=no-writes
-- Counts a shard's jobs that are due and not done, and says for how long the oldest has been due.
local outbox, leased = unpack(KEYS)
local now = tonumber(ARGV[1])

local oldest = math.min(tonumber(redis.call('ZRANGE', outbox, 0, 0, 'WITHSCORES')[2]) or now, now)
local count = redis.call('ZCOUNT', outbox, '-inf', now)
local jobs = redis.call('ZRANGE', leased, 0, -1, 'WITHSCORES')
for i = 1, #jobs, 2 do
  local lease = tonumber(redis.call('ZSCORE', outbox, jobs[i]))
  if lease then oldest = math.min(oldest, tonumber(jobs[i + 1])) end
  if lease and lease > now then count = count + 1 end
end
return {count, now - oldest}

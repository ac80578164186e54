#!lua flags=no-writes
-- How much of a shard's work is due and not done, and since when the oldest has been.
local owed, sent = unpack(KEYS)
local now = tonumber(ARGV[1])

local oldest = math.min(tonumber(redis.call('ZRANGE', owed, 0, 0, 'WITHSCORES')[2]) or now, now)
local count = redis.call('ZCOUNT', owed, '-inf', now)
local leased = redis.call('ZRANGE', sent, 0, -1, 'WITHSCORES')
for i = 1, #leased, 2 do
  local lease = tonumber(redis.call('ZSCORE', owed, leased[i]))
  if lease then oldest = math.min(oldest, tonumber(leased[i + 1])) end
  if lease and lease > now then count = count + 1 end
end
return {count, now - oldest}

#!lua
-- Notes that some roles are alive, and since when each has been so without a gap.
-- The stretch before the latest gap is kept too, which tells how long that gap was.
local heartbeats = KEYS[1]
local now, longest_gap = tonumber(ARGV[1]), tonumber(ARGV[2])

for _, role in ipairs({unpack(ARGV, 3)}) do
  local last = tonumber(redis.call('HGET', heartbeats, role .. ':last') or 0)
  if now - last > longest_gap then
    local since = redis.call('HGET', heartbeats, role .. ':since') or now
    redis.call('HSET', heartbeats, role .. ':since', now, role .. ':earlier_since', since, role .. ':earlier_last', last)
  end
  if now > last then redis.call('HSET', heartbeats, role .. ':last', now) end
end

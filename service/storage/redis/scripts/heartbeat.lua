#!lua
-- Notes that some roles are alive, and since when each has been so without a gap.
local heartbeats = KEYS[1]
local now, longest_gap = tonumber(ARGV[1]), tonumber(ARGV[2])

for _, role in ipairs({unpack(ARGV, 3)}) do
  local last = tonumber(redis.call('HGET', heartbeats, role .. ':last') or 0)
  if now - last > longest_gap then redis.call('HSET', heartbeats, role .. ':since', now) end
  if now > last then redis.call('HSET', heartbeats, role .. ':last', now) end
end

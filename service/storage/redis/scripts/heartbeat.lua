#!lua
-- Notes that a role is alive, and since when it has been so without a gap.
local heartbeats = KEYS[1]
local role, now, longest_gap = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local last = tonumber(redis.call('HGET', heartbeats, role .. ':last') or 0)
if now - last > longest_gap then redis.call('HSET', heartbeats, role .. ':since', now) end
if now > last then redis.call('HSET', heartbeats, role .. ':last', now) end

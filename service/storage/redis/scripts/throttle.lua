#!lua flags=allow-oom
-- Lets a request through, or answers with the microseconds until one will be. The key holds the time by
-- which the caller's earlier requests are paid off, and that may be `burst` ahead of now.
-- It stays out of the append-only file, or every read would cost an fsync.
redis.set_repl(redis.REPL_NONE)
local cost, burst = tonumber(ARGV[1]), tonumber(ARGV[2])

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local debt = math.max((tonumber(redis.call('GET', KEYS[1])) or now) - now, 0) + cost
if debt > burst then return debt - burst end
redis.call('SET', KEYS[1], string.format('%d', now + debt), 'PX', math.ceil(debt / 1000) + 10000)
return 0

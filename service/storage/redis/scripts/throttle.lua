#!lua flags=allow-oom
-- Lets a request through or refuses it, and answers with the caller's debt in microseconds, that request
-- included: over `burst`, it is refused. The key holds the time by which earlier requests are paid off.
-- `owed` is the cost of those that a process has let through without asking.
-- It stays out of the append-only file, or every read would cost an fsync.
redis.set_repl(redis.REPL_NONE)
local cost, burst, owed = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local earlier = math.max((tonumber(redis.call('GET', KEYS[1])) or now) - now, 0) + owed
local debt = earlier + cost > burst and earlier or earlier + cost
redis.call('SET', KEYS[1], string.format('%d', now + debt), 'PX', math.ceil(debt / 1000) + 10000)
return earlier + cost

#!lua flags=allow-oom
-- Takes or renews a turn that one process has at a time. It stays out of the append-only file.
redis.set_repl(redis.REPL_NONE)
local holder, turn_ms = unpack(ARGV)

if (redis.call('GET', KEYS[1]) or holder) ~= holder then return 0 end
redis.call('SET', KEYS[1], holder, 'PX', turn_ms)
return 1

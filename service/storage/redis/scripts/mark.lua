#!lua flags=allow-oom
-- Gives WAIT a write to wait for, unless a failover has just lost the event that it is meant to cover.
local log, mark = unpack(KEYS)
local version, time = unpack(ARGV)

local entry = redis.call('XRANGE', log, version, version)[1]
if not entry or entry[2][4] ~= time then return 0 end
redis.call('SET', mark, time)
return 1

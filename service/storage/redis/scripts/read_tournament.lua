#!lua flags=no-writes
-- Answers with a tournament's settings, its snapshot, and the events after that, up to a page.
local head, log = unpack(KEYS)

local stored = redis.call('HMGET', head, 'setup', 'snapshot', 'snapshot_at', 'version')
if not stored[1] then return false end
return {stored[1], stored[2], stored[4], redis.call('XRANGE', log, (stored[3] or 0) + 1, '+', 'COUNT', ARGV[1])}

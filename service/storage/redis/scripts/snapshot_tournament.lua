#!lua
-- Replaces a tournament's snapshot, unless the tournament has been deleted.
local head = KEYS[1]

if redis.call('EXISTS', head) == 1 then redis.call('HSET', head, 'snapshot', ARGV[1], 'snapshot_at', ARGV[2]) end

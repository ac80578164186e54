#!lua flags=allow-oom
-- Adds a game's deletion to the feed, once. It runs on a full Redis, since deleting is what makes room.
local feed, deletions = unpack(KEYS)
local game, change, now, channel = unpack(ARGV)

if redis.call('EXISTS', feed) == 0 or redis.call('ZADD', deletions, 'NX', now, game) == 0 then return end
redis.call('XADD', feed, '*', 'change', change)
redis.call('PUBLISH', channel, 0)

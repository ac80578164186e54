#!lua flags=allow-oom
-- Moves a player's record aside, which ends their tokens, and adds the job that does the rest.
local player, deleted, outbox = unpack(KEYS)
local job, now, channel, shard = unpack(ARGV)

if redis.call('EXISTS', player) == 0 then return end
redis.call('RENAME', player, deleted)
redis.call('ZADD', outbox, now, job)
redis.pcall('PUBLISH', channel, shard)

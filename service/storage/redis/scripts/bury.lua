#!lua flags=allow-oom
-- Deletes a game's keys, and leaves a tombstone until the archiver has removed the game's rows.
local tombstones, index_queue, archive_queue = unpack(KEYS)
local game, now = unpack(ARGV)

redis.call('SADD', tombstones, game)
redis.call('ZADD', index_queue, 'NX', now, game .. ':deleted')
redis.call('ZREM', archive_queue, game)
redis.call('UNLINK', unpack(KEYS, 4))

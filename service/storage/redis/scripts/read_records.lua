#!lua flags=no-writes
-- Reads a hash, or answers false if its owner is not in Redis.
local owner, hash = unpack(KEYS)
return redis.call('EXISTS', owner) == 1 and redis.call('HGETALL', hash)

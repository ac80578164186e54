#!lua
-- Replaces a field of a hash if it is still as the caller read it, and if the hash's owner still exists.
-- An empty string stands for no field.
local owner, hash = unpack(KEYS)
local field, old, new = unpack(ARGV)

if redis.call('EXISTS', owner) == 0 or (redis.call('HGET', hash, field) or '') ~= old then return 0 end
if new == '' then redis.call('HDEL', hash, field) else redis.call('HSET', hash, field, new) end
return 1

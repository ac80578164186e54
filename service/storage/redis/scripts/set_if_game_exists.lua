#!lua
-- Runs HSET or HSETNX on one of a game's hashes, unless the game has been deleted.
-- Answers with what the first field then holds.
local head, hash = unpack(KEYS)
if redis.call('EXISTS', head) == 0 then return false end
for i = 2, #ARGV, 2 do redis.call(ARGV[1], hash, ARGV[i], ARGV[i + 1]) end
return redis.call('HGET', hash, ARGV[2])

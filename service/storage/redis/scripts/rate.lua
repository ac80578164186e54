#!lua
-- Adds a result to the stream of results, along with the ratings that follow from it. It fails if another
-- result came in since they were worked out. A game counts once.
local results, rated, ratings = unpack(KEYS)
local length, game, result = tonumber(ARGV[1]), ARGV[2], ARGV[3]

if redis.call('SISMEMBER', rated, game) == 1 then return 1 end
if redis.call('XLEN', results) ~= length then return 0 end
redis.call('XADD', results, (length + 1) .. '-0', 'result', result)
redis.call('SADD', rated, game)
redis.call('HSET', ratings, unpack(ARGV, 4))
return 1

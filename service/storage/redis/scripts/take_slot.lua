#!lua
-- Gives a holder one of a limited number of slots, unless it has one. A limit of 0 is none.
local slots = KEYS[1]
local holder, most, now = ARGV[1], tonumber(ARGV[2]), ARGV[3]

if most > 0 and not redis.call('ZSCORE', slots, holder) and redis.call('ZCARD', slots) >= most then return 0 end
redis.call('ZADD', slots, now, holder)
return 1

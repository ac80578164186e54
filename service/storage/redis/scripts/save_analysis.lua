#!lua
-- Stores an analysis and one page of its moves in a game's head, if the analysis is still as it was read.
local head = KEYS[1]
local expected, field, analysis, page_field, page = unpack(ARGV)

if redis.call('EXISTS', head) == 0 or (redis.call('HGET', head, field) or '') ~= expected then return 0 end
redis.call('HSET', head, field, analysis, page_field, page)
return 1

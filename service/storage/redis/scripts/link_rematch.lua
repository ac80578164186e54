#!lua
-- Links a game to its rematch and adds that to the feed, once. Answers 0 if the game is not here.
local head, feed = unpack(KEYS)
local rematch, change, feed_channel = unpack(ARGV)

if redis.call('EXISTS', head) == 0 then return 0 end
if redis.call('HSETNX', head, 'rematch', rematch) == 0 then return 1 end
if redis.call('XADD', feed, 'NOMKSTREAM', '*', 'change', change) then redis.call('PUBLISH', feed_channel, 0) end
return 1

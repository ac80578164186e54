#!lua
-- Adds an entry to a bot's delivery log, and keeps only the newest.
local delivery, kept, seconds = unpack(ARGV)

redis.call('LPUSH', KEYS[1], delivery)
redis.call('LTRIM', KEYS[1], 0, kept - 1)
redis.call('EXPIRE', KEYS[1], seconds)

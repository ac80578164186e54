#!lua
-- Runs the writes that put a game into Redis, all at once. Each is its number of words, and then the words.
-- With a ticket, it does nothing unless the game's ticket is still that one.
local ticket_key, ticket = KEYS[1], ARGV[1]
if ticket ~= '' and redis.call('GET', ticket_key) ~= ticket then return 0 end
redis.call('DEL', ticket_key)

local at = 2
while at <= #ARGV do
  local words = tonumber(ARGV[at])
  redis.call(unpack(ARGV, at + 1, at + words))
  at = at + 1 + words
end
return 1

#!lua
-- The first step of bringing a game back from the archive. Answers 1 if it is in Redis, 0 if it has been
-- deleted, and otherwise with a ticket. Whatever moves or deletes the game ends the ticket, so a row that
-- is read after this step is still the newest for as long as the ticket lasts.
local head, ticket_key, tombstones = unpack(KEYS)
local game, ticket, ticket_ms = unpack(ARGV)

if redis.call('EXISTS', head) == 1 then return 1 end
if redis.call('SISMEMBER', tombstones, game) == 1 then return 0 end
redis.call('SET', ticket_key, ticket, 'NX', 'PX', ticket_ms)
return redis.call('GET', ticket_key)

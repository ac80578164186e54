#!lua
-- Replaces a bot's record if it is still as the caller read it, and stores the request's idempotency record.
local bot, idempotency_key = unpack(KEYS)
local old, new, idempotency_record, kept_ms = unpack(ARGV)

if (redis.call('GET', bot) or '') ~= old then return 0 end
if idempotency_key and not redis.call('SET', idempotency_key, idempotency_record, 'NX', 'PX', kept_ms) then return 0 end
redis.call('SET', bot, new)
return 1

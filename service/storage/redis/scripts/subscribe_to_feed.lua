#!lua
-- Stores a subscription to the feed and its request's idempotency record, unless there are too many.
local subscriptions, idempotency_key = unpack(KEYS)
local id, subscription, idempotency_record, most, kept_ms = unpack(ARGV)

if redis.call('HLEN', subscriptions) >= tonumber(most) then return 0 end
if idempotency_key and not redis.call('SET', idempotency_key, idempotency_record, 'NX', 'PX', kept_ms) then return 0 end
redis.call('HSET', subscriptions, id, subscription)
return 1

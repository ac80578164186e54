#!lua
-- Stores a subscription and its request's idempotency record, if that is still as the caller read it.
local head, subscriptions, idempotency_records = unpack(KEYS)
local id, subscription, idempotency_id, as_read, record, kept_ms = unpack(ARGV)

if redis.call('EXISTS', head) == 0 then return 0 end
if idempotency_id ~= '' then
  if (redis.call('HGET', idempotency_records, idempotency_id) or '') ~= as_read then return 0 end
  redis.call('HSET', idempotency_records, idempotency_id, record)
  redis.call('PEXPIRE', idempotency_records, kept_ms)
end
redis.call('HSET', subscriptions, id, subscription)
return 1

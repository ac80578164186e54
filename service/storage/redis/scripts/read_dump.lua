#!lua flags=no-writes
-- Reads a game's hashes, the id of its last event and its first events, all at one instant.
local head, log, idempotency_records, subscriptions, hints = unpack(KEYS)
if redis.call('EXISTS', head) == 0 then return false end

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
return {
  redis.call('HGETALL', head), redis.call('HGETALL', idempotency_records), redis.call('HGETALL', subscriptions),
  redis.call('HGETALL', hints), last and last[1] or false, redis.call('XRANGE', log, '-', '+', 'COUNT', ARGV[1]),
}

#!lua
-- Stores a subscription along with the receipt of its request, if that slot is still as the caller read it.
local head, feeds, receipts = unpack(KEYS)
local id, subscription, slot, receipt_seen, receipt, receipt_ms = unpack(ARGV)

if redis.call('EXISTS', head) == 0 then return 0 end
if slot ~= '' then
  if (redis.call('HGET', receipts, slot) or '') ~= receipt_seen then return 0 end
  redis.call('HSET', receipts, slot, receipt)
  redis.call('PEXPIRE', receipts, receipt_ms)
end
redis.call('HSET', feeds, id, subscription)
return 1

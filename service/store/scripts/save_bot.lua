#!lua
-- Replaces a bot's record if it is still as the caller read it, along with the receipt of the request.
local record, receipt = unpack(KEYS)
local old, new, receipt_value, receipt_ms = unpack(ARGV)

if (redis.call('GET', record) or '') ~= old then return 0 end
if receipt and not redis.call('SET', receipt, receipt_value, 'NX', 'PX', receipt_ms) then return 0 end
redis.call('SET', record, new)
return 1

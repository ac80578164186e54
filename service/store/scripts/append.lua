#!lua
-- Appends one command, with all that must be stored along with it. The plan comes from `Append` in logs.py.
-- Lua does not roll back, so every check comes before the first write. Events pass through as opaque
-- strings, because cjson would change them.
local head, log, snapshots, receipts, feeds, owed, unrated, creation_receipt = unpack(KEYS)
local plan = cjson.decode(ARGV[1])

if (redis.call('EXISTS', head) == 1) == plan.creates then return 0 end
if redis.call('XLEN', log) ~= plan.version then return 0 end
-- After a failover, a log of the same length may hold other events than those that the command saw.
if plan.last_time and redis.call('XRANGE', log, plan.version, plan.version)[1][2][4] ~= plan.last_time then
  return 0
end
if creation_receipt and redis.call('EXISTS', creation_receipt) == 1 then return 0 end
if plan.receipt and (redis.call('HGET', receipts, plan.slot) or '') ~= plan.receipt_seen then return 0 end

local version = plan.version
for _, entry in ipairs(plan.entries) do
  version = version + 1
  redis.call('XADD', log, version .. '-0', 'format', plan.format, 'time', entry[1], 'event', entry[2])
end
for bucket, snapshot in pairs(plan.snapshots) do redis.call('HSET', snapshots, bucket, snapshot) end
for _, field in ipairs(plan.unset) do redis.call('HDEL', head, field) end
for field, value in pairs(plan.set) do redis.call('HSET', head, field, value) end
if plan.result then redis.call('HSET', unrated, plan.game, plan.result) end

if plan.creates then
  -- A long log is staged beforehand, with an expiry in case this step never comes.
  redis.call('PERSIST', log)
  redis.call('PERSIST', snapshots)
end
if creation_receipt then
  redis.call('SET', creation_receipt, plan.receipt, 'PX', plan.receipt_ms)
  redis.call('HSET', head, 'receipt', creation_receipt)
elseif plan.receipt then
  redis.call('HSET', receipts, plan.slot, plan.receipt)
  redis.call('PEXPIRE', receipts, plan.receipt_ms)
end

local owes = 0
for _, work in ipairs(plan.settled) do redis.call('ZREM', owed, work) end
for work, due in pairs(plan.owed) do owes = owes + redis.call('ZADD', owed, 'CH', due, work) end
for _, feed in ipairs(redis.call('HKEYS', feeds)) do
  owes = owes + redis.call('ZADD', owed, 'NX', plan.now, plan.feed_work .. feed)
end

if owes > 0 then redis.call('PUBLISH', plan.owed_channel, plan.shard) end
redis.call('PUBLISH', plan.channel, version)
return 1

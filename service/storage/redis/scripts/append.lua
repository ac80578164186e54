#!lua
-- Appends one command, with all that must be stored along with it. `_plan` in logs.py makes the argument.
-- Lua does not roll back, so every check comes before the first write. Events pass through as opaque
-- strings, because cjson would change them.
local head, log, snapshots, idempotency_records, subscriptions = unpack(KEYS)
local outbox, unrated, feed, index_queue, creation_record = unpack(KEYS, 6)
local plan = cjson.decode(ARGV[1])
local idempotency = plan.idempotency

if (redis.call('EXISTS', head) == 1) == plan.creates then return 0 end
if plan.damaged then
  local last = redis.call('EXISTS', log) == 1 and redis.call('XINFO', 'STREAM', log)[8] or '0'
  if tonumber(string.match(last, '^%d+')) ~= plan.version then return 0 end
elseif redis.call('XLEN', log) ~= plan.version then
  return 0
end
-- After a failover, a log of the same length may hold other events than those that the command saw.
if plan.last_time then
  local last = redis.call('XRANGE', log, plan.version, '+', 'COUNT', 2)
  if #last ~= 1 or last[1][1] ~= plan.version .. '-0' or last[1][2][4] ~= plan.last_time then return 0 end
end
if creation_record and redis.call('EXISTS', creation_record) == 1 then return 0 end
if idempotency and (redis.call('HGET', idempotency_records, idempotency.id) or '') ~= idempotency.as_read then
  return 0
end

local version = plan.version
for _, entry in ipairs(plan.entries) do
  version = version + 1
  redis.call('XADD', log, version .. '-0', 'format', plan.format, 'time', entry[1], 'event', entry[2])
end
for bucket, snapshot in pairs(plan.snapshots) do redis.call('HSET', snapshots, bucket, snapshot) end
for _, field in ipairs(plan.unset) do redis.call('HDEL', head, field) end
for field, value in pairs(plan.set) do redis.call('HSET', head, field, value) end
if plan.result then redis.call('HSET', unrated, plan.game, plan.result) end
if plan.reindex then redis.call('ZADD', index_queue, plan.now, plan.reindex) end

if plan.creates then
  -- A long log is staged beforehand, with an expiry in case this step never comes.
  redis.call('PERSIST', log)
  redis.call('PERSIST', snapshots)
end
if creation_record then
  redis.call('SET', creation_record, idempotency.record, 'PX', idempotency.kept_ms)
  redis.call('HSET', head, 'receipt', creation_record)
elseif idempotency then
  redis.call('HSET', idempotency_records, idempotency.id, idempotency.record)
  redis.call('PEXPIRE', idempotency_records, idempotency.kept_ms)
end

local due_soon = 0
for _, job in ipairs(plan.jobs_removed) do redis.call('ZREM', outbox, job) end
for job, due in pairs(plan.jobs_added) do
  if redis.call('ZADD', outbox, 'CH', due, job) == 1 and due < plan.swept_by then due_soon = due_soon + 1 end
end
for _, subscription in ipairs(redis.call('HKEYS', subscriptions)) do
  due_soon = due_soon + redis.call('ZADD', outbox, 'NX', plan.now, plan.subscription_job .. subscription)
end

for _, change in ipairs(plan.changes) do
  if redis.call('XADD', feed, 'NOMKSTREAM', '*', 'change', change) then redis.pcall('PUBLISH', plan.feed_channel, 0) end
end

-- The command is stored by now, so a notification that the ACL refuses must not make it look failed.
if due_soon > 0 then redis.pcall('PUBLISH', plan.outbox_channel, plan.shard) end
redis.pcall('PUBLISH', plan.channel, version)
for _, channel in ipairs(plan.player_channels) do redis.pcall('PUBLISH', channel, 0) end
return 1

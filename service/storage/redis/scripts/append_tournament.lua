#!lua
-- Appends to a tournament's log, with all that must be stored along with it. Every check comes first.
local head, log, outbox, idempotency_key = unpack(KEYS)
local plan = cjson.decode(ARGV[1])

local version = tonumber(redis.call('HGET', head, 'version') or -1)
if version ~= plan.version then return 0 end
if idempotency_key and not redis.call('SET', idempotency_key, plan.idempotency, 'NX', 'PX', plan.kept_ms) then
  return 0
end

version = math.max(version, 0)
for _, event in ipairs(plan.events) do
  version = version + 1
  redis.call('XADD', log, version .. '-0', 'format', plan.format, 'time', plan.now, 'event', event)
end
redis.call('HSET', head, 'version', version)
for field, value in pairs(plan.set) do redis.call('HSET', head, field, value) end
if plan.kept_from then redis.call('XTRIM', log, 'MINID', plan.kept_from) end

local added = 0
for job, due in pairs(plan.jobs) do added = added + redis.call('ZADD', outbox, 'LT', 'CH', due, job) end
if added > 0 then redis.call('PUBLISH', plan.outbox_channel, plan.shard) end
redis.call('PUBLISH', plan.channel, version)
return 1

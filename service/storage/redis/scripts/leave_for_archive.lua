#!lua flags=allow-oom
-- Checks that a game is still as it was dumped, and has no job pending. The archiver calls this twice: before
-- its commit to take the game's ticket, and after it to remove the game, if that ticket still holds.
local head, log, snapshots, subscriptions, hints, extensions, ticket_key, outbox, archive_queue = unpack(KEYS)
local dump, step, ticket, ticket_ms = cjson.decode(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]

local function holds_just(key, fields)
  local count = 0
  for name, value in pairs(fields) do
    if redis.call('HGET', key, name) ~= value then return false end
    count = count + 1
  end
  return redis.call('HLEN', key) == count
end

if not (holds_just(head, dump.head) and holds_just(subscriptions, dump.subscriptions)) then return 0 end
if not holds_just(hints, dump.hints) or redis.call('XLEN', log) ~= dump.length then return 0 end
if redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1][2][6] ~= dump.last_event then return 0 end

local cursor = '0'
repeat
  local found = redis.call('ZSCAN', outbox, cursor, 'MATCH', '*:' .. dump.id .. ':*', 'COUNT', 1000)
  for i = 1, #found[2], 2 do
    if found[2][i] ~= dump.expiry_job then return 0 end
  end
  cursor = found[1]
until cursor == '0'

if step == 'prepare' then
  redis.call('SET', ticket_key, ticket, 'PX', ticket_ms)
  return 1
end
if redis.call('GET', ticket_key) ~= ticket then return 0 end
redis.call('UNLINK', head, log, snapshots, subscriptions, hints, extensions, ticket_key)
redis.call('ZREM', outbox, dump.expiry_job)
redis.call('ZREM', archive_queue, dump.id)
return 1

#!lua flags=no-writes
-- Reads what a cache lacks of one game, in one round trip. It takes a `ReadRequest`, and `Logs.read`
-- makes a `ReadResult` of its answer.
local head, log, snapshots, idempotency_records = unpack(KEYS)
local request = cjson.decode(ARGV[1])

local known = redis.call('HMGET', head, 'heading', 'status', 'seed', 'rematch', 'token:' .. (request.token or ''))
if not known[1] and redis.call('EXISTS', head) == 0 then return false end
local length = redis.call('XLEN', log)

local function entries(first, last)
  return redis.call('XRANGE', log, first, last, 'COUNT', request.page)
end

local function time_of(seq)
  local entry = entries(seq, seq)[1]
  return entry and tonumber(entry[2][4]) or -1
end

local target = math.min(request.at or length, length)
if request.at_time then
  local low = 0
  while low < target do
    local middle = math.ceil((low + target) / 2)
    if time_of(middle) <= request.at_time then low = middle else target = middle - 1 end
  end
end

-- The caller's cached table is a starting point only if this is still the log that it came from:
-- a failover or a restore can put another in its place.
local cache_is_valid = request.cached_version and time_of(request.cached_version) == request.cached_time
local start = cache_is_valid and request.cached_version <= target and request.cached_version or 0

-- A log with a gap has an event, or has had one, whose id is beyond its length.
local last = length
if not cache_is_valid and redis.call('EXISTS', log) == 1 then
  last = tonumber(string.match(redis.call('XINFO', 'STREAM', log)[8], '^%d+'))
elseif cache_is_valid and request.cached_version ~= length then
  last = tonumber(string.match(redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1][1], '^%d+'))
end

local snapshot = false
if request.snapshot_every and target - start > request.snapshot_every / 2 then
  local newest = math.floor(target / request.snapshot_every)
  for bucket = newest, math.max(newest - 8, 1), -1 do
    local found = redis.call('HGET', snapshots, bucket)
    local version = found and tonumber(string.match(found, '^%d+'))
    if version and version <= target then
      if version > start then snapshot, start = found, version end
      break
    end
  end
end

return {
  known, last, target,
  not cache_is_valid and entries(1, 1),
  snapshot,
  start < target and entries(start + 1, target) or {},
  request.idempotency_id and redis.call('HGET', idempotency_records, request.idempotency_id) or false,
  last ~= length or length == 0,
}

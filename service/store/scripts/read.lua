#!lua flags=no-writes
-- All that a request lacks of one game, in one round trip. The question is `Question` in logs.py.
local head, log, snapshots, receipts = unpack(KEYS)
local ask = cjson.decode(ARGV[1])

local known = redis.call('HMGET', head, 'heading', 'status', 'seed', 'rematch', 'token:' .. (ask.token or ''))
if not known[1] then return false end
local length = redis.call('XLEN', log)

local function entries(first, last)
  return redis.call('XRANGE', log, first, last, 'COUNT', ask.page)
end

local function time_of(seq)
  local entry = entries(seq, seq)[1]
  return entry and tonumber(entry[2][4])
end

local target = math.min(ask.at or length, length)
if ask.at_time then
  local low = 0
  while low < target do
    local middle = math.ceil((low + target) / 2)
    if time_of(middle) <= ask.at_time then low = middle else target = middle - 1 end
  end
end

-- The caller's cached table is a starting point only if this is still the log that it came from:
-- a failover or a restore can put another in its place.
local cache_holds = ask.have and time_of(ask.have) == ask.have_time
local start = cache_holds and ask.have <= target and ask.have or 0

local snapshot = false
if ask.every and target - start > ask.every / 2 then
  local newest = math.floor(target / ask.every)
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
  known, length, target,
  not cache_holds and entries(1, 1),
  snapshot,
  start < target and entries(start + 1, target) or {},
  ask.receipt and redis.call('HGET', receipts, ask.receipt) or false,
}

#!lua flags=no-writes
-- Reads the events that follow one that the caller has, as a flat list of format, time and event. The list is
-- empty if that event is no longer in the log, or if more than `most` follow: `read.lua` is for those cases.
local version, time, most = unpack(ARGV)

local found, events = redis.call('XRANGE', KEYS[1], version, '+', 'COUNT', most + 2), {}
if #found == 0 or #found > most + 1 or found[1][1] ~= version .. '-0' or found[1][2][4] ~= time then return events end
for i = 2, #found do
  for field = 2, 6, 2 do events[#events + 1] = found[i][2][field] end
end
return events

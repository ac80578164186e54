#!lua flags=allow-oom
-- Binds Redis to a database, and records how far that has committed. It fails if Redis is bound to another.
local binding, id, position = KEYS[1], ARGV[1], ARGV[2]

local known = redis.call('HMGET', binding, 'id', 'position')
if known[1] and known[1] ~= id then return 0 end
if tonumber(position) >= tonumber(known[2] or 0) then redis.call('HSET', binding, 'id', id, 'position', position) end
return 1

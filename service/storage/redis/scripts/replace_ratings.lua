#!lua
-- Replaces the ratings of every kind, unless a result has come in since they were worked out.
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
for kind, ratings in ipairs(cjson.decode(ARGV[2])) do
  redis.call('DEL', KEYS[kind + 1])
  for player, rating in pairs(ratings) do redis.call('HSET', KEYS[kind + 1], player, rating) end
end
return 1

#!lua flags=no-writes
-- Gives the name of each command, out of a JSON list of commands, that the ACL refuses to this user.
local denied = {}
for _, command in ipairs(cjson.decode(ARGV[1])) do
  if not redis.acl_check_cmd(unpack(command)) then table.insert(denied, command[1]) end
end
return denied

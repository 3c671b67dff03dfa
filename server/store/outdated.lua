-- Drops a table's snapshots if the first or the last was made by another version of the code.
--
-- KEYS: snapshots, parts. ARGV: this version.

for _, at in ipairs({ 0, -1 }) do
  local snapshot = redis.call("ZRANGE", KEYS[1], at, at)[1]
  if snapshot and snapshot:sub(1, #ARGV[1]) ~= ARGV[1] then
    return redis.call("UNLINK", KEYS[1], KEYS[2])
  end
end
return 0

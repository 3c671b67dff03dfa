-- Adds a file to one of a table's two hashes of pictures. Returns 0 if there is no room for it.
--
-- KEYS: events, the hash. ARGV: the file's name, its bytes, the most bytes that the hash may hold,
--   and for the cache the seconds to keep it, or else "". A cache that is full starts afresh.

local hash, name, bytes, seconds = KEYS[2], ARGV[1], ARGV[2], ARGV[4]

-- A table that has just been deleted must not leave a key behind.
if redis.call("EXISTS", KEYS[1]) == 0 or redis.call("HEXISTS", hash, name) == 1 then
  return 1
end
local total = #bytes
for _, each in ipairs(redis.call("HKEYS", hash)) do
  total = total + redis.call("HSTRLEN", hash, each)
end
if total > tonumber(ARGV[3]) then
  if seconds == "" then
    return 0
  end
  redis.call("UNLINK", hash)
end
redis.call("HSET", hash, name, bytes)
if seconds ~= "" then
  redis.call("EXPIRE", hash, seconds)
end
return 1

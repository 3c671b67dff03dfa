-- Saves a snapshot in place of any others in its stretch of rows. If the store lacks some of its
-- parts, it returns their digests instead. A deleted table gets no snapshot.
--
-- KEYS: events, snapshots, parts. ARGV: the sequence number, the version, the digests of the parts
--   as one string, the stretch's first and last row, and then pairs of digest and part.

local DIGEST_BYTES = 16
local digests, missing = ARGV[3], {}
if redis.call("EXISTS", KEYS[1]) == 0 then
  return missing
end
for at = 6, #ARGV, 2 do
  redis.call("HSET", KEYS[3], ARGV[at], ARGV[at + 1])
end
for at = 1, #digests, DIGEST_BYTES do
  local digest = digests:sub(at, at + DIGEST_BYTES - 1)
  if redis.call("HEXISTS", KEYS[3], digest) == 0 then
    missing[#missing + 1] = digest
  end
end
if #missing == 0 then
  redis.call("ZREMRANGEBYSCORE", KEYS[2], ARGV[4], ARGV[5])
  redis.call("ZADD", KEYS[2], ARGV[1], ARGV[2] .. digests)
end
return missing

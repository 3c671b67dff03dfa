-- Puts a log that was written beside the table's own in its place, with its secrets and tokens.
--
-- KEYS: the written log, events, secrets, tokens, and then the caches.
-- ARGV: the log's length, "replace" or "", the number of secrets, and then the pairs of the
--   secrets and of the tokens.

if redis.call("XLEN", KEYS[1]) ~= tonumber(ARGV[1]) then
  return redis.error_reply("ERR the copy of this table did not arrive whole; try again")
end
if ARGV[2] == "" and redis.call("EXISTS", KEYS[2]) == 1 then
  redis.call("UNLINK", KEYS[1])
  return 0
end
redis.call("UNLINK", unpack(KEYS, 2))
redis.call("RENAME", KEYS[1], KEYS[2])
redis.call("PERSIST", KEYS[2])
local first_token = 4 + 2 * tonumber(ARGV[3])
for at = 4, #ARGV, 2 do
  redis.call("HSET", at < first_token and KEYS[3] or KEYS[4], ARGV[at], ARGV[at + 1])
end
return 1

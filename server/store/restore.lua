-- Puts a log that was written beside the table's own in its place, with all that goes with it.
--
-- KEYS: the written log and its pictures; events, secrets, tokens, pictures; and then the caches.
-- ARGV: the log's length, the number of pictures, "replace" or "", the number of secrets, and then
--   the pairs of the secrets and of the tokens.

local log, its_pictures, events, secrets, tokens, pictures = unpack(KEYS)

local rows, files = redis.call("XLEN", log), redis.call("HLEN", its_pictures)
if rows ~= tonumber(ARGV[1]) or files ~= tonumber(ARGV[2]) then
  return redis.error_reply("ERR the copy of this table did not arrive whole; try again")
end
if ARGV[3] == "" and redis.call("EXISTS", events) == 1 then
  redis.call("UNLINK", log, its_pictures)
  return 0
end
redis.call("UNLINK", unpack(KEYS, 3))
redis.call("RENAME", log, events)
redis.call("PERSIST", events)
if files > 0 then
  redis.call("RENAME", its_pictures, pictures)
  redis.call("PERSIST", pictures)
end
local first_token = 5 + 2 * tonumber(ARGV[4])
for at = 5, #ARGV, 2 do
  redis.call("HSET", at < first_token and secrets or tokens, ARGV[at], ARGV[at + 1])
end
return 1

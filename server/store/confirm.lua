-- Whether a row is in this server's log. WAIT follows on the same connection, and covers only that
-- connection's writes, so this makes one: replicas that have it have the row too.
--
-- KEYS: events, tokens. ARGV: the row's sequence number and head.

local row = redis.call("XRANGE", KEYS[1], ARGV[1], ARGV[1])[1]
if not row or row[2][6] ~= ARGV[2] then
  return 0
end
redis.call("HSET", KEYS[2], "", "")
redis.call("HDEL", KEYS[2], "")
return 1

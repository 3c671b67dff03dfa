-- Replaces the index of command ids, unless the log has moved on since it was read.
--
-- KEYS: events, command index. ARGV: index version, head, and then each command and its row.

local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if last and last[2][6] == ARGV[2] then
  redis.call("DEL", KEYS[2])
  for at = 3, #ARGV, 2 do
    redis.call("HSET", KEYS[2], ARGV[at], ARGV[at + 1])
  end
  redis.call("HSET", KEYS[2], "", ARGV[1] .. ARGV[2])
end

-- Saves a snapshot in place of any others in its stretch of rows. A deleted table gets none.
--
-- KEYS: events, snapshots. ARGV: sequence number, snapshot, the stretch's first and last row.

if redis.call("EXISTS", KEYS[1]) == 1 then
  redis.call("ZREMRANGEBYSCORE", KEYS[2], ARGV[3], ARGV[4])
  redis.call("ZADD", KEYS[2], ARGV[1], ARGV[2])
end

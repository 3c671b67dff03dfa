-- Files one more stretch of a table's index, if what is filed is still what the caller built on.
--
-- KEYS: events, index, traces. ARGV: the marker expected ("" for none), the new marker, "1" to
--   start afresh, the number of index members, those members, and then pairs of row and trace.

local held = redis.pcall("HGET", KEYS[3], "")
if type(held) ~= "string" or redis.call("TYPE", KEYS[2]).ok ~= "zset" then
  held = ""
end
if held ~= ARGV[1] or redis.call("EXISTS", KEYS[1]) == 0 then
  return 0
end
if ARGV[3] == "1" then
  redis.call("UNLINK", KEYS[2], KEYS[3])
end
-- Many to a call, but no more than Lua can unpack.
local AT_ONCE = 1000
local traces = 5 + tonumber(ARGV[4])
for from = 5, traces - 1, AT_ONCE do
  local scored = {}
  for at = from, math.min(from + AT_ONCE, traces) - 1 do
    scored[#scored + 1] = "0"
    scored[#scored + 1] = ARGV[at]
  end
  redis.call("ZADD", KEYS[2], unpack(scored))
end
for from = traces, #ARGV, AT_ONCE do
  redis.call("HSET", KEYS[3], unpack(ARGV, from, math.min(from + AT_ONCE - 1, #ARGV)))
end
redis.call("HSET", KEYS[3], "", ARGV[2])
return 1

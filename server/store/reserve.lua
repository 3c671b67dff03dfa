-- Keeps the end of a table's log for one command, while that command waits for its witnesses.
-- append.lua turns other commands away until this one is appended or the time is up.
--
-- KEYS: command index. ARGV: the mark that the log must have, the command, and milliseconds.

local index = KEYS[1]
local indexed = redis.pcall("HMGET", index, "", ARGV[2], "reserved_until")
if indexed[1] ~= ARGV[1] or indexed[2] then
  return "stale"
end
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if indexed[3] and tonumber(indexed[3]) > now then
  return "reserved"
end
redis.call("HSET", index, "reserved_until", string.format("%d", now + ARGV[3]), "reserved_for", ARGV[2])
return "granted"

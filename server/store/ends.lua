-- Where each of some logs ends: its length, and the mark of its command index (see append.lua).
--
-- KEYS: events and command index, for each table. A key of the wrong type gives an error in its place.

local ends = {}
for at = 1, #KEYS, 2 do
  ends[at] = redis.pcall("XLEN", KEYS[at])
  ends[at + 1] = redis.pcall("HGET", KEYS[at + 1], "")
end
return ends

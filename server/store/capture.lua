-- A table at one instant. Rows never change, so those up to its last can be read at leisure.
--
-- KEYS: events, secrets, tokens.

local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if not last then
  return false
end
return { last[1], last[2][6] or "", redis.call("HGETALL", KEYS[2]), redis.call("HGETALL", KEYS[3]) }

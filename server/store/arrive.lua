-- Adds rows to a log that is being written beside a table's own. The expiry is set in the same
-- step, so a store that is killed cannot keep the rows without it.
--
-- KEYS: the written log. ARGV: the seconds to keep it, and then each row's id, bytes, salt and head.

local reply
for at = 2, #ARGV, 4 do
  local id, event, salt, head = unpack(ARGV, at, at + 3)
  reply = redis.pcall("XADD", KEYS[1], id, "event", event, "salt", salt, "head", head)
  if type(reply) == "table" then
    break -- An error, which must not leave the rows before it for ever either.
  end
end
redis.call("EXPIRE", KEYS[1], ARGV[1])
return reply

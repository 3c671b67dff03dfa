-- Appends to a table's log, together with the secrets and tokens that go with the new rows.
--
-- KEYS: events, command index, secrets, tokens.
-- ARGV: index version, expected head ("" for a new table), command ("" for none), the table's id, and
--   then four lists, each led by its length: events (id, bytes, salt, head), secrets (commitment,
--   secret or "" to forget it), tokens (hash, grant) and the channels of gateways to wake.
--
-- A script that fails keeps what it has written, so every check comes before the first write.

local events, index, secrets, tokens = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local version, expected, command = ARGV[1], ARGV[2], ARGV[3]

for key, wanted in pairs({ [events] = "stream", [secrets] = "hash", [tokens] = "hash" }) do
  local kind = redis.call("TYPE", key).ok
  if kind ~= "none" and kind ~= wanted then
    return redis.error_reply("WRONGTYPE " .. key .. " is not a " .. wanted)
  end
end

local last = redis.call("XREVRANGE", events, "+", "-", "COUNT", 1)[1]
local head = last and last[2][6] or ""

if last then
  -- The index is a cache. Its "" field says which head it is complete for.
  if redis.pcall("HGET", index, "") ~= version .. head then
    return { "unindexed" }
  end
  -- Before the head is compared, or a retry of our own success would look like a conflict.
  local first = command ~= "" and redis.call("HGET", index, command)
  if first then
    return { "repeated", first }
  end
end
if head ~= expected then
  return { "conflict" }
end

local at = 5
local function each(width, write)
  local count = tonumber(ARGV[at])
  for item = 0, count - 1 do
    local from = at + 1 + item * width
    write(unpack(ARGV, from, from + width - 1))
  end
  at = at + 1 + count * width
end

local first
each(4, function(id, bytes, salt, new_head)
  redis.call("XADD", events, id .. "-0", "event", bytes, "salt", salt, "head", new_head)
  first, head = first or id, new_head
end)
if first then
  if not last then
    redis.call("DEL", index)
  end
  redis.call("HSET", index, "", version .. head)
  if command ~= "" then
    redis.call("HSET", index, command, first)
  end
end
each(2, function(commitment, secret)
  if secret == "" then
    redis.call("HDEL", secrets, commitment)
  else
    redis.call("HSET", secrets, commitment, secret)
    -- For interrupted.lua.
    local info = redis.pcall("INFO", "replication")
    local now = type(info) == "string" and string.match(info, "master_replid:(%x+)")
    redis.call("HSET", secrets, "", now or "")
  end
end)
each(2, function(hash, grant)
  redis.call("HSET", tokens, hash, grant)
end)
each(1, function(channel)
  redis.pcall("PUBLISH", channel, ARGV[4])
end)
return { "appended" }

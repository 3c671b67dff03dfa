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

-- Where each list's length is. Its items follow, up to the next.
local events_at = 5
local secrets_at = events_at + 1 + 4 * ARGV[events_at]
local tokens_at = secrets_at + 1 + 2 * ARGV[secrets_at]
local channels_at = tokens_at + 1 + 2 * ARGV[tokens_at]

if channels_at > secrets_at + 2 then
  for _, key in ipairs({ secrets, tokens }) do
    local kind = redis.call("TYPE", key).ok
    if kind ~= "none" and kind ~= "hash" then
      return redis.error_reply("WRONGTYPE " .. key .. " is not a hash")
    end
  end
end

local last = redis.call("XREVRANGE", events, "+", "-", "COUNT", "1")[1]
local head = last and last[2][6] or ""

if last then
  -- The index is a cache. Its "" field says which head it is complete for.
  local indexed = redis.pcall("HMGET", index, "", command)
  if indexed[1] ~= version .. head then
    return { "unindexed" }
  end
  -- Before the head is compared, or a retry of our own success would look like a conflict.
  if command ~= "" and indexed[2] then
    return { "repeated", indexed[2] }
  end
end
if head ~= expected then
  return { "conflict" }
end

local first
for at = events_at + 1, secrets_at - 1, 4 do
  first, head = first or ARGV[at], ARGV[at + 3]
  redis.call("XADD", events, ARGV[at], "event", ARGV[at + 1], "salt", ARGV[at + 2], "head", head)
end
if first then
  if not last then
    redis.call("DEL", index)
  end
  if command == "" then
    redis.call("HSET", index, "", version .. head)
  else
    redis.call("HSET", index, "", version .. head, command, first)
  end
end
for at = secrets_at + 1, tokens_at - 1, 2 do
  local commitment, secret = ARGV[at], ARGV[at + 1]
  if secret == "" then
    redis.call("HDEL", secrets, commitment)
  else
    redis.call("HSET", secrets, commitment, secret)
    -- For interrupted.lua.
    local info = redis.pcall("INFO", "replication")
    local now = type(info) == "string" and string.match(info, "master_replid:(%x+)")
    redis.call("HSET", secrets, "", now or "")
  end
end
for at = tokens_at + 1, channels_at - 1, 2 do
  redis.call("HSET", tokens, ARGV[at], ARGV[at + 1])
end
for at = channels_at + 1, #ARGV do
  redis.pcall("PUBLISH", ARGV[at], ARGV[4])
end
return { "appended" }

-- Whether the store has restarted or failed over since the open session's secrets were made. A
-- store that will not say is taken to have.
--
-- KEYS: secrets. append.lua keeps the replication id in their "" field.

local info = redis.pcall("INFO", "replication")
local now = type(info) == "string" and string.match(info, "master_replid:(%x+)")
return (now and redis.call("HGET", KEYS[1], "") == now) and 0 or 1

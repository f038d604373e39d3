-- Credits a wallet once for each event.
local function seen(key)
  return redis.call("EXISTS", key) == 1
end
if seen(KEYS[2]) then
  return 0
end
redis.call("INCRBY", KEYS[1], ARGV[1])
redis.call("SET", KEYS[2], 1)
return 1

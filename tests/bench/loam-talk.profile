# Loam, in a world of one room.
expect create
send create {name} benchmark-pass
expect [Exits:

cmd 1 | say {token} | You say, "{token}"

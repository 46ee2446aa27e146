# TinyMUX, where every bot stays in the first room.
expect create <name> <password>
send create {name} benchmark-pass
expect Limbo

cmd 1 | say {token} | You say, "{token}"

# Loam, where every room has an ogre that cannot be worn down. A bot that is not fighting gets no
# answer to its `kill` that it expects, and so ends the run.
expect create
send create {name} benchmark-pass
expect [Exits:
send kill ogre
send kill ogre
expect already fighting

cmd 30 | kill ogre   | already fighting
cmd 25 | look        | [Exits:
cmd 15 | say {token} | You say, "{token}"
cmd 15 | score       | Level
cmd 15 | inventory   | You are carrying

# Bots that do nothing but roam, from wherever --bench has put them.
expect create
send create {name} benchmark-pass
expect [Exits:

cmd 1 | {heading} | [Exits: | You cannot go

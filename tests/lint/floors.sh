#!/bin/sh
# The floor rule: a module includes only its own headers and those of lower floors, and the
# deterministic core includes nothing that reads a clock, a file or a socket.
# Run it at the top of the tree.
set -eu

find src include -name '*.[ch]' -exec awk '
BEGIN {
    count = split("base:1 store:2 net:2 room:3 persist:3 wilderness:4 world:5 rules:6 game:7 " \
                  "area:8 import:9 olc:9 gmcp:9 view:9 mind:9 server:10 bots:11 cli:12", rows, " ")
    for (i = 1; i <= count; i++) {
        split(rows[i], row, ":")
        floor[row[1]] = row[2] + 0
    }
}
function module_of(path) {
    sub(/^(src|include\/loam|loam)\//, "", path)
    sub(/(\/.*|\.h)$/, "", path)
    return path
}
function fault(text) {
    printf "%s:%d: %s\n", FILENAME, FNR, text
    failed = 1
}
FNR == 1 {
    module = module_of(FILENAME)
    if (!(module in floor))
        fault(module " has no floor")
}
/^ *# *include/ {
    split($0, parts, /["<>]/)
    header = parts[2]
    other = module_of(header)
    if (header ~ /\.\.\//)
        fault("includes a private header of another module: " header)
    else if (header ~ /^loam\// && other != module && !(other in floor && floor[other] < floor[module]))
        fault(module " may not include " other ", which is not on a lower floor")
    else if (module ~ /^(store|room|wilderness|world|game)$/ &&
             header ~ /^(loam\/(net|persist|base\/(clock|file|worker))|time\.h|unistd\.h|sys\/)/)
        fault(module " is deterministic, and may not include " header)
}
END { exit failed }
' {} +

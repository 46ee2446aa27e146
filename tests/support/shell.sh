# shellcheck shell=bash
# What the tests that are shell scripts share.

# expect PATTERN TEXT
expect() {
    grep -q -- "$1" <<<"$2" && return
    printf '%s:%s: no "%s" in:\n%s\n' "${BASH_SOURCE[1]}" "${BASH_LINENO[0]}" "$1" "$2" >&2
    exit 1
}

# Runs a command, and prints its output and then its exit status.
outcome() {
    local status=0
    "$@" 2>&1 || status=$?
    echo "status $status"
}

# talk PORT LINE...: sends the lines, and prints all that comes back until the server closes.
talk() {
    exec 3<>"/dev/tcp/127.0.0.1/$1"
    printf '%s\r\n' "${@:2}" >&3
    timeout 30 cat <&3 | LC_ALL=C tr -cd '[:print:]\n'
    exec 3<&-
}

# Repeats a command until it succeeds, for at most a minute.
await() {
    for _ in {1..600}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "time ran out while waiting for: $*" >&2
    exit 1
}

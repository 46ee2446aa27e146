#!/bin/sh
# Writes a world in tbaMUD's format, with the proportions of its stock one: zones of 67 rooms, and
# for each room 2.3 exits, 0.3 mobs, 0.4 items and 1.4 resets. The same size gives the same world.
set -eu

case "$#:${2:-12700}" in
[12]:*[!0-9]* | [12]:0* | [!12]*)
    echo "usage: $0 NEW-FOLDER [ROOMS]" >&2
    exit 2
    ;;
esac
mkdir "$1" "$1/zon" "$1/wld" "$1/obj" "$1/mob"

WORLD=$1 awk -v rooms="${2:-12700}" '
function pick(n) { seed = seed * 16807 % 2147483647; return seed % n }
function word() { return words[1 + pick(word_count)] }
function prose(lines,    text, line) {
    for (text = ""; lines > 0; lines--) {
        for (line = word(); length(line) < 68;)
            line = line " " word()
        text = text line (lines == 1 ? "." : "") "\n"
    }
    return "The " text "~"
}
function begin(kind,    folder) {
    folder = ENVIRON["WORLD"] "/" kind
    file = folder "/" zone "." kind
    print zone "." kind (zone == zones ? "\n$" : "") >(folder "/index")
}
function finish() { print "$" >file; close(file) }
# The n-th room of the world, from 0.
function vnum(n) { return (int(n / ZONE) + 1) * 100 + n % ZONE }
function way(direction, n, door) {
    if (n >= 0 && n < rooms)
        print "D" direction "\n" (pick(3) ? "~" : prose(1)) "\n" (door ? "gate" : "") "~\n" \
            door " -1 " vnum(n) >file
}
# The rooms form one long road, with a short cut from every sixth.
function write_room(n) {
    print "#" vnum(n) "\nThe " word() " " word() "~\n" prose(3 + pick(3)) >file
    print zone " 0 0 0 0 " pick(5) >file
    way(1, n + 1, n % 16 == 0)
    way(3, n - 1, n % 16 == 1)
    if (n % 6 == 0) {
        way(0, n + 6, 0)
        way(2, n - 6, 0)
    }
    print (pick(4) ? "" : "E\n" word() "~\n" prose(2) "\n") "S" >file
}
function write_names(number,    name) {
    name = word() " " word()
    print "#" number "\n" name "~\nthe " name "~\nThe " name " is here.~" >file
    return name
}
function write_item(number, is_chest,    name) {
    name = write_names(number)
    print "~\n" (is_chest ? "15 0 0 0 0 0" : "12 0 0 0 0 a") " 0 0 0 0 0 0 0" >file
    print (is_chest ? "100 5 -1 0" : "0 0 0 0") "\n2 10 1 0 0" >file
    if (pick(2))
        print "E\n" name "~\n" prose(2) >file
}
function write_mob(number) {
    write_names(number)
    print prose(3) "\n8 0 0 0 0 0 0 0 0 E\n5 19 7 1d1+50 1d2+0\n50 2500\n8 8 1\nE" >file
}
function write_resets(first, count,    n, base) {
    base = zone * 100
    for (n = first; n < first + count; n++) {
        if (n % 5 < 3)
            print "M 0 " base + pick(MOBS) " 99 " vnum(n) >file
        if (n % 5 < 2)
            print "E 1 " base + 1 + pick(ITEMS - 1) " 99 16" >file
        if (n % 8 == 0)
            print "O 0 " base " 99 " vnum(n) "\nP 1 " base + 1 + pick(ITEMS - 1) " 99 " base >file
        if (n % 16 < 2 && n + 1 < rooms)
            print "D 0 " vnum(n) " " (n % 16 ? 3 : 1) " 1" >file
    }
}
BEGIN {
    ZONE = 67; MOBS = 20; ITEMS = 25; seed = 1
    word_count = split("stone moss lantern river oak narrow amber hollow path wall quiet bridge " \
        "tower reed old wind gate ember cold fern and of under beside a", words)
    zones = int((rooms + ZONE - 1) / ZONE)
    for (zone = 1; zone <= zones; zone++) {
        first = (zone - 1) * ZONE
        count = rooms - first < ZONE ? rooms - first : ZONE
        begin("wld"); for (i = 0; i < count; i++) write_room(first + i); finish()
        begin("obj"); for (i = 0; i < ITEMS; i++) write_item(zone * 100 + i, i == 0); finish()
        begin("mob"); for (i = 0; i < MOBS; i++) write_mob(zone * 100 + i); finish()
        begin("zon")
        print "#" zone "\nNone.~\nShire " zone "~\n" zone * 100 " " zone * 100 + 99 " 30 2" >file
        write_resets(first, count)
        print "S" >file
        finish()
    }
}'

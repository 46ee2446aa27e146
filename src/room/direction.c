#include "loam/room.h"

#include "loam/base/text.h"

const DirectionWords directions[NO_DIRECTION] = {
    [NORTH] = {"north", "n", "to the north", "from the north", SOUTH},
    [EAST] = {"east", "e", "to the east", "from the east", WEST},
    [SOUTH] = {"south", "s", "to the south", "from the south", NORTH},
    [WEST] = {"west", "w", "to the west", "from the west", EAST},
    [UP] = {"up", "u", "above", "from above", DOWN},
    [DOWN] = {"down", "d", "below", "from below", UP},
    [NORTHEAST] = {"northeast", "ne", "to the northeast", "from the northeast", SOUTHWEST},
    [NORTHWEST] = {"northwest", "nw", "to the northwest", "from the northwest", SOUTHEAST},
    [SOUTHEAST] = {"southeast", "se", "to the southeast", "from the southeast", NORTHWEST},
    [SOUTHWEST] = {"southwest", "sw", "to the southwest", "from the southwest", NORTHEAST},
};

Direction direction_named(const char *word)
{
    Direction direction = NORTH;
    while (direction < NO_DIRECTION && !text_equal(word, directions[direction].name) &&
           !text_equal(word, directions[direction].short_name))
        direction++;
    return direction;
}

Direction direction_typed(const char *word)
{
    for (Direction direction = NORTH; *word && direction < NO_DIRECTION; direction++)
        if (text_begins(directions[direction].name, word))
            return direction;
    return direction_named(word);
}

static bool read_coordinate(const char **text, int32_t *coordinate)
{
    char *end;
    long long number = strtoll(*text, &end, 10);
    bool read = end > *text && number >= INT32_MIN && number <= INT32_MAX;
    *coordinate = read ? (int32_t)number : 0;
    *text = end + strspn(end, " ");
    return read;
}

bool tile_key_read(const char *key, int32_t *x, int32_t *y)
{
    const char *colon = strchr(key, ':'), *rest = colon ? colon + 1 : key;
    return read_coordinate(&rest, x) && *rest++ == ',' && read_coordinate(&rest, y) && !*rest;
}

/* A map of the rooms nearby, laid out by the directions of their exits. It shows only what open,
 * obvious ways lead to. */
#include "comfort_parts.h"

#include "loam/game/wild.h"

enum {
    USUAL_REACH = 3,
    FARTHEST_REACH = 9,
    SIDE = 2 * FARTHEST_REACH + 1,
    /* A room is drawn as "[ ]", with a column and a row for exits on each side. */
    ROOM_WIDTH = 4,
    ROOM_HEIGHT = 2,
    COLUMNS = SIDE * ROOM_WIDTH + 1,
    ROWS = SIDE * ROOM_HEIGHT + 1
};

static const struct {
    int east, south;
    char mark;
} compass[NO_DIRECTION] = {
    [NORTH] = {0, -1, '|'},     [EAST] = {1, 0, '-'},       [SOUTH] = {0, 1, '|'},
    [WEST] = {-1, 0, '-'},      [NORTHEAST] = {1, -1, '/'}, [NORTHWEST] = {-1, -1, '\\'},
    [SOUTHEAST] = {1, 1, '\\'}, [SOUTHWEST] = {-1, 1, '/'},
};

typedef struct {
    const Object *room;
    int east, south; /* From the viewer. */
    bool unknown;    /* Nothing of it can be made out. */
} Spot;

typedef struct {
    const Call *call;
    int reach;
    Spot spots[SIDE * SIDE]; /* The nearest first. */
    size_t count;
    char picture[ROWS][COLUMNS];
} Chart;

/* The middle of a room, or with `towards` the mark of one of its exits. */
static char *mark_at(Chart *chart, int east, int south, Direction towards)
{
    int row = (FARTHEST_REACH + south) * ROOM_HEIGHT + 1;
    int column = (FARTHEST_REACH + east) * ROOM_WIDTH + 2;
    if (towards == NO_DIRECTION)
        return &chart->picture[row][column];
    return &chart->picture[row + compass[towards].south][column + 2 * compass[towards].east];
}

static void place(Chart *chart, const Object *room, int east, int south)
{
    if (abs(east) > chart->reach || abs(south) > chart->reach)
        return;
    char *middle = mark_at(chart, east, south, NO_DIRECTION);
    if (middle[-1] == '[')
        return;
    for (size_t i = 0; i < chart->count; i++)
        if (chart->spots[i].room == room)
            return;
    bool unknown = object_bool(room, F_UNMAPPABLE) ||
                   room_is_dark_to(chart->call->game, room, chart->call->actor);
    chart->spots[chart->count++] = (Spot){room, east, south, unknown};
    middle[-1] = '[';
    middle[0] = unknown ? '?' : ' ';
    middle[1] = ']';
}

static void follow(Chart *chart, Spot spot, const Exit *exit)
{
    const Call *call = chart->call;
    Direction way = exit->direction;
    if (way == UP || way == DOWN) {
        char *middle = mark_at(chart, spot.east, spot.south, NO_DIRECTION);
        *middle = (char)(*middle != ' ' ? '%' : way == UP ? '^' : 'v');
        return;
    }
    bool closed = door_state(exit) > DOOR_OPEN;
    char *mark = mark_at(chart, spot.east, spot.south, way);
    if (closed || *mark != '+')
        *mark = (char)(closed                                       ? '+'
                       : *mark != ' ' && *mark != compass[way].mark ? 'X'
                                                                    : compass[way].mark);
    Buf why = {0};
    if (!closed && exit->built && !exit_bars(call->store, exit, call->actor, &why))
        place(chart, world_peek(call->world, spot.room, exit), spot.east + compass[way].east,
              spot.south + compass[way].south);
    buf_free(&why);
}

static void survey(Chart *chart)
{
    const Call *call = chart->call;
    memset(chart->picture, ' ', sizeof chart->picture);
    place(chart, call->room, 0, 0);
    for (size_t i = 0; i < chart->count; i++) {
        const Ways *ways = world_ways(call->world, chart->spots[i].room);
        for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++)
            if (!chart->spots[i].unknown && exit->direction != NO_DIRECTION &&
                exit_is_obvious_to(exit, call->actor))
                follow(chart, chart->spots[i], exit);
    }
    *mark_at(chart, 0, 0, NO_DIRECTION) = '@';
}

static size_t indent_of(const char *row)
{
    size_t indent = 0;
    while (indent < COLUMNS && row[indent] == ' ')
        indent++;
    return indent;
}

static void add_picture(Buf *out, const Chart *chart)
{
    size_t left = COLUMNS;
    for (size_t row = 0; row < ROWS; row++)
        left = indent_of(chart->picture[row]) < left ? indent_of(chart->picture[row]) : left;
    for (size_t row = 0; row < ROWS; row++) {
        const char *marks = chart->picture[row];
        size_t end = COLUMNS;
        while (end > 0 && marks[end - 1] == ' ')
            end--;
        if (end == 0)
            continue;
        buf_add(out, SIGHTED_ONLY "  ");
        for (size_t column = left; column < end; column++) {
            if (marks[column] == '@')
                buf_add(out, SGR_BOLD SGR_YELLOW "@" SGR_RESET);
            else
                buf_add_char(out, marks[column]);
        }
        buf_add_char(out, '\n');
    }
    buf_add(out, SIGHTED_ONLY "@ you, + closed door, ^ up, v down, % both, ? unknown\n");
}

static void add_words(Buf *out, const Chart *chart)
{
    for (const Spot *spot = chart->spots; spot < chart->spots + chart->count; spot++) {
        buf_add(out, spot == chart->spots ? SPOKEN_ONLY "Here" : SPOKEN_ONLY);
        if (spot->south)
            buf_format(out, "%d %s%s", abs(spot->south), spot->south < 0 ? "north" : "south",
                       spot->east ? ", " : "");
        if (spot->east)
            buf_format(out, "%d %s", abs(spot->east), spot->east < 0 ? "west" : "east");
        buf_add(out, ": ");
        markup_strip(out, spot->unknown ? "unknown" : object_text(spot->room, F_NAME));
        buf_add(out, ".\n");
    }
}

static Outcome map_run(Call *call)
{
    Outcome outcome = wild_map(call);
    if (outcome != PASSED)
        return outcome;
    int64_t reach = USUAL_REACH;
    if (*call->args && (!text_to_int(call->args, &reach) || reach < 1 || reach > FARTHEST_REACH))
        return refuse(call, "A map reaches from 1 to %d rooms each way.", FARTHEST_REACH);
    if (room_is_dark_to(call->game, call->room, call->actor))
        return refuse(call, "You cannot see well enough to draw a map.");
    if (object_bool(call->room, F_UNMAPPABLE))
        return refuse(call, "You cannot make sense of how this place lies.");
    Chart chart = {call, .reach = (int)reach};
    survey(&chart);
    Buf *out = reply_begin(call);
    add_picture(out, &chart);
    add_words(out, &chart);
    return reply_send(call);
}

const Command map_commands[] = {
    {"map", NULL, "[REACH]", "Looking",
     "Draws the rooms around you, with north at the top: three each way, or up to nine. It shows "
     "nothing behind a closed door or in the dark. In the wilderness it draws the land, 15 tiles "
     "north and south or up to 30. A screen reader gets a list in words.",
     .run = map_run},
    {0},
};

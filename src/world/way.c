/* Finding the shortest way, by A*. Rooms give it no estimate, which makes it breadth first. */
#include "site.h"

/* A way is a text with a letter for each step: the index of the neighbour, from FIRST_LETTER. */
enum { FIRST_LETTER = '0', MOST_NEIGHBOURS = '~' - FIRST_LETTER };

/* On a rule world's map a stop is a site with coordinates alone, and `on_map` is set. */
typedef struct {
    Site site;
    bool on_map;
} Stop;

static Stop stop_at(const World *world, Place place)
{
    return is_tile(world, place) ? (Stop){{.spot = {NULL, place.x, place.y}}, true}
                                 : (Stop){.site = site_of(world, place.space)};
}

static bool stop_exists(Stop stop)
{
    return stop.on_map || site_exists(stop.site);
}

static size_t count_neighbours(const World *world, Stop stop)
{
    return stop.on_map
               ? NO_DIRECTION
               : (size_t)min_int(MOST_NEIGHBOURS, (int64_t)site_ways(world, stop.site)->count);
}

static bool is_open_sea(Site site)
{
    return !site.room && site.spot.land && spot_tile(site.spot).ground == GROUND_DEEP_WATER;
}

static Stop neighbour(const World *world, Stop stop, size_t index)
{
    if (!stop.on_map) {
        const Exit *exit = &site_ways(world, stop.site)->exits[index];
        Site next = site_beyond(world, stop.site, exit);
        /* No way leads out to sea, but one who is there may cross it. */
        bool open = door_state(exit) <= DOOR_OPEN && exit_is_obvious(exit) &&
                    (!is_open_sea(next) || is_open_sea(stop.site));
        return open ? (Stop){.site = next} : (Stop){0};
    }
    Spot here = stop.site.spot;
    Offset offset = tile_offsets[index];
    int32_t x = here.x + offset.x, y = here.y + offset.y;
    const TileMap *tiles = world->tiles;
    /* Nothing squeezes between two walls that touch at their corners. */
    bool open = (offset.x || offset.y) && tiles_walkable(tiles, x, y) &&
                (!offset.x || !offset.y || tiles_walkable(tiles, x, here.y) ||
                 tiles_walkable(tiles, here.x, y));
    return (Stop){{.spot = {NULL, x, y}}, open};
}

size_t way_count_neighbours(const World *world, Place place)
{
    return count_neighbours(world, stop_at(world, place));
}

Place way_neighbour(const World *world, Place place, size_t index)
{
    Stop next = neighbour(world, stop_at(world, place), index);
    return next.on_map ? place_tile(world, next.site.spot.x, next.site.spot.y)
                       : (Place){.space = site_object(world, next.site)};
}

Place way_follow(const World *world, Place place, char letter)
{
    size_t index = (size_t)(letter - FIRST_LETTER);
    return index < way_count_neighbours(world, place) ? way_neighbour(world, place, index)
                                                      : (Place){0};
}

typedef struct {
    Stop stop;
    uint32_t parent, steps;
    char letter;
} Node;

typedef struct {
    uint64_t rank;
    uint32_t node;
} Open;

typedef struct {
    const World *world;
    Stop start, goal;
    ARRAY(Node) nodes;
    ARRAY(Open) heap;
    Map closed;
} Search;

static uint64_t key_of(Stop stop)
{
    Spot spot = stop.site.spot;
    if (stop.on_map)
        return (uint64_t)(uint32_t)spot.x << 32 | (uint32_t)spot.y;
    return (uint64_t)(stop.site.room ? template_int(stop.site.room, F_NUM) : spot_num(spot));
}

/* How far apart they are each way; or 0 and 0, unless both are on one map or one land. */
static Offset gap_between(Stop a, Stop b)
{
    Spot from = a.site.spot, to = b.site.spot;
    return from.land == to.land ? (Offset){abs(from.x - to.x), abs(from.y - to.y)} : (Offset){0};
}

/* Fewest steps in all; then the straightest, which also looks natural; then the oldest. */
static uint64_t rank_of(const Search *search, Node node)
{
    Offset gap = gap_between(node.stop, search->goal);
    uint64_t across = (uint64_t)min_int(gap.x, 4 * FARTHEST_WAY),
             down = (uint64_t)min_int(gap.y, 4 * FARTHEST_WAY);
    uint64_t estimate = across > down ? across : down;
    return (node.steps + estimate) << 48 | (across * across + down * down) << 24 |
           (search->nodes.count & 0xffffff);
}

static void open_node(Search *search, Node node)
{
    Open open = {rank_of(search, node), (uint32_t)search->nodes.count};
    array_push(&search->nodes, node);
    array_push(&search->heap, open);
    Open *heap = search->heap.items;
    size_t at = search->heap.count - 1;
    for (; at > 0 && open.rank < heap[(at - 1) / 2].rank; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = open;
}

static uint32_t take_best(Search *search)
{
    Open *heap = search->heap.items, last = heap[--search->heap.count];
    uint32_t best = heap[0].node;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < search->heap.count; at = child) {
        child += child + 1 < search->heap.count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

static void expand(Search *search, uint32_t index)
{
    const World *world = search->world;
    Node node = search->nodes.items[index];
    size_t count = count_neighbours(world, node.stop);
    for (size_t i = 0; i < count; i++) {
        Stop next = neighbour(world, node.stop, i);
        if (!stop_exists(next) || map_get_id(&search->closed, key_of(next)))
            continue;
        Offset gap = gap_between(search->start, next);
        int64_t far = next.on_map ? max_int(gap.x, gap.y) : node.steps + 1;
        if (far <= FARTHEST_WAY)
            open_node(search, (Node){next, index, node.steps + 1, (char)(FIRST_LETTER + i)});
    }
}

static void add_letters(const Search *search, uint32_t index, Buf *way)
{
    size_t length = search->nodes.items[index].steps;
    char *letters = buf_reserve(way, length);
    for (const Node *node = &search->nodes.items[index]; node->steps > 0;
         node = &search->nodes.items[node->parent])
        letters[node->steps - 1] = node->letter;
    buf_set_length(way, way->length + length);
}

bool way_find(const World *world, Place from, Place to, size_t effort, Buf *way)
{
    if (!place_is_walkable(world, to) || !from.space)
        return false;
    Search search = {.world = world, .start = stop_at(world, from), .goal = stop_at(world, to)};
    Offset gap = gap_between(search.start, search.goal);
    if (!stop_exists(search.start) || max_int(gap.x, gap.y) > FARTHEST_WAY)
        return false;
    open_node(&search, (Node){.stop = search.start});
    bool found = false;
    while (!found && search.heap.count > 0 && search.closed.count < effort) {
        uint32_t index = take_best(&search);
        Stop stop = search.nodes.items[index].stop;
        if ((found = site_equal(stop.site, search.goal.site))) {
            add_letters(&search, index, way);
        } else if (!map_get_id(&search.closed, key_of(stop))) {
            map_put_id(&search.closed, key_of(stop), &search);
            expand(&search, index);
        }
    }
    array_free(&search.nodes);
    array_free(&search.heap);
    map_free(&search.closed);
    return found;
}

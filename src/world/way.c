/* Finding the shortest way, by A*. Rooms give it no estimate, which makes it breadth first. */
#include "internal.h"

/* A way is a text with a letter for each step: the index of the neighbour, from FIRST_LETTER. */
enum { FIRST_LETTER = '0', MOST_NEIGHBOURS = '~' - FIRST_LETTER };

size_t way_count_neighbours(const World *world, Place place)
{
    if (is_tile(world, place))
        return NO_DIRECTION;
    return (size_t)min_int(MOST_NEIGHBOURS,
                           (int64_t)room_ways(world->store, place.space->template)->count);
}

Place way_neighbour(const World *world, Place place, size_t index)
{
    if (!is_tile(world, place)) {
        const Exit *exit = &room_ways(world->store, place.space->template)->exits[index];
        return (Place){.space = door_state(exit) > DOOR_OPEN || !exit_is_obvious(exit)
                                    ? NULL
                                    : room_object(exit->built)};
    }
    Offset offset = tile_offsets[index];
    int32_t x = place.x + offset.x, y = place.y + offset.y;
    const TileMap *tiles = world->tiles;
    /* Nothing squeezes between two walls that touch at their corners. */
    bool open = (offset.x || offset.y) && tiles_walkable(tiles, x, y) &&
                (!offset.x || !offset.y || tiles_walkable(tiles, x, place.y) ||
                 tiles_walkable(tiles, place.x, y));
    return open ? (Place){place.space, x, y} : (Place){0};
}

Place way_follow(const World *world, Place place, char letter)
{
    size_t index = (size_t)(letter - FIRST_LETTER);
    return index < way_count_neighbours(world, place) ? way_neighbour(world, place, index)
                                                      : (Place){0};
}

typedef struct {
    Place place;
    uint32_t parent, steps;
    char letter;
} Node;

typedef struct {
    uint64_t rank;
    uint32_t node;
} Open;

typedef struct {
    const World *world;
    Place start, goal;
    ARRAY(Node) nodes;
    ARRAY(Open) heap;
    Map closed;
} Search;

static uint64_t key_of(const Search *search, Place place)
{
    return is_tile(search->world, place) ? (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.y
                                         : place.space->id;
}

/* Fewest steps in all; then the straightest, which also looks natural; then the oldest. */
static uint64_t rank_of(const Search *search, Node node)
{
    uint64_t across = (uint64_t)abs(node.place.x - search->goal.x);
    uint64_t down = (uint64_t)abs(node.place.y - search->goal.y);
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
    size_t count = way_count_neighbours(world, node.place);
    for (size_t i = 0; i < count; i++) {
        Place next = way_neighbour(world, node.place, i);
        if (!next.space || map_get_id(&search->closed, key_of(search, next)))
            continue;
        int64_t far =
            is_tile(world, next) ? place_distance(world, search->start, next, 0) : node.steps + 1;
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
    if (!place_is_walkable(world, to) || !from.space ||
        (is_tile(world, to) && place_distance(world, from, to, 0) > FARTHEST_WAY))
        return false;
    Search search = {.world = world, .start = from, .goal = to};
    open_node(&search, (Node){.place = from});
    bool found = false;
    while (!found && search.heap.count > 0 && search.closed.count < effort) {
        uint32_t index = take_best(&search);
        Place place = search.nodes.items[index].place;
        if ((found = place_equal(place, to))) {
            add_letters(&search, index, way);
        } else if (!map_get_id(&search.closed, key_of(&search, place))) {
            map_put_id(&search.closed, key_of(&search, place), &search);
            expand(&search, index);
        }
    }
    array_free(&search.nodes);
    array_free(&search.heap);
    map_free(&search.closed);
    return found;
}

/* What only a wilderness needs: its lists, rivers that find their own way, and painted rooms. */
#include "internal.h"

#include "loam/world/wilds.h"

enum { MOST_FLOODED = 30000, MOST_LISTED = 500 };

static Kind *kind_of(const Call *call, const Schema *schema)
{
    return store_kind(call->store, schema->name);
}

static Outcome list_run(Call *call)
{
    const Kind *kind = kind_of(call, call->command->variant ? &path_schema : &region_schema);
    Buf *out = reply_begin(call);
    size_t count = 0;
    array_each (each, &kind->templates) {
        const Template *feature = *each;
        if (feature->missing ||
            !(*call->args ? strcasestr(template_key(feature), call->args) ||
                                strcasestr(template_text(feature, F_NAME), call->args)
                          : feature->area == area_here(call)))
            continue;
        if (++count > MOST_LISTED) {
            buf_add(out, "There are more. Give part of an id or a name.");
            break;
        }
        json_t *shape = json_string(
            *template_text(feature, F_SHAPE) ? template_text(feature, F_SHAPE) : "no shape yet");
        buf_format(out, "%s  %s (%s, priority %lld): ", template_key(feature),
                   template_text(feature, F_NAME), template_text(feature, F_TYPE),
                   (long long)template_int(feature, F_PRIORITY));
        add_briefly(out, shape, 30);
        buf_add_char(out, '\n');
        json_decref(shape);
    }
    return count ? reply_send(call) : refuse(call, "There are no such %s.", kind->schema->section);
}

static Outcome deletepath_run(Call *call)
{
    return manage_run(call, kind_of(call, &path_schema), "delete", NULL, call->args);
}

/* ---- Rivers. Water takes the lowest tile beside all that it has wetted, so it runs downhill, and
 * fills a hollow until that spills. ---- */

typedef struct {
    Spot spot;
    int height;
    size_t from; /* The drop that it ran from. */
} Drop;

typedef struct {
    ARRAY(Drop) drops;
    ARRAY(size_t) shore; /* A heap of the drops that have not run on, the lowest first. */
    Map wet;             /* By tile number. */
} Flood;

static bool is_lower(const Flood *flood, size_t a, size_t b)
{
    int difference = flood->drops.items[a].height - flood->drops.items[b].height;
    return difference ? difference < 0 : a < b;
}

static void wet(Flood *flood, Spot spot, size_t from)
{
    if (!spot.land || map_get_id(&flood->wet, (uint64_t)spot_num(spot)))
        return;
    map_put_id(&flood->wet, (uint64_t)spot_num(spot), flood);
    size_t drop = flood->drops.count, at = flood->shore.count;
    array_push(&flood->drops, (Drop){spot, spot_tile(spot).height, from});
    array_push(&flood->shore, drop);
    size_t *heap = flood->shore.items;
    for (; at > 0 && is_lower(flood, drop, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = drop;
}

static size_t take_lowest(Flood *flood)
{
    size_t *heap = flood->shore.items, count = --flood->shore.count;
    size_t lowest = heap[0], last = heap[count], at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_lower(flood, heap[child + 1], heap[child]);
        if (!is_lower(flood, heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return lowest;
}

static bool is_water(Spot spot)
{
    Tile tile = spot_tile(spot);
    return tile.bed <= GROUND_WATER || tile.ground <= GROUND_WATER;
}

/* From the source to the mouth, with a corner wherever it turns. */
static void add_course(Buf *out, const Flood *flood, size_t mouth)
{
    ARRAY(Spot) corners = {0};
    for (size_t at = mouth; at; at = flood->drops.items[at].from) {
        Spot spot = flood->drops.items[at].spot,
             above = flood->drops.items[flood->drops.items[at].from].spot;
        const Spot *below = corners.count ? &corners.items[corners.count - 1] : NULL;
        if (!below || (below->x != above.x && below->y != above.y))
            array_push(&corners, spot);
    }
    buf_format(out, "LINESTRING(%d %d", flood->drops.items[0].spot.x, flood->drops.items[0].spot.y);
    while (corners.count-- > 0)
        buf_format(out, ", %d %d", corners.items[corners.count].x, corners.items[corners.count].y);
    buf_add_char(out, ')');
    array_free(&corners);
}

static bool find_course(Buf *out, Spot source)
{
    Flood flood = {0};
    wet(&flood, source, 0);
    while (!out->length && flood.shore.count && flood.drops.count < MOST_FLOODED) {
        size_t drop = take_lowest(&flood);
        Spot spot = flood.drops.items[drop].spot;
        if (is_water(spot))
            add_course(out, &flood, drop);
        for (Direction side = NORTH; side <= WEST; side++)
            wet(&flood, spot_beside(spot, side), drop);
    }
    array_free(&flood.drops);
    array_free(&flood.shore);
    map_free(&flood.wet);
    return out->length > 0;
}

static Outcome genriver_run(Call *call)
{
    char id[WORD_ROOM], key[WORD_ROOM];
    const char *name = call->args;
    Kind *paths = kind_of(call, &path_schema);
    Spot source = world_spot_of(call->world, call->room);
    if (!source.land || is_water(source))
        return refuse(call, "Stand where it is to rise, on dry land in a wilderness.");
    if ((text_next_word(&name, id, sizeof id) ? key_read(call, paths, id, key)
                                              : key_make_up(call, paths, "river", key)) == REFUSED)
        return REFUSED;
    if (kind_template(paths, key))
        return refuse(call, "There is a path %s already.", key);
    Buf course = {0};
    if (!find_course(&course, source))
        return refuse(call, "From here it finds no water within %d tiles.", MOST_FLOODED);
    Edit edit = {.olc = call->context};
    edit_part(&edit, paths, key)->now.json = json_pack("{ss* ss ss}", "name", *name ? name : NULL,
                                                       "type", "river", "shape", course.data);
    char *line = mem_format("genriver %s, at %d,%d", key, source.x, source.y);
    Outcome outcome = edit_finish(&edit, call, line);
    free(line);
    buf_free(&course);
    return outcome;
}

/* ---- Painting ---- */

Outcome paint_step(Call *call, Direction direction)
{
    const Olc *olc = call->context;
    Spot spot = spot_beside(world_spot_of(call->world, call->room), direction);
    if (!spot.land || spot_is_taken(spot))
        return PASSED;
    const Template *area = land_template(spot.land)->area;
    Value brush = object_get(call->actor, olc->field.buildwalk);
    char *key = mem_format("%s:at_%d_%d", template_key(area), spot.x, spot.y);
    char *line = mem_format("buildwalk %s", key);
    Edit edit = {.olc = call->context};
    json_object_update_new(
        edit_part_made(&edit, call, call->world->rooms, key)->now.json,
        json_pack("{ss ss s[ii]}", "name", value_as_text(spot_name(spot)), "terrain",
                  value_as_text(brush.type == VALUE_TEXT ? brush : spot_terrain(spot)), "at",
                  spot.x, spot.y));
    Outcome outcome = edit_finish(&edit, call, line);
    if (outcome == DONE)
        builder_go(call, key);
    free(line);
    free(key);
    return outcome;
}

const Command land_commands[] = {
    {"reglist", NULL, "[WORDS]", BUILDING,
     "Lists this area's regions, or those anywhere whose id or name has the words.", list_run,
     false, FOR_BUILDERS},
    {"pathlist", NULL, "[WORDS]", BUILDING,
     "Lists this area's paths, or those anywhere whose id or name has the words.", list_run, true,
     FOR_BUILDERS},
    {"deletepath", NULL, "ID", BUILDING, "Deletes a road or a river.", deletepath_run, FOR_BUILDERS,
     .needs_args = true, .in_full = true},
    {"genriver", NULL, "[ID [NAME]]", BUILDING,
     "Makes a river that rises where you stand, and runs downhill until it meets water.",
     genriver_run, FOR_BUILDERS, .in_full = true},
    {0},
};

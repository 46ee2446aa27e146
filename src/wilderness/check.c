/* What the rows of the schemas cannot say. */
#include "internal.h"

#include <inttypes.h>

Template *wilderness_of_area(const Store *store, const char *area_id)
{
    char *key =
        mem_format("%.*s:%s", (int)strcspn(area_id, ":"), area_id, wilderness_schema.section);
    Template *wilderness = kind_template(store_kind(store, wilderness_schema.name), key);
    free(key);
    return wilderness;
}

bool wilderness_has_tile(const Store *store, const char *key, Buf *why)
{
    const Template *wilderness = wilderness_of_area(store, key);
    if (!wilderness)
        return buf_fail(why, "%s is a tile, but the area \"%.*s\" has no wilderness", key,
                        (int)strcspn(key, ":"), key);
    /* With no size, that fault has been reported. */
    Box box = box_of_size(template_int(wilderness, F_SIZE));
    int32_t x, y;
    return box.width == 0 || (tile_key_read(key, &x, &y) && box_holds(box, x, y)) ||
           buf_fail(why, "%s is off the map, where x and y are from %d to %d", key, box.x,
                    box.x + box.width - 1);
}

/* ---- Wildernesses ---- */

typedef struct {
    int64_t first, last;
} Nums;

static Nums nums_of(const Template *template)
{
    int64_t first = template_int(template, F_NUM), size = template_int(template, F_SIZE);
    if (template_get(template, F_NUM).type != VALUE_INT)
        return (Nums){-1, -2};
    return (Nums){first, template->schema == &room_schema ? first : first + size * size - 1};
}

/* Against the templates of a kind that come before it. */
static void check_nums(const Template *wilderness, const Kind *kind, Complaints *complaints)
{
    enum { MOST_NAMED = 10 };
    Nums own = nums_of(wilderness);
    int clashes = 0;
    array_each (other, &kind->templates) {
        if (*other == wilderness)
            break;
        Nums theirs = nums_of(*other);
        if (max_int(own.first, theirs.first) > min_int(own.last, theirs.last) ||
            ++clashes > MOST_NAMED)
            continue;
        Buf them = {0};
        if (kind == wilderness->kind)
            buf_format(&them, "those of the area %s, %" PRId64 " to %" PRId64,
                       template_key((*other)->area), theirs.first, theirs.last);
        else
            buf_format(&them, "the num of the room %s, %" PRId64, template_key(*other),
                       theirs.first);
        complain(complaints, true, "num",
                 "its tiles' numbers, %" PRId64 " to %" PRId64 ", overlap %s", own.first, own.last,
                 them.data);
        buf_free(&them);
    }
    if (clashes > MOST_NAMED)
        complain(complaints, true, "num", "they overlap %d more", clashes - MOST_NAMED);
}

static void check_rooms_apart(const Template *wilderness, const Kind *rooms, Complaints *complaints)
{
    Map first_at = {0};
    size_t prefix = strlen(template_key(wilderness->area)) + 1;
    array_each (room, &rooms->templates) {
        const char *at = template_text(*room, F_AT);
        if (strncmp(at, template_key(wilderness), prefix) != 0)
            continue;
        const Template *first = map_get(&first_at, at);
        if (first)
            complain(complaints, true, "rooms", "%s and %s are both at %s; give each its own tile",
                     template_key(first), template_key(*room), at + prefix);
        else
            map_put(&first_at, at, *room);
    }
    map_free(&first_at);
}

void wilderness_check(Store *store, Template *wilderness, Complaints *complaints)
{
    const Kind *rooms = store_kind(store, room_schema.name);
    if (nums_of(wilderness).last > INT32_MAX)
        complain(complaints, true, "num",
                 "its tiles' numbers end at %" PRId64 ", and none may pass %d",
                 nums_of(wilderness).last, INT32_MAX);
    check_nums(wilderness, wilderness->kind, complaints);
    check_nums(wilderness, rooms, complaints);
    check_rooms_apart(wilderness, rooms, complaints);
    looks_check(wilderness, complaints);
}

/* ---- Regions and paths ---- */

/* The caller frees the shape. */
static Shape checked_shape(const Template *wilderness, const char *wkt, ShapeSort sort,
                           const char *field, Complaints *complaints)
{
    Shape shape;
    Buf why = {0};
    Box map = box_of_size(wilderness ? template_int(wilderness, F_SIZE) : 0);
    if (!shape_read(&shape, wkt, sort, &why))
        complain(complaints, true, field, "%s", why.data);
    else if (shape.edges.count > 0 && map.width > 0 && !boxes_meet(shape.box, map))
        complain(complaints, false, field, "is wholly off the map, where x and y are from %d to %d",
                 map.x, map.x + map.width - 1);
    buf_free(&why);
    return shape;
}

static Shape check_feature(const Template *wilderness, const Template *feature, ShapeSort sort,
                           Complaints *complaints)
{
    if (!wilderness)
        complain(complaints, true, "shape", "a %s needs its area to have a \"wilderness\"",
                 feature->schema->name);
    check_phrases(template_text(feature, F_DESCRIPTION), "description", complaints);
    return checked_shape(wilderness, template_text(feature, F_SHAPE), sort, "shape", complaints);
}

void path_check(Store *store, Template *path, Complaints *complaints)
{
    Shape shape =
        check_feature(wilderness_of_area(store, template_key(path)), path, SHAPE_LINE, complaints);
    shape_free(&shape);
}

static void check_events(const Template *wilderness, const Template *region, Complaints *complaints)
{
    Value events = template_get(region, F_REGION_EVENTS);
    for (size_t i = 0; i < value_count(events); i++) {
        Value event = value_at(events, i);
        char *outline = mem_format("events[%zu].shape", i);
        char *words = mem_format("events[%zu].description", i);
        Shape shape = checked_shape(wilderness, value_as_text(value_member(event, "shape")),
                                    SHAPE_AREA, outline, complaints);
        check_phrases(value_as_text(value_member(event, "description")), words, complaints);
        shape_free(&shape);
        free(outline);
        free(words);
    }
}

/* The first region before this entry that lists the same room, or NULL. */
static const Template *earlier_claim(const Template *region, size_t index)
{
    Value entry = value_at(template_get(region, F_ENCOUNTERS), index);
    array_each (other, &region->kind->templates) {
        Value rooms = template_get(*other, F_ENCOUNTERS);
        for (size_t i = 0; i < value_count(rooms); i++) {
            if (*other == region && i == index)
                return NULL;
            if (value_equal(value_at(rooms, i), entry))
                return *other;
        }
    }
    return NULL;
}

static void check_encounter_room(const Template *region, const Shape *shape, size_t index,
                                 const Template *room, Complaints *complaints)
{
    char *field = mem_format("rooms[%zu]", index);
    const char *at = template_text(room, F_AT);
    const Template *claimant = earlier_claim(region, index);
    int32_t x, y;
    if (strncmp(at, template_key(region), strlen(template_key(region->area)) + 1) != 0 ||
        !tile_key_read(at, &x, &y))
        complain(complaints, true, field, "%s needs an \"at\" in this wilderness, to begin at",
                 template_key(room));
    else if (claimant)
        complain(complaints, true, field, "%s is moved by %s already", template_key(room),
                 template_key(claimant));
    else if (choice_index(ground_names, template_text(room, F_TERRAIN)) < 0 ||
             !slots_find(&room->fields, F_TERRAIN))
        complain(complaints, false, field, "%s has no terrain that tiles have, so it never moves",
                 template_key(room));
    else if (shape->edges.count > 0 && !shape_holds(shape, x, y))
        complain(complaints, false, field, "%s begins outside the region", template_key(room));
    free(field);
}

void region_check(Store *store, Template *region, Complaints *complaints)
{
    const Template *wilderness = wilderness_of_area(store, template_key(region));
    Shape shape = check_feature(wilderness, region, SHAPE_AREA, complaints);
    const RegionType *type = region_type_named(template_text(region, F_TYPE));
    if (type->check)
        type->check(region, complaints);
    check_events(wilderness, region, complaints);
    Value rooms = template_get(region, F_ENCOUNTERS);
    if (value_count(rooms) > 0 && !type->moves_rooms)
        complain(complaints, false, "rooms", "they move only if the \"type\" is encounter");
    for (size_t i = 0; i < value_count(rooms); i++) {
        const Template *room =
            kind_template(store_kind(store, room_schema.name),
                          value_as_text(value_member(value_at(rooms, i), "room")));
        if (room)
            check_encounter_room(region, &shape, i, room, complaints);
    }
    shape_free(&shape);
}

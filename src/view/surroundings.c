/* A rule world in text: the map around a hero, and who is on it. */
#include "entity.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"
#include "loam/world/move.h"

#include <ctype.h>

enum { MOST_ACROSS = 15, MOST_DOWN = 8, MOST_LISTED = 20 };

typedef struct {
    const Object *entity;
    int64_t distance;
} Sighting;

typedef ARRAY(Sighting) Sightings;

static int compare_sightings(const void *left, const void *right)
{
    const Sighting *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->entity->id > b->entity->id) - (a->entity->id < b->entity->id);
}

/* The others in any of its views, nearest first. */
static Sightings find_seen(Realm *realm, Object *hero)
{
    Objects seen = {0}, candidates = {0};
    for (size_t view = 0; view < realm->views.count; view++) {
        candidates.count = 0;
        view_find_candidates(realm, &realm->views.items[view], hero, &candidates);
        array_each (entity, &candidates)
            if (*entity != hero && realm_looks(realm, *entity) &&
                (!realm->views.items[view].asks_more ||
                 realm_view_holds(realm, view, *entity, hero)))
                array_push(&seen, *entity);
    }
    objects_sort(&seen);
    Sightings sightings = {0};
    array_each (entity, &seen) {
        int64_t distance = place_distance(realm->world, place_of(hero), place_of(*entity), 0);
        if (entity == seen.items || entity[-1] != *entity)
            array_push(&sightings, (Sighting){*entity, distance < 0 ? INT64_MAX : distance});
    }
    array_sort(&sightings, compare_sightings);
    array_free(&seen);
    array_free(&candidates);
    return sightings;
}

static char letter_of(const Realm *realm, const Object *entity)
{
    unsigned char first = (unsigned char)*realm_looks(realm, entity)->kind;
    return isalnum(first) ? (char)first : '?';
}

static void add_map(Buf *out, const Realm *realm, const Object *hero, const Sightings *sightings)
{
    const TileMap *tiles = realm->world->tiles;
    int64_t reach = realm->news_reach;
    int64_t across = reach < 0 ? MOST_ACROSS : min_int(max_int(reach, 2), MOST_ACROSS),
            down = min_int(across, MOST_DOWN);
    char letters[2 * MOST_DOWN + 1][2 * MOST_ACROSS + 1] = {{0}};
    array_each (sighting, sightings) {
        int64_t x = sighting->entity->x - hero->x, y = sighting->entity->y - hero->y;
        if (sighting->entity->on_tile && llabs(x) <= across && llabs(y) <= down)
            letters[y + down][x + across] = letter_of(realm, sighting->entity);
    }
    letters[down][across] = '@';
    for (int64_t y = hero->y - down; y <= hero->y + down; y++) {
        if (!box_holds(tiles->box, hero->x, y))
            continue;
        buf_add(out, NO_WRAP " ");
        for (int64_t x = hero->x - across; x <= hero->x + across; x++) {
            char letter = letters[y - hero->y + down][x - hero->x + across];
            if (letter)
                buf_format(out, " %s%c" SGR_RESET, letter == '@' ? SGR_BOLD : SGR_YELLOW, letter);
            else if (box_holds(tiles->box, x, y))
                buf_add(out, tiles_walkable(tiles, x, y) ? " ." : " #");
        }
        buf_add_char(out, '\n');
    }
}

static void add_title(Buf *out, const Realm *realm, const Object *hero)
{
    buf_format(out, SGR_BOLD SGR_CYAN "%s", realm->map_name);
    array_each (zone, &realm->world->tiles->zones) {
        if (box_holds(zone->box, hero->x, hero->y)) {
            buf_add(out, ", ");
            text_add_clean(out, zone->name, strlen(zone->name));
        }
    }
    buf_format(out, " (%d,%d)%s" SGR_RESET "\n", hero->x, hero->y,
               world_is_night(realm->world) ? ", at night" : "");
}

static void add_exits(Buf *out, const World *world, Place here)
{
    buf_add(out, NO_WRAP SGR_CYAN "[Exits:");
    size_t start = out->length;
    for (Direction direction = NORTH; direction < NO_DIRECTION; direction++)
        if (place_is_walkable(world, place_ahead(world, here, direction)))
            buf_format(out, " %s", directions[direction].name);
    buf_format(out, "%s]" SGR_RESET "\n", out->length > start ? "" : " none");
}

/* Those that hold something, apart from where it is and faces. */
static void add_fields(Buf *out, const Realm *realm, const Object *entity, bool own)
{
    const char *separator = own ? "\n  " : ": ";
    array_each (field, &realm_looks(realm, entity)->fields) {
        if (field->field == F_AT || field->field == F_FACING || (field->private && !own))
            continue;
        Value value = entity_new_field(entity, field);
        bool empty =
            value.type == VALUE_NULL || (value.type == VALUE_TEXT && value.text->length == 0);
        if (!empty) {
            buf_format(out, "%s%s ", separator, field->name);
            view_add_plain(out, value);
            separator = own ? separator : ", ";
        }
        value_release(value);
    }
    buf_add_char(out, '\n');
}

static void add_sighting(Buf *out, const Realm *realm, const Object *hero, const Object *entity)
{
    buf_add(out, SGR_YELLOW);
    world_add_label(out, realm->world, entity);
    buf_add(out, SGR_RESET " (");
    const char *kind = realm_looks(realm, entity)->kind;
    text_add_clean(out, kind, strlen(kind));
    int x = entity->x - hero->x, y = entity->y - hero->y;
    if (entity->on_tile && hero->on_tile && y)
        buf_format(out, ", %d %s", abs(y), y < 0 ? "north" : "south");
    if (entity->on_tile && hero->on_tile && x)
        buf_format(out, ", %d %s", abs(x), x < 0 ? "west" : "east");
    buf_add(out, entity->on_tile && hero->on_tile && !x && !y ? ", here)" : ")");
    add_fields(out, realm, entity, false);
}

void view_add_surroundings(Buf *out, Realm *realm, Object *hero, bool with_map)
{
    Sightings sightings = find_seen(realm, hero);
    if (hero->on_tile) {
        add_title(out, realm, hero);
        if (with_map)
            add_map(out, realm, hero, &sightings);
        add_exits(out, realm->world, place_of(hero));
    } else {
        buf_add(out, "You are nowhere yet.\n");
    }
    for (size_t i = 0; i < sightings.count && i < MOST_LISTED; i++)
        add_sighting(out, realm, hero, sightings.items[i].entity);
    if (sightings.count > MOST_LISTED)
        buf_format(out, "...and %zu more, further off.\n", sightings.count - MOST_LISTED);
    array_free(&sightings);
}

void view_add_own_fields(Buf *out, const Realm *realm, const Object *hero)
{
    buf_add(out, "You are ");
    world_add_label(out, realm->world, hero);
    buf_add_char(out, ':');
    add_fields(out, realm, hero, true);
}

/* Rooms and the tiles of wildernesses, as one thing. */
#include "site.h"

#include "loam/base/text.h"

static const Ways no_ways = {.effort = 1};

static Site site_of_room(const World *world, Template *room)
{
    bool stands = room && slots_find(&room->fields, F_AT);
    return (Site){room, stands ? wilds_spot_of(world->wilds, room) : (Spot){0}};
}

Site site_of(const World *world, const Object *room)
{
    if (!is_wild_tile(room))
        return site_of_room(world, room->template);
    /* A tile outlasts its wilderness, for the sake of what is on it. */
    Land *land = wilds_land(world->wilds, room->template);
    return land && box_holds(land_box(land), room->x, room->y)
               ? (Site){.spot = {land, room->x, room->y}}
               : (Site){0};
}

Site site_at(Spot spot)
{
    return (Site){spot.land ? spot_room(spot) : NULL, spot};
}

const Ways *site_ways(const World *world, Site site)
{
    const Ways *own = site.room ? room_ways(world->store, site.room) : NULL;
    return site.spot.land ? tile_ways(world, site.spot, own) : own ? own : &no_ways;
}

Site site_beyond(const World *world, Site site, const Exit *exit)
{
    if (exit->built)
        return site_of_room(world, exit->built);
    if (exit->record.type == VALUE_NULL)
        return site_at(spot_beside(site.spot, exit->direction));
    return site_at(
        wilds_spot_named(world->wilds, value_as_text(value_member(exit->record, "to")), NULL));
}

Object *site_peek(const World *world, Site site)
{
    return site.room ? room_object(site.room) : site.spot.land ? tile_peek(world, site.spot) : NULL;
}

Object *site_object(const World *world, Site site)
{
    Object *room = site_peek(world, site);
    return room || site.room || !site.spot.land ? room : tile_make(world, site.spot);
}

Spot world_spot_of(const World *world, const Object *room)
{
    return site_of(world, room).spot;
}

Object *world_room_at(const World *world, Spot spot)
{
    return site_object(world, site_at(spot));
}

const Ways *world_ways(const World *world, const Object *room)
{
    return site_ways(world, site_of(world, room));
}

static const Exit *find_exit(const Ways *ways, Direction direction)
{
    for (size_t i = 0; i < ways->count; i++)
        if (ways->exits[i].direction == direction)
            return &ways->exits[i];
    return NULL;
}

const Exit *world_exit(const World *world, const Object *room, Direction direction)
{
    return find_exit(world_ways(world, room), direction);
}

const Exit *world_exit_back(const World *world, const Object *room, const Exit *exit)
{
    if (exit->built && exit->record.type != VALUE_NULL)
        return exit_back(world->store, room->template, exit);
    if (exit->direction == NO_DIRECTION)
        return NULL;
    Site here = site_of(world, room), there = site_beyond(world, here, exit);
    const Exit *back = find_exit(site_ways(world, there), directions[exit->direction].opposite);
    return back && site_equal(site_beyond(world, there, back), here) ? back : NULL;
}

Object *world_peek(const World *world, const Object *room, const Exit *exit)
{
    return exit->built ? room_object(exit->built)
                       : site_peek(world, site_beyond(world, site_of(world, room), exit));
}

Object *world_beyond(const World *world, const Object *room, const Exit *exit)
{
    return exit->built ? room_object(exit->built)
                       : site_object(world, site_beyond(world, site_of(world, room), exit));
}

int64_t world_num_beyond(const World *world, const Object *room, const Exit *exit)
{
    if (exit->built)
        return template_int(exit->built, F_NUM);
    Site there = site_beyond(world, site_of(world, room), exit);
    return there.room ? template_int(there.room, F_NUM) : spot_num(there.spot);
}

void world_add_key_beyond(Buf *out, const World *world, const Object *room, const Exit *exit)
{
    Site there =
        exit->built ? (Site){.room = exit->built} : site_beyond(world, site_of(world, room), exit);
    if (there.room)
        buf_add(out, template_key(there.room));
    else
        spot_add_key(out, there.spot);
}

Object *world_room_named(const World *world, const char *name, const Template *near)
{
    const Template *room = world_find_room(world, name, near);
    int64_t num;
    if (room)
        return room_object(room);
    return world_room_at(world, text_to_int(name, &num)
                                    ? wilds_spot_numbered(world->wilds, num)
                                    : wilds_spot_named(world->wilds, name, near));
}

Object *world_start_room(const World *world)
{
    return world->start->schema == &room_schema
               ? room_object(world->start)
               : world_room_named(world, value_as_text(world->start_key), NULL);
}

Value world_new_room_key(const Object *room)
{
    const Slot *key = is_wild_tile(room) ? slots_find(&room->fields, F_TILE_KEY) : NULL;
    return value_retain(key ? key->value : room->template->key);
}

Value world_new_first_place(World *world)
{
    Store *store = world->store;
    if (!world->settings->world.scatter)
        return value_retain(world->start_key);
    if (world->start->schema == &room_schema) {
        int64_t last = (int64_t)world->rooms->templates.count - 1;
        const Template *room = world->rooms->templates.items[store_random(store, 0, last)];
        return value_retain(room->missing ? world->start_key : room->key);
    }
    Spot spot = {.land = wilds_land(world->wilds, world->start)};
    Box box = land_box(spot.land);
    spot.x = box.x + (int32_t)store_random(store, 0, box.width - 1);
    spot.y = box.y + (int32_t)store_random(store, 0, box.height - 1);
    return spot_new_key(spot);
}

void world_add_description(Buf *out, const World *world, const Object *room)
{
    const char *own = object_text(room, F_DESCRIPTION);
    Spot spot = *own ? (Spot){0} : world_spot_of(world, room);
    buf_add(out, own);
    if (spot.land) {
        Vista vista;
        vista_take(&vista, spot, world_moment(world));
        vista_describe(out, &vista);
    }
}

/* Rooms and the tiles of wildernesses, as one thing. */
#include "internal.h"

const Ways *world_ways(const World *world, const Object *room)
{
    return room_ways(world->store, room->template);
}

const Exit *world_exit(const World *world, const Object *room, Direction direction)
{
    const Ways *ways = world_ways(world, room);
    for (size_t i = 0; i < ways->count; i++)
        if (ways->exits[i].direction == direction)
            return &ways->exits[i];
    return NULL;
}

const Exit *world_exit_back(const World *world, const Object *room, const Exit *exit)
{
    return exit_back(world->store, room->template, exit);
}

Object *world_peek(const World *world, const Object *room, const Exit *exit)
{
    (void)world, (void)room;
    return room_object(exit->built);
}

Object *world_beyond(const World *world, const Object *room, const Exit *exit)
{
    return world_peek(world, room, exit);
}

Object *world_room_named(const World *world, const char *name, const Template *near)
{
    const Template *room = world_find_room(world, name, near);
    return room ? room_object(room) : NULL;
}

Object *world_start_room(const World *world)
{
    return room_object(world->start);
}

Value world_new_room_key(const Object *room)
{
    return value_retain(room->template->key);
}

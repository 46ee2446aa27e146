/* Areas reset on their timers. */
#include "internal.h"

#define RETRY_WHEN_OCCUPIED MINUTE

static bool is_occupied(const Template *area)
{
    array_each (member, &area->members)
        if ((*member)->schema == &room_schema && room_object(*member)->first &&
            is_player(room_object(*member)->first))
            return true;
    contents_each (tile, area->first_instance)
        if (tile->first && is_player(tile->first))
            return true;
    return false;
}

void world_reset_area(World *world, Template *area, bool at_once)
{
    array_each (member, &area->members) {
        if ((*member)->schema == &room_schema)
            room_reset_doors(world->store, room_object(*member));
        else if ((*member)->schema == &spawn_schema)
            spawn_reset(world, *member, at_once);
    }
    world_tell_hooks(world, (Event){EVENT_RESET, .detail = area->key});
}

void reset_on_timer(void *context, Object *area)
{
    World *world = context;
    Millis delay = object_int(area, F_RESET);
    if (strcmp(object_text(area, F_RESET_WHEN), "empty") == 0 && is_occupied(area->template))
        delay = min_int(delay, RETRY_WHEN_OCCUPIED);
    else
        world_reset_area(world, area->template, false);
    store_start_timer(world->store, area, F_RESET_AT, delay);
}

/* Where a saved world meets its areas, which may have changed since. */
#include "internal.h"

#include "loam/base/log.h"
#include "loam/wilderness/land.h"
#include "loam/world/act.h"

/* Whether there is such a room or tile. */
static bool start_at(World *world, const char *name, const Template *near)
{
    Spot spot = wilds_spot_named(world->wilds, name, near);
    world->start = spot.land ? land_template(spot.land) : world_template(world->rooms, name, near);
    value_release(world->start_key);
    world->start_key = spot.land      ? spot_new_key(spot)
                       : world->start ? value_retain(world->start->key)
                                      : NULL_VALUE;
    return world->start != NULL;
}

bool world_choose_start(World *world, Buf *error)
{
    const char *wanted = world->settings->world.start;
    if (*wanted)
        return start_at(world, wanted, NULL) ||
               buf_fail(error, "world.start: there is no room \"%s\". Write it as area:id.",
                        wanted);
    const Template *first = NULL;
    array_each (area, &world->areas->templates)
        if (*template_text(*area, F_START) &&
            (!first || strcmp(template_key(*area), template_key(first)) < 0))
            first = *area;
    if (first)
        return start_at(world, template_text(first, F_START), NULL);
    array_each (room, &world->rooms->templates)
        if (!(*room)->missing)
            return start_at(world, template_key(*room), NULL);
    array_each (area, &world->areas->templates)
        if (start_at(world, "0,0", *area))
            return true;
    return buf_fail(error, "the world has no rooms.");
}

bool world_is_foreign(const World *world)
{
    bool saved_any = false;
    array_each (area, &world->areas->templates) {
        if ((*area)->first_instance && !(*area)->missing)
            return false;
        saved_any |= (*area)->first_instance != NULL;
    }
    return saved_any;
}

static void destroy_instances(World *world, Template *template)
{
    while (template->first_instance)
        world_discard(world, template->first_instance);
}

void world_clear(World *world)
{
    Kind *kind;
    world->map = NULL;
    for (size_t i = 0; (kind = store_kind_at(world->store, i)); i++)
        array_each (template, &kind->templates)
            if (!kind->schema->lasting)
                destroy_instances(world, *template);
}

static void withdraw_stale(World *world, const Object *space, int64_t *withdrawn)
{
    for (Object *thing = space ? space->first : NULL, *next; thing; thing = next) {
        next = thing->next;
        if (!is_player(thing) && spawn_is_stale(world, thing)) {
            *withdrawn += object_count(thing);
            spawn_withdraw(world, thing);
        }
    }
}

static void boot_map(World *world, int64_t *withdrawn)
{
    Template *map = world_builtin(world->store, &map_schema);
    world->map = map->first_instance ? map->first_instance : store_create(world->store, map, NULL);
    withdraw_stale(world, world->map, withdrawn);
}

static void boot_room(World *world, Template *template, int64_t *withdrawn)
{
    Store *store = world->store;
    if (!template->first_instance && !template->missing)
        store_create(store, template, NULL);
    /* A room that an admin has added a second row for becomes one again. */
    Object *room = room_object(template);
    while (room && room->next_instance) {
        Object *other = room->next_instance;
        while (other->first && store_move(store, other->first, room))
            continue;
        if (object_within(room, other))
            store_move(store, room, NULL);
        store_destroy(store, other);
    }
    withdraw_stale(world, room, withdrawn);
    if (room && template->missing && !room->first)
        store_destroy(store, room);
}

static void boot_tiles(World *world, const Object *area, int64_t *withdrawn)
{
    for (Object *tile = area ? area->first : NULL, *next; tile; tile = next) {
        withdraw_stale(world, tile, withdrawn);
        next = tile->next;
        store_sweep(world->store, tile);
    }
}

static bool has_places(const Template *area)
{
    /* Its object holds its tiles, and what is on them is kept even if the area is gone. */
    if (area->first_instance && area->first_instance->first)
        return true;
    array_each (member, &area->members)
        if ((*member)->schema == &room_schema || (*member)->schema == &wilderness_schema ||
            (*member)->schema == &spawn_schema)
            return true;
    return false;
}

static void boot_area(World *world, Template *template)
{
    if (!has_places(template) && template != world_sole_area(world)) {
        destroy_instances(world, template);
        return;
    }
    Store *store = world->store;
    Object *area = template->first_instance;
    if (!area)
        area = store_create(store, template, NULL);
    Millis period = world->tiles ? 0 : object_int(area, F_RESET);
    int64_t due = object_int(area, F_RESET_AT);
    /* Each area gets a phase of its own, so that they do not all reset in one tick. */
    if (period == 0)
        store_set(store, area, F_RESET_AT, NULL_VALUE);
    else if (!due || due - store_tick(store) > store_ticks_in(store, period))
        store_start_timer(store, area, F_RESET_AT, store_random(store, period * 3 / 4, period));
}

void world_boot(World *world)
{
    int64_t withdrawn = 0;
    if (world->tiles)
        boot_map(world, &withdrawn);
    array_each (room, &world->rooms->templates)
        boot_room(world, *room, &withdrawn);
    wilds_boot(world);
    array_each (area, &world->areas->templates)
        boot_tiles(world, (*area)->first_instance, &withdrawn);
    if (withdrawn)
        log_info("removed %lld mobs and items whose spawns have changed or gone",
                 (long long)withdrawn);
    array_each (spawn, &world->spawns->templates) {
        if ((*spawn)->missing)
            destroy_instances(world, *spawn);
        else
            spawn_reconcile(world, *spawn);
    }
    array_each (area, &world->areas->templates)
        boot_area(world, *area);
}

static void evacuate(World *world, Object *place)
{
    Object *safety = world_start_room(world);
    for (Object *thing; (thing = place->first);) {
        if (is_player(thing)) {
            act(world, "The place where you were is no more.", .actor = thing,
                .audience = TO_ACTOR);
            world_put(world, thing, safety);
            world_happened(world, (Event){EVENT_MOVED, .actor = thing});
        } else if (*object_text(thing, F_TAG)) {
            spawn_release(world, thing);
            spawn_withdraw(world, thing);
        } else if (thing->template->kind == store_kind(world->store, "item")) {
            world_transfer(world, thing, object_count(thing), safety);
        } else {
            world_put(world, thing, safety);
        }
    }
}

static void revise_spawn(World *world, Template *spawn)
{
    Objects members = {0};
    for (Object *member = store_tagged(world->store, template_key(spawn)); member;
         member = member->next_tagged)
        array_push(&members, member);
    objects_sort(&members);
    array_each (member, &members)
        if ((*member)->life == OBJECT_LIVE && spawn_is_stale(world, *member))
            spawn_withdraw(world, *member);
    array_free(&members);
    if (spawn->missing)
        destroy_instances(world, spawn);
    else
        spawn_reconcile(world, spawn);
}

/* It is in a room or on a tile, and so is nobody's. */
static void remove_if_loose(World *world, Template *gone)
{
    Objects loose = {0};
    for (Object *thing = gone->first_instance; thing; thing = thing->next_instance)
        if (thing->holder && is_room(thing->holder))
            array_push(&loose, thing);
    objects_sort(&loose);
    array_each (thing, &loose)
        spawn_withdraw(world, *thing);
    array_free(&loose);
}

static void clear_away(World *world, Template *gone)
{
    if (gone->schema != &room_schema && gone->schema != &wilderness_schema) {
        remove_if_loose(world, gone);
        return;
    }
    while (gone->first_instance) {
        Object *place = gone->first_instance;
        evacuate(world, place);
        store_destroy(world->store, place);
    }
}

void world_revise(World *world, const Templates *changed)
{
    array_each (template, changed) {
        if ((*template)->schema == &room_schema && !(*template)->missing && !room_object(*template))
            store_create(world->store, *template, NULL);
        Template *area = (*template)->kind == world->areas ? *template : (*template)->area;
        if (area)
            boot_area(world, area);
    }
    array_each (template, changed)
        if ((*template)->kind == world->spawns)
            revise_spawn(world, *template);
    array_each (template, changed)
        if ((*template)->missing)
            clear_away(world, *template);
}

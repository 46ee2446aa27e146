/* The objects that stand for tiles. Their area's object holds them, so the store's index of cells
 * finds them, and the store removes one that has nothing on it. */
#include "site.h"

static const FieldId property_flags[] = {F_SOUNDPROOF, F_STORAGE, F_PEACEFUL, F_ARENA, F_NO_MAGIC,
                                         F_NO_MOBS,    F_WARDED,  F_DEADLY,   F_DARK};

static Object *holder_of(const Land *land)
{
    return land_template(land)->area->first_instance;
}

Object *tile_peek(const World *world, Spot spot)
{
    const Object *holder = holder_of(spot.land);
    return holder ? store_on_tile(world->store, holder, spot.x, spot.y, false) : NULL;
}

static void set_taken(Store *store, Object *tile, FieldId field, Value value)
{
    store_set(store, tile, field, value);
    value_release(value);
}

static void derive_fields(Store *store, Object *tile, Spot spot)
{
    store_set_int(store, tile, F_NUM, spot_num(spot));
    store_set(store, tile, F_NAME, spot_name(spot));
    store_set(store, tile, F_TERRAIN, spot_terrain(spot));
    set_taken(store, tile, F_TILE_KEY, spot_new_key(spot));
    Value properties = spot_new_properties(spot);
    if (value_equal(properties, object_get(tile, F_PROPERTIES))) {
        value_release(properties);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(property_flags); i++) {
        Value flag = value_member(properties, store_field_name(store, property_flags[i]));
        store_set(store, tile, property_flags[i], value_as_bool(flag) ? flag : NULL_VALUE);
    }
    set_taken(store, tile, F_PROPERTIES, properties);
}

Object *tile_make(const World *world, Spot spot)
{
    Store *store = world->store;
    Template *wilderness = land_template(spot.land);
    if (!holder_of(spot.land))
        store_create(store, wilderness->area, NULL);
    Object *tile = store_create(store, wilderness, holder_of(spot.land));
    set_taken(store, tile, F_AT, store_new_tile(store, spot.x, spot.y));
    derive_fields(store, tile, spot);
    return tile;
}

static void refresh(World *world, Object *tile)
{
    Site site = site_at(site_of(world, tile).spot);
    Object *rightful = site_peek(world, site);
    if (rightful == tile) {
        derive_fields(world->store, tile, site.spot);
        store_sweep(world->store, tile);
    } else if (rightful) {
        /* A room has been built here, or an admin has added a second row. */
        while (tile->first)
            world_put(world, tile->first, rightful);
        store_destroy(world->store, tile);
    }
}

static void refresh_within(World *world, Land *land, Box box)
{
    Objects tiles = {0};
    for (Object *tile = land_template(land)->first_instance; tile; tile = tile->next_instance)
        if (tile->on_tile && box_holds(box, tile->x, tile->y))
            array_push(&tiles, tile);
    objects_sort(&tiles);
    array_each (tile, &tiles)
        refresh(world, *tile);
    array_free(&tiles);
}

void world_find_rooms_near(const World *world, Spot spot, int32_t reach, Objects *found)
{
    if (holder_of(spot.land))
        store_find_near(world->store, holder_of(spot.land), spot.x, spot.y, reach, NEAR_OTHERS,
                        found);
    Builts rooms = {0};
    spot_find_built(spot, reach, &rooms);
    array_each (built, &rooms)
        if (room_object((*built)->room))
            array_push(found, room_object((*built)->room));
    array_free(&rooms);
}

/* After any change to a template or a region, so that no editor or rule can forget it. */
void wilds_settle(void *context)
{
    World *world = context;
    if (world->settled_edition != store_edition(world->store))
        regions_reconcile(world);
    else if (world->settled_revision == world->regions->revision)
        return;
    world->settled_edition = store_edition(world->store);
    world->settled_revision = world->regions->revision;
    array_each (wilderness, &store_kind(world->store, wilderness_schema.name)->templates) {
        Land *land = wilds_land(world->wilds, *wilderness);
        Box changed = land ? land_take_changes(land) : (Box){0};
        if (changed.width > 0)
            refresh_within(world, land, changed);
    }
}

void wilds_boot(World *world)
{
    regions_reconcile(world);
    array_each (wilderness, &store_kind(world->store, wilderness_schema.name)->templates) {
        Land *land = wilds_land(world->wilds, *wilderness);
        if (land)
            refresh_within(world, land, land_box(land));
    }
    store_before_commit(world->store, wilds_settle, world);
}

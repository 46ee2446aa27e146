/* The lands of a store, and how they follow it. */
#include "internal.h"

#include "loam/base/text.h"

Wilds *wilds_new(Store *store)
{
    Wilds *wilds = mem_new(sizeof *wilds);
    wilds->store = store;
    wilds->rooms = store_kind(store, room_schema.name);
    wilds->wildernesses = store_define_kind(store, &wilderness_schema);
    wilds->regions = store_define_kind(store, &region_schema);
    wilds->paths = store_define_kind(store, &path_schema);
    wilds->most_chunks = USUAL_MOST_CHUNKS;
    rays_cast(wilds);
    return wilds;
}

void wilds_free(Wilds *wilds)
{
    chunks_free(wilds);
    features_free(wilds);
    array_each (land, &wilds->lands) {
        looks_free((*land)->looks);
        array_free(&(*land)->features);
        map_free(&(*land)->built);
        free(*land);
    }
    array_free(&wilds->lands);
    array_free(&wilds->built);
    map_free(&wilds->land_of_area);
    map_free(&wilds->built_of_room);
    buf_free(&wilds->key);
    free(wilds);
}

Box box_of_size(int64_t size)
{
    return (Box){(int32_t) - (size / 2), (int32_t) - (size / 2), (int32_t)size, (int32_t)size};
}

static Box box_over(Box a, Box b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    int32_t x = (int32_t)min_int(a.x, b.x), y = (int32_t)min_int(a.y, b.y);
    return (Box){x, y, (int32_t)max_int(a.x + a.width, b.x + b.width) - x,
                 (int32_t)max_int(a.y + a.height, b.y + b.height) - y};
}

void land_touch(Land *land, Box box)
{
    land->changed = box_over(land->changed, box);
}

#define READ_PARAMETER(name, ...)                                                                  \
    climate.name = (int32_t)template_int(template, store_field(store, #name));

static Climate read_climate(Store *store, const Template *template)
{
    Climate climate = {.seed = (uint32_t)template_int(template, F_SEED),
                       .size = (int32_t)template_int(template, F_SIZE)};
    PARAMETERS(READ_PARAMETER)
    if (climate.land_scale == 0)
        climate.land_scale = clamp_int(climate.size / 4, 96, 1024);
    return climate;
}

static void reread_land(Land *land)
{
    const Template *template = land->template;
    Climate climate = read_climate(land->wilds->store, template);
    int64_t num = template_int(template, F_NUM);
    if (land->looks && land->area == template->area && land->num == num &&
        memcmp(&climate, &land->climate, sizeof climate) == 0 &&
        value_equal(land->looks->terrains, template_get(template, F_TERRAIN_LOOKS)) &&
        value_equal(land->looks->paths, template_get(template, F_PATH_LOOKS)))
        return;
    chunks_drop(land, land->box);
    land_touch(land, land->box);
    looks_free(land->looks);
    land->looks = looks_new(template);
    land->area = template->area;
    land->climate = climate;
    land->num = num;
    land->box = box_of_size(climate.size);
    land_touch(land, land->box);
}

static void reread_lands(Wilds *wilds)
{
    map_free(&wilds->land_of_area);
    while (wilds->lands.count < wilds->wildernesses->templates.count) {
        Land *land = mem_new(sizeof *land);
        *land = (Land){wilds, wilds->wildernesses->templates.items[wilds->lands.count],
                       .index = (uint32_t)wilds->lands.count};
        array_push(&wilds->lands, land);
    }
    array_each (land, &wilds->lands) {
        reread_land(*land);
        if ((*land)->area)
            map_put(&wilds->land_of_area, template_key((*land)->area), *land);
    }
}

void wilds_reread(Wilds *wilds)
{
    const Kind *regions = wilds->regions;
    bool edited = wilds->edition != store_edition(wilds->store);
    /* So that a region's timer costs the same among a thousand others as alone. */
    const Object *only = !edited && regions->revised_from <= wilds->revision
                             ? store_object(wilds->store, regions->last_revised)
                             : NULL;
    wilds->edition = store_edition(wilds->store);
    wilds->revision = regions->revision;
    if (edited)
        reread_lands(wilds);
    if (wilds->lands.count == 0)
        return;
    bool alone = only && feature_reread(wilds, only);
    if (!alone)
        features_reread(wilds);
    if (!alone || value_count(template_get(only->template, F_ENCOUNTERS)) > 0)
        built_reread(wilds, edited);
}

Land *land_near(const Wilds *wilds, const Template *near)
{
    if (!near)
        return NULL;
    const Template *area = near->area ? near->area : near;
    /* There are few, and this is asked several times for each step. */
    array_each (land, &wilds->lands)
        if ((*land)->area == area)
            return *land;
    return NULL;
}

Land *wilds_land(Wilds *wilds, const Template *near)
{
    wilds_follow(wilds);
    return land_near(wilds, near);
}

Spot spot_of_key(const Wilds *wilds, const char *key, const Template *near)
{
    Spot spot = {0};
    if (!tile_key_read(key, &spot.x, &spot.y))
        return (Spot){0};
    if (strchr(key, ':')) {
        Buf area = {0};
        text_add_lower(&area, key);
        *strchr(area.data, ':') = '\0';
        spot.land = map_get(&wilds->land_of_area, area.data);
        buf_free(&area);
    } else {
        spot.land = land_near(wilds, near);
    }
    return spot.land && box_holds(spot.land->box, spot.x, spot.y) ? spot : (Spot){0};
}

Spot wilds_spot_named(Wilds *wilds, const char *name, const Template *near)
{
    wilds_follow(wilds);
    return spot_of_key(wilds, name, near);
}

Spot wilds_spot_numbered(Wilds *wilds, int64_t num)
{
    wilds_follow(wilds);
    array_each (land, &wilds->lands) {
        Box box = (*land)->box;
        if (!(*land)->area || num < (*land)->num)
            continue;
        int64_t index = num - (*land)->num;
        if (index < (int64_t)box.width * box.height)
            return (Spot){*land, box.x + (int32_t)(index % box.width),
                          box.y + (int32_t)(index / box.width)};
    }
    return (Spot){0};
}

Template *land_template(const Land *land)
{
    return land->template;
}

Box land_box(Land *land)
{
    wilds_follow(land->wilds);
    return land->box;
}

int land_sea_level(Land *land)
{
    wilds_follow(land->wilds);
    return land->climate.sea_level;
}

Box land_take_changes(Land *land)
{
    wilds_follow(land->wilds);
    Box changed = land->changed;
    land->changed = (Box){0};
    return changed;
}

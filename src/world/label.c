/* The names by which things are found. */
#include "site.h"

#include "loam/base/text.h"

#define PLAYER_TAG "player/"

FieldId world_variable(Store *store, const char *name)
{
    if (strcmp(name, "gold") == 0)
        return F_GOLD;
    char *prefixed = mem_format("var_%s", name);
    FieldId field = store_field(store, prefixed);
    free(prefixed);
    return field;
}

const char *template_id(const Template *template)
{
    const char *colon = strchr(template_key(template), ':');
    return colon ? colon + 1 : template_key(template);
}

Template *world_template(const Kind *kind, const char *name, const Template *near)
{
    Buf key = {0};
    if (!strchr(name, ':') && near && (near->area || near->schema == &area_schema)) {
        buf_add(&key, template_key(near->area ? near->area : near));
        buf_add_char(&key, ':');
    }
    size_t area_length = key.length;
    buf_add(&key, name);
    /* A rule world's names may have capitals. An area's never do, however they are typed. */
    Template *template = kind_template(kind, buf_text(&key));
    if (!template) {
        buf_set_length(&key, area_length);
        text_add_lower(&key, name);
        template = kind_template(kind, buf_text(&key));
    }
    buf_free(&key);
    return template;
}

Template *world_find_room(const World *world, const char *name, const Template *near)
{
    Template *named = world_template(world->rooms, name, near);
    int64_t num;
    if (!named && text_to_int(name, &num))
        array_each (room, &world->rooms->templates)
            if (!(*room)->missing && template_int(*room, F_NUM) == num)
                return *room;
    return named;
}

const Template *world_sole_area(const World *world)
{
    array_each (area, &world->areas->templates)
        if (world->tiles && !(*area)->missing)
            return *area;
    return NULL;
}

static const char *player_tag(Buf *tag, const char *name)
{
    buf_add(tag, PLAYER_TAG);
    text_add_lower(tag, name);
    return tag->data;
}

void world_tag_player(World *world, Object *player)
{
    Buf tag = {0};
    store_set_text(world->store, player, F_TAG, player_tag(&tag, object_text(player, F_NAME)));
    buf_free(&tag);
}

Object *world_player_named(const World *world, const char *name)
{
    Buf tag = {0};
    Object *player = store_tagged(world->store, player_tag(&tag, name));
    buf_free(&tag);
    return player && is_player(player) ? player : NULL;
}

void world_add_label(Buf *out, const World *world, const Object *object)
{
    if (is_player(object)) {
        buf_add(out, world->player_label);
        buf_add_char(out, ':');
        text_add_lower(out, object_text(object, F_NAME));
    } else if (is_room(object)) {
        Value key = world_new_room_key(object);
        buf_add(out, value_as_text(key));
        value_release(key);
    } else {
        buf_add(out, template_id(object->template));
        if (!object_bool(object, F_SINGLE)) {
            buf_add_char(out, '-');
            buf_add_int(out, (int64_t)object->id);
        }
    }
}

Value world_new_label(World *world, const Object *object)
{
    buf_clear(&world->label);
    world_add_label(&world->label, world, object);
    return value_new_bytes(world->label.data, world->label.length);
}

static Object *numbered(const World *world, const char *label)
{
    const char *dash = strrchr(label, '-');
    int64_t id;
    if (!dash || dash[1] < '1' || dash[1] > '9' || !text_to_int(dash + 1, &id))
        return NULL;
    Object *object = store_object(world->store, (ObjectId)id);
    /* The ledger, vacancies and accounts are objects too, but are nowhere. */
    if (!object || !object->holder || is_player(object) || object_bool(object, F_SINGLE))
        return NULL;
    const char *name = template_id(object->template);
    size_t length = (size_t)(dash - label);
    return strlen(name) == length && memcmp(name, label, length) == 0 ? object : NULL;
}

Object *world_labelled(const World *world, const char *label)
{
    const char *colon = strchr(label, ':');
    if (colon) {
        size_t length = strlen(world->player_label);
        bool of_player = label + length == colon && memcmp(label, world->player_label, length) == 0;
        Object *player = of_player ? world_player_named(world, colon + 1) : NULL;
        const Template *room = player ? NULL : kind_template(world->rooms, label);
        if (room || player)
            return room ? room_object(room) : player;
        return site_peek(world, site_at(wilds_spot_named(world->wilds, label, NULL)));
    }
    Object *object = numbered(world, label);
    const Template *area = object || !*label ? NULL : world_sole_area(world);
    const Template *single =
        area ? world_template(store_kind(world->store, "mob"), label, area) : NULL;
    if (single && value_as_bool(template_get(single, F_SINGLE)))
        return single->first_instance;
    return object;
}

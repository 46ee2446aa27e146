/* Entities as clients see them. */
#include "entity.h"

#include "loam/base/text.h"
#include "loam/world/ledger.h"

Value entity_new_field(const Object *entity, const ShownField *field)
{
    return field->field ? value_retain(rules_get(entity, field->field)) : ledger_new_bag(entity);
}

void entity_open(Buf *out, const Realm *realm, const Object *entity)
{
    Buf *label = &realm->world->label;
    buf_clear(label);
    world_add_label(label, realm->world, entity);
    buf_add(out, "{\"id\":");
    json_add_text(out, label->data, label->length);
}

void entity_add_field(Buf *out, const Object *entity, const ShownField *field)
{
    Value value = entity_new_field(entity, field);
    json_add_key(out, field->name);
    value_add_json(out, value);
    value_release(value);
}

void view_add_entity(Buf *out, const Realm *realm, const Object *entity, bool private)
{
    const Looks *looks = realm_looks(realm, entity);
    entity_open(out, realm, entity);
    json_add_text_member(out, "kind", looks->kind);
    array_each (field, &looks->fields)
        if (private || !field->private)
            entity_add_field(out, entity, field);
    buf_add_char(out, '}');
}

void view_find_candidates(const Realm *realm, const ViewRule *view, const Object *hero,
                          Objects *found)
{
    const Object *map = realm->world->map;
    if (view->reach < 0)
        contents_each (entity, map)
            array_push(found, entity);
    else if (hero->on_tile)
        store_find_near(realm->store, map, hero->x, hero->y, view->reach, NEAR_ALL, found);
}

void view_add_plain(Buf *out, Value value)
{
    int32_t x, y;
    if (value.type == VALUE_TEXT) {
        text_add_clean(out, value.text->bytes, value.text->length);
    } else if (value_count(value) == 2 && value_as_tile(value, &x, &y)) {
        buf_format(out, "%d,%d", x, y);
    } else if (value.type == VALUE_NULL || (value.type > VALUE_TEXT && value_count(value) == 0)) {
        buf_add(out, "none");
    } else if (value.type < VALUE_TEXT) {
        value_add_json(out, value);
    } else {
        for (size_t i = 0; i < value_count(value); i++) {
            Value part = value_at(value, i);
            bool nested = value_count(part) > 0;
            buf_add(out, i ? ", " : "");
            if (value.type == VALUE_RECORD) {
                text_add_clean(out, value_key_at(value, i), strlen(value_key_at(value, i)));
                buf_add_char(out, ' ');
            }
            buf_add(out, nested ? "(" : "");
            view_add_plain(out, part);
            buf_add(out, nested ? ")" : "");
        }
    }
}

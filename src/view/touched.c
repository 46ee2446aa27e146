#include "touched.h"

Touch *touches_find(const Touches *touches, ObjectId id)
{
    size_t found = (uintptr_t)map_get_id(&touches->by_id, id);
    return found ? &touches->list.items[found - 1] : NULL;
}

static Touch *touch_of(Touches *touches, const Object *entity)
{
    Touch *touch = touches_find(touches, entity->id);
    if (touch)
        return touch;
    array_push(&touches->list, (Touch){.id = entity->id});
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds an index, never followed
    map_put_id(&touches->by_id, entity->id, (void *)(uintptr_t)touches->list.count);
    return &touches->list.items[touches->list.count - 1];
}

static const Before *find_before(const Touches *touches, const Touch *touch, FieldId field)
{
    for (uint32_t at = touch->befores; at; at = touches->befores.items[at - 1].next)
        if (touches->befores.items[at - 1].field == field)
            return &touches->befores.items[at - 1];
    return NULL;
}

static void note_entity(Touches *touches, const Change *change)
{
    Touch *touch = touch_of(touches, change->object);
    touch->wholly |= (change->what & CHANGE_LOADED) != 0;
    for (const FieldChange *field = change->fields; field; field = field->next) {
        if (find_before(touches, touch, field->field))
            continue;
        array_push(&touches->befores,
                   (Before){field->field, value_retain(field->before), touch->befores});
        touch->befores = (uint32_t)touches->befores.count;
    }
}

void touches_note(void *context, const ChangeSet *changes)
{
    Touches *touches = context;
    array_each (change, &changes->changes) {
        const Object *object = change->object;
        if (is_player(object) || object->template->kind == touches->realm->entities) {
            note_entity(touches, change);
            continue;
        }
        const Object *holders[] = {change->old_holder, object->holder};
        for (size_t i = 0; i < COUNT_OF(holders); i++)
            if (holders[i] && holders[i] != touches->realm->world->map)
                touch_of(touches, holders[i])->bag = true;
    }
}

static bool has_changed(const Touches *touches, const Touch *touch, const Object *entity,
                        FieldId field)
{
    if (touch->wholly || !field)
        return touch->wholly || touch->bag;
    const Before *before = find_before(touches, touch, field);
    return before &&
           !value_equal(before->value.type == VALUE_NULL ? template_get(entity->template, field)
                                                         : before->value,
                        object_get(entity, field));
}

static void write_update(const Touches *touches, Buf *out, const Touch *touch, const Object *entity,
                         bool private)
{
    size_t start = out->length;
    array_each (field, &realm_looks(touches->realm, entity)->fields) {
        if ((field->private && !private) || !has_changed(touches, touch, entity, field->field))
            continue;
        if (out->length == start)
            entity_open(out, touches->realm, entity);
        entity_add_field(out, entity, field);
    }
    if (out->length > start)
        buf_add_char(out, '}');
}

void touches_add_update(Touches *touches, Buf *out, Touch *touch, const Object *entity,
                        bool private)
{
    /* The public form is worded once, for all who see it. */
    uint32_t offset = touch->offset, length = touch->length;
    if (private || !touch->worded) {
        offset = (uint32_t)touches->words.length;
        write_update(touches, &touches->words, touch, entity, private);
        length = (uint32_t)touches->words.length - offset;
    }
    if (!private) {
        touch->worded = true;
        touch->offset = offset;
        touch->length = length;
    }
    if (length > 0) {
        json_add_comma(out);
        buf_add_bytes(out, touches->words.data + offset, length);
    }
}

void touches_clear(Touches *touches)
{
    array_each (touch, &touches->list)
        map_remove_id(&touches->by_id, touch->id);
    array_each (before, &touches->befores)
        value_release(before->value);
    touches->list.count = touches->befores.count = 0;
    buf_clear(&touches->words);
}

void touches_free(Touches *touches)
{
    touches_clear(touches);
    map_free(&touches->by_id);
    array_free(&touches->list);
    array_free(&touches->befores);
    buf_free(&touches->words);
}

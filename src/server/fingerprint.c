#include "account.h"
#include "recording.h"
#include "scribe.h"
#include "spent_tickets.h"

const char *const input_names[] = {"tick", "join",    "lose-link", "leave", "role",
                                   "line", "command", "answer",    "erase", "reload",
                                   "text", "mind",    "sanction",  NULL};

void core_find_roots(const Core *core, Objects *roots)
{
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(core->store, i)); i++)
        if (kind->schema != &account_schema && kind->schema != &spent_ticket_schema &&
            kind->schema != &patch_schema)
            array_each (template, &kind->templates)
                for (Object *object = (*template)->first_instance; object;
                     object = object->next_instance)
                    if (!object->holder)
                        array_push(roots, object);
    objects_sort(roots);
}

static uint64_t hash_of(Fingerprints *prints, const Object *object, const char *name, Value value)
{
    Buf *text = &prints->text;
    buf_clear(text);
    buf_add_int(text, object ? (int64_t)object->id : 0);
    buf_add_char(text, ' ');
    buf_add(text, name);
    buf_add_char(text, ' ');
    value_add_json(text, value);
    return hash_bytes(text->data, text->length);
}

static Value id_of(const Object *object)
{
    return value_int(object ? (int64_t)object->id : 0);
}

static uint64_t hash_field(Fingerprints *prints, const Object *object, FieldId field)
{
    return hash_of(prints, object, store_field_name(prints->core->store, field),
                   object_get(object, field));
}

static uint64_t hash_object(Fingerprints *prints, const Object *object)
{
    uint64_t sum = hash_of(prints, object, "(template)", object->template->key) +
                   hash_of(prints, object, "(holder)", id_of(object->holder));
    for (uint32_t i = 0; i < object->fields.count; i++)
        sum += hash_field(prints, object, object->fields.items[i].field);
    /* An entity's first values are state that clients see. A room's prose is not. */
    const Realm *realm = prints->core->realm;
    const Looks *looks = realm ? realm_looks(realm, object) : NULL;
    for (size_t i = 0; looks && i < looks->fields.count; i++)
        if (looks->fields.items[i].field)
            sum += hash_field(prints, object, looks->fields.items[i].field);
    return sum;
}

static uint64_t hash_change(Fingerprints *prints, const Change *change)
{
    const Object *object = change->object;
    if (change->what & CHANGE_CREATED)
        return hash_object(prints, object);
    uint64_t sum = hash_of(prints, object, "(change)", value_int(change->what)) +
                   hash_of(prints, object, "(holder)", id_of(object->holder));
    for (const FieldChange *field = change->fields; field; field = field->next)
        sum += hash_field(prints, object, field->field);
    return sum;
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Fingerprints *prints = context;
    array_each (change, &changes->changes)
        prints->effects += hash_change(prints, change);
    array_each (event, &changes->events)
        if (event->kind == EVENT_NEWS)
            prints->effects += hash_of(prints, event->target, "(news)", event->detail);
    array_each (message, &changes->messages)
        prints->effects += hash_of(
            prints, message->reader, "(message)",
            value_int((int64_t)hash_bytes(changes->words.data + message->offset, message->length)));
}

void fingerprints_start(Fingerprints *prints, Core *core)
{
    prints->core = core;
    store_listen(core->store, on_commit, prints);
}

InputResult fingerprints_apply(Fingerprints *prints, const Input *input, Buf *reason,
                               int64_t *effects)
{
    const Store *store = prints->core->store;
    prints->effects = -store_state(store).random;
    InputResult result = core_apply(prints->core, input, reason);
    if (result == INPUT_REFUSED)
        prints->effects += hash_bytes(buf_text(reason), reason->length);
    *effects = (int64_t)(prints->effects + store_state(store).random);
    return result;
}

int64_t fingerprints_digest(Fingerprints *prints)
{
    Objects roots = {0};
    core_find_roots(prints->core, &roots);
    uint64_t sum = 0;
    array_each (root, &roots)
        for (const Object *object = *root; object; object = object_walk(object, *root))
            sum += hash_object(prints, object);
    array_free(&roots);
    return (int64_t)sum;
}

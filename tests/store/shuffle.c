/* Random transactions, with savepoints within savepoints. A rollback must restore everything, and
 * a mirror that hears only change sets must stay equal to the store. */
#include "fixture.h"

#include "loam/base/random.h"

#include <inttypes.h>

enum { MOST_OBJECTS = 24, MOST_IDS = 4000, DEEPEST = 3 };

static const char *const tags[] = {"red", "green", "blue"};

typedef struct {
    Template *template; /* NULL while it is not in the store. */
    ObjectId holder;
    int64_t position;
    Value fields[FIXTURE_FIELDS_END];
} Reflection;

typedef struct {
    Fixture f;
    Random random;
    Reflection *mirror;    /* By id. */
    ObjectId first_new_id; /* These two are of the open transaction. */
    bool has_loaded;
    unsigned seen; /* Each sort of change that the mirror has heard. */
} Shuffle;

static size_t roll(Shuffle *s, size_t sides)
{
    return random_next(&s->random) % sides;
}

/* ---- The state, as text ---- */

static Objects all_objects(const Store *store)
{
    Objects objects = {0};
    for (ObjectId id = 1; id < store_state(store).next_id; id++)
        if (store_object(store, id))
            array_push(&objects, store_object(store, id));
    ck_assert_uint_eq(objects.count, store_object_count(store));
    return objects;
}

static bool links_agree(const Store *store, const Object *object)
{
    const Object *previous = NULL, *tagged = store_tagged(store, object_text(object, F_TAG));
    contents_each (thing, object) {
        if (thing->holder != object || thing->previous != previous || thing->life != OBJECT_LIVE ||
            (previous && !object_is_record(previous) &&
             (object_is_record(thing) || previous->position >= thing->position)))
            return false;
        previous = thing;
    }
    while (tagged && tagged != object)
        tagged = tagged->next_tagged;
    const Object *instance = object->template->first_instance;
    while (instance && instance != object)
        instance = instance->next_instance;
    return object->last == previous && instance && !tagged == !*object_text(object, F_TAG);
}

static char *new_snapshot(const Shuffle *s)
{
    const Store *store = s->f.store;
    Savepoint now = store_savepoint(store);
    Buf out = {0};
    buf_format(&out, "%zu %zu %zu %" PRIu64 " %" PRIu64 "\n", now.events, now.messages, now.words,
               now.state.next_id, now.state.random);
    Objects objects = all_objects(store);
    size_t tagged = 0, instances = 0;
    bool sound = true;
    array_each (object, &objects) {
        sound &= links_agree(store, *object);
        tagged += *object_text(*object, F_TAG) != '\0';
        add_object(&out, *object);
        buf_format(&out, " before %" PRIu64 "\n", (*object)->next ? (*object)->next->id : 0);
    }
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        for (const Object *with = store_tagged(store, tags[i]); with; with = with->next_tagged)
            tagged--;
    const Template *templates[] = {s->f.box, s->f.coin, s->f.person};
    for (size_t i = 0; i < COUNT_OF(templates); i++) {
        add_fields(&out, &templates[i]->fields);
        instances += templates[i]->instance_count;
    }
    ck_assert(sound && tagged == 0 && instances == objects.count);
    array_free(&objects);
    return out.data;
}

static void assert_restored(const Shuffle *s, char *before)
{
    char *after = new_snapshot(s);
    ck_assert_str_eq(after, before);
    free(after);
    free(before);
}

/* ---- The mirror ---- */

static Value own_value(const Object *object, FieldId field)
{
    const Slot *slot = slots_find(&object->fields, field);
    return slot ? slot->value : NULL_VALUE;
}

static void reflect_field(Reflection *image, FieldId field, Value value)
{
    value_release(image->fields[field]);
    image->fields[field] = value_retain(value);
}

static void forget(Reflection *image)
{
    for (FieldId field = 1; field < FIXTURE_FIELDS_END; field++)
        reflect_field(image, field, NULL_VALUE);
    *image = (Reflection){0};
}

static void reflect_change(Reflection *image, const Change *change)
{
    const Object *object = change->object;
    bool is_new = change->what & (CHANGE_CREATED | CHANGE_LOADED);
    ck_assert(is_new == !image->template);
    ck_assert_uint_eq(change->old_holder ? change->old_holder->id : 0, image->holder);
    if (is_new || change->what & CHANGE_MOVED) {
        image->template = object->template;
        image->holder = object->holder ? object->holder->id : 0;
        image->position = object->position;
    }
    for (FieldId field = 1; is_new && field < FIXTURE_FIELDS_END; field++)
        reflect_field(image, field, own_value(object, field));
    for (const FieldChange *field = change->fields; field && !is_new; field = field->next) {
        ck_assert(value_equal(field->before, image->fields[field->field]));
        ck_assert(!value_equal(field->before, own_value(object, field->field)));
        reflect_field(image, field->field, own_value(object, field->field));
    }
    if (change->what & CHANGE_DESTROYED)
        forget(image);
}

static void reflect(void *context, const ChangeSet *changes)
{
    Shuffle *s = context;
    array_each (change, &changes->changes) {
        s->seen |= change->what;
        reflect_change(&s->mirror[change->object->id], change);
    }
    array_each (change, &changes->changes)
        if (change->what & CHANGE_UNLOADED)
            for (Object *part = change->object; part; part = object_walk(part, change->object))
                forget(&s->mirror[part->id]);
}

static void assert_mirrored(const Shuffle *s)
{
    for (ObjectId id = 1; id < store_state(s->f.store).next_id; id++) {
        const Object *object = store_object(s->f.store, id);
        const Reflection *image = &s->mirror[id];
        bool same = image->template == (object ? object->template : NULL);
        if (object)
            same &= image->holder == (object->holder ? object->holder->id : 0) &&
                    image->position == object->position;
        for (FieldId field = 1; object && field < FIXTURE_FIELDS_END; field++)
            same &= value_equal(image->fields[field], own_value(object, field));
        if (!same)
            ck_abort_msg("the mirror is wrong about object %" PRIu64, id);
    }
}

/* ---- The operations ---- */

static bool holds_record(const Object *root)
{
    for (const Object *part = root; (part = object_walk(part, root));)
        if (part->template->schema->on_demand)
            return true;
    return false;
}

static void remove_object(Shuffle *s, Object *object)
{
    if (holds_record(object))
        return;
    if (object->template == s->f.person && roll(s, 2))
        store_unload(s->f.store, object);
    else
        store_destroy(s->f.store, object);
}

/* Loads an id that was gone before this transaction began, and only one: the mirror has a single
 * place for each. */
static void load_record(Shuffle *s, Object *holder)
{
    ObjectId id = 1 + roll(s, store_state(s->f.store).next_id);
    if (id >= s->first_new_id || s->mirror[id].template || s->has_loaded)
        return;
    s->has_loaded = true;
    store_load(s->f.store, id, s->f.person, holder, holder->last ? holder->last->position + 7 : -3,
               &(Slot){F_TAG, value_new_text(tags[roll(s, COUNT_OF(tags))])}, 1);
}

static void operate_on(Shuffle *s, Object *object, Object *other)
{
    Store *store = s->f.store;
    Value small = roll(s, 3) ? value_int(1 + (int64_t)roll(s, 3)) : NULL_VALUE;
    switch (roll(s, 12)) {
    case 0:
    case 1:
        store_move(store, object, roll(s, 4) ? other : NULL);
        break;
    case 2:
        remove_object(s, object);
        break;
    case 3:
        store_set_text(store, object, roll(s, 2) ? F_TAG : F_NAME, tags[roll(s, COUNT_OF(tags))]);
        break;
    case 4:
        store_set(store, object, F_TAG, own_value(other, F_TAG));
        break;
    case 5:
        store_set(store, object, roll(s, 2) ? F_COUNT : F_SIZE, small);
        break;
    case 6:
        store_start_timer(store, object, F_RING_AT, store_random(store, 0, SECOND));
        break;
    case 7:
        store_split(store, object, 1);
        break;
    case 8:
        store_merge(store, object);
        break;
    case 9:
        store_template_set(store, object->template, F_SIZE, small);
        break;
    case 10:
        load_record(s, object);
        break;
    default:
        store_emit(store, (Event){.actor = object, .detail = object_get(object, F_NAME)});
        store_send(store, object, &(Buf){0});
    }
}

static void operate(Shuffle *s)
{
    Objects objects = all_objects(s->f.store);
    Object *object = objects.count ? objects.items[roll(s, objects.count)] : NULL;
    Template *templates[] = {s->f.box, s->f.coin, s->f.coin, s->f.person};
    if (!object || (objects.count < MOST_OBJECTS && roll(s, 4) == 0))
        store_create(s->f.store, templates[roll(s, COUNT_OF(templates))],
                     roll(s, 3) ? object : NULL);
    else
        operate_on(s, object, objects.items[roll(s, objects.count)]);
    array_free(&objects);
}

static void run_steps(Shuffle *s, int depth)
{
    for (size_t left = roll(s, 10); left > 0; left--) {
        if (depth == DEEPEST || roll(s, 6)) {
            operate(s);
            continue;
        }
        char *before = new_snapshot(s);
        Savepoint savepoint = store_savepoint(s->f.store);
        run_steps(s, depth + 1);
        if (roll(s, 2)) {
            store_rollback_to(s->f.store, savepoint);
            assert_restored(s, before);
        } else {
            free(before);
        }
    }
}

static void run_transaction(Shuffle *s)
{
    Store *store = s->f.store;
    char *before = new_snapshot(s);
    s->first_new_id = store_state(store).next_id;
    s->has_loaded = false;
    run_steps(s, 0);
    if (roll(s, 4)) {
        fixture_next(store);
        free(before);
    } else {
        store_rollback(store);
        store_begin(store);
        assert_restored(s, before);
    }
    assert_mirrored(s);
}

TEST(rollbacks_restore_everything_and_change_sets_tell_everything)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        Shuffle s = {
            fixture_open(seed), {.state = seed}, .mirror = mem_new(MOST_IDS * sizeof *s.mirror)};
        store_listen(s.f.store, reflect, &s);
        for (int i = 0; i < 120; i++)
            run_transaction(&s);
        ck_assert_uint_eq(s.seen, CHANGE_CREATED | CHANGE_DESTROYED | CHANGE_MOVED | CHANGE_LOADED |
                                      CHANGE_UNLOADED);
        for (size_t id = 0; id < MOST_IDS; id++)
            forget(&s.mirror[id]);
        free(s.mirror);
        store_free(s.f.store);
    }
}

/* Spawns. What a spawn has made carries its key as a tag. When one is taken or gone it leaves a
 * vacancy, which is an instance of the spawn's template, until its time or a reset comes. Members
 * and vacancies add up to the spawn's count, so a restart makes nothing anew. */
#include "internal.h"

#include "loam/world/act.h"

static Template *product_of(const World *world, const Template *spawn)
{
    const char *mob = template_text(spawn, F_MOB);
    return kind_template(store_kind(world->store, *mob ? "mob" : "item"),
                         *mob ? mob : template_text(spawn, F_ITEM));
}

static Object *room_of(const World *world, const Template *spawn)
{
    return world_room_named(world, template_text(spawn, F_IN), NULL);
}

static Template *spawn_of(const World *world, const Object *member)
{
    return is_player(member) ? NULL : kind_template(world->spawns, object_text(member, F_TAG));
}

/* How many of those wanted may be made now. */
static int64_t within_limit(const World *world, const Template *product, int64_t wanted,
                            int64_t limit)
{
    if (value_as_bool(template_get(product, F_UNIQUE)))
        return world_may_make(world, product) ? min_int(wanted, 1) : 0;
    if (limit == 0)
        return wanted;
    int64_t existing = product->instance_count;
    if (value_as_bool(template_get(product, F_STACKS)))
        for (const Object *stack = product->first_instance; stack; stack = stack->next_instance)
            existing += object_count(stack) - 1;
    return max_int(0, min_int(wanted, limit - existing));
}

/* ---- Contents ---- */

static bool is_stock_of(const Object *thing, Value entry)
{
    return object_bool(thing, F_STOCKED) &&
           value_equal(thing->template->key, value_member(entry, "item")) &&
           value_equal(object_get(thing, F_SLOT), value_member(entry, "slot"));
}

static void restock(World *world, Object *holder, Value contents, Objects *made);

/* `claimed` has the things that earlier entries of the same list have counted. */
static void stock_entry(World *world, Object *holder, Value entry, Map *claimed, Objects *made)
{
    int64_t wanted = max_int(1, value_as_int(value_member(entry, "count")));
    for (Object *thing = holder->first; thing && wanted > 0; thing = thing->next) {
        if (is_stock_of(thing, entry) && !map_get_id(claimed, thing->id)) {
            map_put_id(claimed, thing->id, thing);
            if (object_count(thing) > wanted)
                store_set_int(world->store, thing, F_COUNT, wanted);
            wanted -= object_count(thing);
            restock(world, thing, value_member(entry, "contents"), made);
        }
    }
    Template *item =
        kind_template(store_kind(world->store, "item"), value_as_text(value_member(entry, "item")));
    wanted = within_limit(world, item, wanted, value_as_int(value_member(entry, "limit")));
    size_t first = made->count;
    world_make_quietly(world, item, wanted, holder, made);
    for (size_t i = first, end = made->count; i < end; i++) {
        Object *thing = made->items[i];
        store_set(world->store, thing, F_STOCKED, value_bool(true));
        store_set(world->store, thing, F_SLOT, value_member(entry, "slot"));
        if (object_bool(thing, F_STACKS))
            thing = store_merge(world->store, thing);
        map_put_id(claimed, thing->id, thing);
        restock(world, thing, value_member(entry, "contents"), made);
    }
}

static void restock(World *world, Object *holder, Value contents, Objects *made)
{
    Map claimed = {0};
    for (size_t i = 0; i < value_count(contents); i++)
        stock_entry(world, holder, value_at(contents, i), &claimed, made);
    for (Object *thing = holder->first, *next; thing; thing = next) {
        next = thing->next;
        if (object_bool(thing, F_STOCKED) && !map_get_id(&claimed, thing->id))
            spawn_withdraw(world, thing);
    }
    map_free(&claimed);
    /* Backwards, because clearing a field moves the last one into its place. */
    for (uint32_t i = holder->fields.count; i-- > 0;) {
        const FieldSpec *spec = kind_spec(holder->template->kind, holder->fields.items[i].field);
        if (spec && (spec->flags & FIELD_RESETS))
            store_set(world->store, holder, holder->fields.items[i].field, NULL_VALUE);
    }
}

/* Null for a spawn with no contents. */
static Value stock_hash(const Template *spawn)
{
    Value contents = template_get(spawn, F_CONTENTS);
    if (value_count(contents) == 0)
        return NULL_VALUE;
    Buf json = {0};
    value_add_json(&json, contents);
    Value hash = value_int((uint32_t)hash_bytes(json.data, json.length));
    buf_free(&json);
    return hash;
}

static void stock_member(World *world, Object *member, const Template *spawn, Objects *made)
{
    restock(world, member, template_get(spawn, F_CONTENTS), made);
    store_set(world->store, member, F_STOCK_HASH, stock_hash(spawn));
}

/* ---- Members and vacancies ---- */

static void start_waiting(World *world, Object *vacancy)
{
    Millis respawn = object_int(vacancy, F_RESPAWN);
    int64_t ticks_left = object_int(vacancy, F_RESPAWN_AT) - store_tick(world->store);
    if (respawn == 0)
        store_set(world->store, vacancy, F_RESPAWN_AT, NULL_VALUE);
    else if (!object_int(vacancy, F_RESPAWN_AT) ||
             ticks_left > store_ticks_in(world->store, respawn))
        store_start_timer(world->store, vacancy, F_RESPAWN_AT, respawn);
}

static void add_vacancy(World *world, Template *spawn, int64_t count)
{
    Object *vacancy = store_create(world->store, spawn, NULL);
    store_set_int(world->store, vacancy, F_COUNT, count);
    start_waiting(world, vacancy);
}

static void fill(World *world, Template *spawn, int64_t wanted)
{
    Template *product = product_of(world, spawn);
    bool stacks = value_as_bool(template_get(product, F_STACKS));
    Objects made = {0};
    for (int64_t left = within_limit(world, product, wanted, template_int(spawn, F_LIMIT));
         left > 0;) {
        Place place = place_for_newcomer(world, template_text(spawn, F_IN), NULL);
        if (!place.space)
            break;
        int64_t count = stacks ? left : 1;
        world_make_quietly(world, product, count, place.space, &made);
        Object *member = place.space->last;
        left -= count;
        wanted -= count;
        store_set(world->store, member, F_TAG, spawn->key);
        if (is_tile(world, place))
            move_put(world, member, place);
        else if (*template_text(spawn, F_MOB))
            act(world, "$actor arrives.", .actor = member);
        if (stacks)
            store_merge(world->store, member);
        else
            stock_member(world, member, spawn, &made);
    }
    if (wanted > 0)
        add_vacancy(world, spawn, wanted);
    world_announce_made(world, &made);
}

static int64_t count_now(const World *world, const Template *spawn)
{
    Value at_night = template_get(spawn, F_NIGHT_COUNT);
    return at_night.type == VALUE_INT && world_is_night(world) ? at_night.integer
                                                               : template_int(spawn, F_COUNT);
}

static Objects members_of(const World *world, const Template *spawn)
{
    Objects members = {0};
    for (Object *member = store_tagged(world->store, template_key(spawn)); member;
         member = member->next_tagged)
        array_push(&members, member);
    objects_sort(&members);
    return members;
}

static Objects vacancies_of(const Template *spawn)
{
    Objects vacancies = {0};
    for (Object *vacancy = spawn->first_instance; vacancy; vacancy = vacancy->next_instance)
        array_push(&vacancies, vacancy);
    objects_sort(&vacancies);
    return vacancies;
}

/* Keeps at most `wanted` of them, and returns how many more are wanted. */
static int64_t keep_at_most(World *world, Objects objects, int64_t wanted)
{
    array_each (object, &objects) {
        int64_t kept = min_int(wanted, object_count(*object));
        if (kept == 0)
            spawn_withdraw(world, *object);
        else if (kept < object_count(*object))
            store_set_int(world->store, *object, F_COUNT, kept);
        wanted -= kept;
    }
    array_free(&objects);
    return wanted;
}

static void restock_members(World *world, const Template *spawn, bool only_if_changed)
{
    Objects members = members_of(world, spawn), made = {0};
    Value hash = stock_hash(spawn);
    array_each (member, &members)
        if ((*member)->life == OBJECT_LIVE &&
            !(only_if_changed && value_equal(object_get(*member, F_STOCK_HASH), hash)))
            stock_member(world, *member, spawn, &made);
    array_free(&members);
    world_announce_made(world, &made);
}

void spawn_reconcile(World *world, Template *spawn)
{
    restock_members(world, spawn, true);
    int64_t wanted = keep_at_most(world, members_of(world, spawn), count_now(world, spawn));
    wanted = keep_at_most(world, vacancies_of(spawn), wanted);
    for (Object *vacancy = spawn->first_instance; vacancy; vacancy = vacancy->next_instance)
        start_waiting(world, vacancy);
    if (wanted > 0)
        fill(world, spawn, wanted);
}

void spawn_reset(World *world, Template *spawn, bool at_once)
{
    restock_members(world, spawn, false);
    if (!spawn->first_instance || (template_int(spawn, F_RESPAWN) && !at_once))
        return;
    /* Where the limit still forbids them all, the vacancies stay and nothing is journaled. */
    if (within_limit(world, product_of(world, spawn), 1, template_int(spawn, F_LIMIT)) == 0)
        return;
    keep_at_most(world, vacancies_of(spawn), 0);
    spawn_reconcile(world, spawn);
}

void spawn_on_timer(void *context, Object *vacancy)
{
    World *world = context;
    Template *spawn = vacancy->template;
    int64_t count = object_count(vacancy);
    store_destroy(world->store, vacancy);
    if (!spawn->missing)
        fill(world, spawn, count);
}

void spawn_release(World *world, Object *member)
{
    if (!*object_text(member, F_TAG))
        return;
    Template *spawn = spawn_of(world, member);
    store_set(world->store, member, F_TAG, NULL_VALUE);
    store_set(world->store, member, F_STOCK_HASH, NULL_VALUE);
    if (spawn)
        add_vacancy(world, spawn, object_count(member));
}

bool spawn_is_stale(const World *world, Object *member)
{
    if (!*object_text(member, F_TAG))
        return false;
    const Template *spawn = spawn_of(world, member);
    if (!spawn || product_of(world, spawn) != member->template)
        return true;
    return *template_text(spawn, F_MOB) ? !place_is_walkable(world, place_of(member))
                                        : member->holder != room_of(world, spawn);
}

void spawn_withdraw(World *world, Object *member)
{
    Object *room = world_room_of(member);
    while (room && member->first) {
        Object *thing = member->first;
        if (object_bool(thing, F_STOCKED))
            spawn_withdraw(world, thing);
        else
            world_transfer(world, thing, object_count(thing), room);
    }
    world_discard(world, member);
}

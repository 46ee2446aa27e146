/* A rule world, while it runs. */
#include "realm_parts.h"

static const FieldSpec hero_fields[] = {PLAYER_FIELDS, MOVER_FIELDS, ASKER_FIELDS};
static const FieldSpec entity_fields[] = {TAG_FIELD, MOVER_FIELDS, THINKER_FIELDS};
static const FieldSpec item_fields[] = {
    {F_STACKS, "stacks", FIELD_BOOL, .fallback = "true", .help = "Alike ones are one stack."},
    {F_COUNT, "count", FIELD_INT, FIELD_STATE, .min = 1, .max = INT64_MAX, .help = "How many."},
};

static const Schema hero_schema = {"character", SCHEMA_FIELDS(hero_fields), .on_demand = true,
                                   .owner_optional = true};
static const Schema entity_schema = {"mob", SCHEMA_FIELDS(entity_fields)};
static const Schema ware_schema = {"item", SCHEMA_FIELDS(item_fields)};

static WholeRealm *whole_of(const Realm *realm)
{
    return (WholeRealm *)realm;
}

/* Gives an entity that is new, or has come back, all that it must have. */
static void settle(Rules *rules, Object *entity, Value account)
{
    rules_complete(rules, entity, account);
    if (entity->life != OBJECT_LIVE)
        return;
    /* The ledger counts only an object's own gold. */
    Value gold = template_get(entity->template, F_GOLD);
    if (value_is_true(gold) && !object_bool(entity, F_BEGUN)) {
        store_set(rules->store, entity, F_GOLD, gold);
        store_set(rules->store, entity, F_BEGUN, value_bool(true));
    }
    if (value_is_true(rules_get(entity, rules->target->field)))
        map_put_id(&rules->targeters, entity->id, rules);
}

static HookResult on_made(void *context, const Event *action)
{
    Rules *rules = context;
    const Breed *breed =
        action->kind == EVENT_MADE ? rules_breed(rules, action->thing->template) : NULL;
    if (breed && breed->brain)
        store_set(rules->store, action->thing, F_BRAIN_HOME, object_get(action->thing, F_AT));
    if (breed)
        settle(rules, action->thing, NULL_VALUE);
    return HOOK_PASS;
}

WholeRealm *realm_new(const Settings *settings, uint64_t seed)
{
    WholeRealm *whole = mem_new(sizeof *whole);
    Realm *realm = &whole->realm;
    Store *store = realm->store = store_new(seed);
    realm->world = world_new(store, settings);
    realm->entities = store_define_kind(store, &entity_schema);
    store_define_kind(store, &ware_schema);
    store_begin(store);
    realm->hero = world_define_builtin(store, &hero_schema);
    store_commit(store);
    Rules *rules = realm->rules = rules_new(realm->world, (RuleHost){0});
    rules->plain_gold = (Currency){rules_own(rules, mem_copy_text("gold")), F_GOLD};
    world_add_hook(realm->world, HOOK_AFTER, on_made, rules);
    return whole;
}

void realm_free(Realm *realm)
{
    WholeRealm *whole = whole_of(realm);
    array_each (looks, &whole->looks)
        array_free(&looks->fields);
    array_each (command, &realm->commands)
        array_free(&command->params);
    array_free(&whole->looks);
    array_free(&whole->conditions);
    array_free(&whole->starts);
    array_free(&whole->awake);
    array_free(&realm->commands);
    array_free(&realm->views);
    rules_free(realm->rules);
    world_free(realm->world);
    store_free(realm->store);
    free(whole);
}

/* ---- Boot ---- */

static void place_npc(Realm *realm, const Breed *breed)
{
    Object *npc = breed->template->first_instance;
    Place home = place_named(realm->world, breed->npc_at, NULL);
    bool is_new = !npc;
    if (is_new)
        npc = store_create(realm->store, breed->template, realm->world->map);
    Value tile = place_new_value(realm->world, home);
    /* It stays where rules have put it, unless its file or the map has changed. */
    if (!value_equal(object_get(npc, F_BRAIN_HOME), tile) ||
        !place_is_walkable(realm->world, place_of(npc))) {
        store_set(realm->store, npc, F_AT, tile);
        store_set(realm->store, npc, F_BRAIN_HOME, tile);
    }
    value_release(tile);
    if (is_new)
        world_happened(realm->world, (Event){EVENT_MADE, .thing = npc});
}

/* Where any name is an item, those that heroes were saved with are items too. */
static void admit_saved_items(Realm *realm, const Object *holder)
{
    contents_each (thing, holder)
        if (thing->template->missing)
            rules_item(realm->rules, whole_of(realm)->source, template_id(thing->template));
}

void realm_boot(Realm *realm)
{
    Rules *rules = realm->rules;
    const Breed *variables = whole_of(realm)->source->variables;
    Object *holder = variables ? machine_variables(&rules->machine, variables->template) : NULL;
    /* The map comes first, for first values that speak of it; then those, for the spawns' own. */
    Template *map = world_builtin(realm->store, &map_schema);
    realm->world->map = machine_variables(&rules->machine, map);
    if (holder)
        rules_complete(rules, holder, NULL_VALUE);
    array_each (breed, &rules->breeds)
        if ((*breed)->npc_at)
            place_npc(realm, *breed);
    world_boot(realm->world);
    Objects saved = {0};
    contents_each (entity, realm->world->map)
        if (rules_breed(rules, entity->template))
            array_push(&saved, entity);
    array_each (entity, &saved) {
        admit_saved_items(realm, *entity);
        settle(rules, *entity, NULL_VALUE);
    }
    array_free(&saved);
}

/* ---- Players ---- */

static void give_starts(Realm *realm, Object *hero)
{
    World *world = realm->world;
    Buf why = {0};
    for (size_t i = 0; i < world->currencies.count; i++) {
        const Currency *currency = world->currencies.items[i];
        /* Gold is a column of its own, and so says nothing of whether it was ever given. */
        if (currency->field == F_GOLD ? !object_bool(hero, F_BEGUN)
                                      : !slots_find(&hero->fields, currency->field))
            ledger_give(world, hero, (Good){.currency = currency}, whole_of(realm)->starts.items[i],
                        "start", &why);
        if (currency->field == F_GOLD)
            store_set(realm->store, hero, F_BEGUN, value_bool(true));
    }
    buf_free(&why);
}

void realm_join(Realm *realm, Object *hero, const char *account_id, const char *account_name)
{
    Value pairs[] = {value_new_text("id"), value_new_text(account_id), value_new_text("name"),
                     value_new_text(account_name)};
    Value account = value_new_record(pairs, 2);
    store_begin(realm->store);
    world_admit(realm->world, hero);
    admit_saved_items(realm, hero);
    give_starts(realm, hero);
    settle(realm->rules, hero, account);
    rules_greet(realm->rules, hero, account);
    store_commit(realm->store);
    value_release(account);
}

void realm_leave(Realm *realm, Object *hero)
{
    store_begin(realm->store);
    rules_leave(realm->rules, hero);
    world_dismiss(realm->world, hero);
    if (realm->keeps_heroes)
        store_unload(realm->store, hero);
    else
        world_remove(realm->world, hero);
    store_commit(realm->store);
}

static bool refuse_unknown(const Realm *realm, const char *name, Buf *reason)
{
    Suggestion suggestion = {.typed = name};
    array_each (command, &realm->commands)
        suggestion_offer(&suggestion, command->name);
    buf_add(reason, "There is no such command.");
    suggestion_add(reason, &suggestion);
    return false;
}

bool realm_command(Realm *realm, Object *hero, const char *name, Value args, Buf *reason)
{
    const RuleCommand *command = source_find(whole_of(realm)->source, NAME_COMMAND, name);
    if (!command)
        return refuse_unknown(realm, name, reason);
    if (command->by_npc)
        return buf_fail(reason, "Only an NPC can do that.");
    store_begin(realm->store);
    bool done = rules_command(realm->rules, command, hero, args, reason);
    if (done)
        store_commit(realm->store);
    else
        store_rollback(realm->store);
    return done;
}

/* ---- Ticks ---- */

static void step_brains(Realm *realm)
{
    Objects *awake = &whole_of(realm)->awake;
    awake->count = 0;
    store_begin(realm->store);
    world_find_awake(realm->world, awake);
    array_each (entity, awake) {
        objects_look_ahead(awake, entity);
        const Breed *breed = rules_breed(realm->rules, (*entity)->template);
        if (breed && breed->brain && (*entity)->life == OBJECT_LIVE)
            brain_step(realm->rules, breed->brain, *entity, 1);
    }
    store_commit(realm->store);
}

/* Only outside a transaction, since a rollback could give one its target back. */
static void forget_idle_targeters(Rules *rules)
{
    ARRAY(ObjectId) idle = {0};
    map_each (entry, &rules->targeters) {
        const Object *entity = store_object(rules->store, entry->id);
        if (!entity || !value_is_true(rules_get(entity, rules->target->field)))
            array_push(&idle, entry->id);
    }
    array_each (id, &idle)
        map_remove_id(&rules->targeters, *id);
    array_free(&idle);
}

void realm_tick(Realm *realm)
{
    if (realm->rules->has_brains)
        step_brains(realm);
    rules_run_everies(realm->rules);
    if (store_tick(realm->store) % store_ticks_in(realm->store, MINUTE) == 0)
        forget_idle_targeters(realm->rules);
}

/* ---- Looking on ---- */

bool realm_view_holds(Realm *realm, size_t view, Object *it, Object *me)
{
    Code *condition = whole_of(realm)->conditions.items[view];
    if (!condition)
        return true;
    Ending ending = machine_run(&realm->rules->machine, condition,
                                (Value[]){value_object(it), value_object(me)});
    return ending.outcome == RUN_DONE && value_is_true(ending.result);
}

const Looks *realm_looks(const Realm *realm, const Object *object)
{
    const Breed *breed = rules_breed(realm->rules, object->template);
    return breed && breed->family ? &whole_of(realm)->looks.items[breed->index] : NULL;
}

Value realm_new_variables(const Realm *realm)
{
    const Breed *variables = whole_of(realm)->source->variables;
    const Object *holder = variables ? variables->template->first_instance : NULL;
    ARRAY(Value) pairs = {0};
    for (size_t i = 0; holder && i < variables->fields.count; i++) {
        const Property *member = variables->fields.items[i].member;
        array_push(&pairs, value_retain(member->key));
        array_push(&pairs, value_retain(rules_get(holder, member->field)));
    }
    Value record = value_new_record(pairs.items, pairs.count / 2);
    array_free(&pairs);
    return record;
}

Value realm_new_errors(const Realm *realm)
{
    return rules_new_errors(realm->rules);
}

static int compare_lines(const void *left, const void *right)
{
    const Code *a = **(Code * *const *)left, *b = **(Code * *const *)right;
    return a->line != b->line                                 ? a->line - b->line
           : *(Code * *const *)left < *(Code * *const *)right ? -1
                                                              : 1;
}

void realm_add_bytecode(Buf *out, const Realm *realm, bool blocks)
{
    ARRAY(Code **) codes = {0};
    array_each (code, &realm->rules->sources.items[0]->codes)
        array_push(&codes, code);
    array_sort(&codes, compare_lines);
    array_each (code, &codes)
        code_add_listing(out, **code, blocks);
    array_free(&codes);
}

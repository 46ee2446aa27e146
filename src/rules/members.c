/* Entities as rules see them: their fields, and which of those a rule may set. */
#include "rules.h"

#include "loam/base/colour.h"

enum { LOOKUP_FUEL = 30 };

static Value get_id(Machine *machine, const Property *member, Object *entity)
{
    (void)member;
    machine->fuel -= LOOKUP_FUEL;
    return machine_keep(machine, world_new_label(machine->world, entity));
}

static Value get_kind(Machine *machine, const Property *member, Object *entity)
{
    (void)member;
    const Breed *breed = rules_breed(machine->rules, entity->template);
    return breed && breed->family ? breed->family->kind : entity->template->key;
}

static Value get_at(Machine *machine, const Property *member, Object *entity)
{
    Value tile = object_get(entity, member->field);
    if (tile.type != VALUE_NULL)
        return tile;
    return machine_keep(machine, place_new_value(machine->world, place_of(entity)));
}

static Value get_bag(Machine *machine, const Property *member, Object *entity)
{
    (void)member;
    Value bag = machine_keep(machine, ledger_new_bag(entity));
    machine->fuel -= LOOKUP_FUEL * (1 + (int64_t)value_count(bag));
    return bag;
}

static Value get_money(Machine *machine, const Property *member, Object *entity)
{
    (void)machine;
    return value_int(object_int(entity, member->field));
}

static Property *new_member(Rules *rules, const char *name, FieldId field)
{
    Property *member = rules_own(rules, mem_new(sizeof *member));
    *member =
        (Property){.key = rules_text(rules, name), .field = field, .number = rules->member_count++};
    return member;
}

Property *rules_new_variable(Rules *rules, const char *name)
{
    /* Not world_variable, for which "gold" is money. */
    char *saved_as = mem_format("var_%s", name);
    Property *member = new_member(rules, name, store_field(rules->store, saved_as));
    free(saved_as);
    return member;
}

Property *rules_member(Rules *rules, const char *name)
{
    Property *member = map_get(&rules->members, name);
    if (member)
        return member;
    /* It is every file's, so it outlasts the one that is being read. */
    Holdings *holdings = rules->holdings;
    rules->holdings = &rules->lasting;
    member = new_member(rules, name, world_variable(rules->store, name));
    rules->holdings = holdings;
    map_put(&rules->members, member->key.text->bytes, member);
    const Kind *kind;
    for (size_t i = 0; rules->host.get && (kind = store_kind_at(rules->store, i)); i++)
        if (schema_field(kind->schema, name))
            member->own = store_field(rules->store, name);
    return member;
}

#define BY_THE_LEDGER "only q:give, q:take, q:pay and q:loot change it"

void rules_define_members(Rules *rules)
{
    static const struct {
        const char *name;
        Property as;
    } built_in[] = {
        {"id", {.get = get_id, .changed_by = "it never changes"}},
        {"kind", {.get = get_kind, .changed_by = "it never changes"}},
        {"at", {.field = F_AT, .get = get_at, .changed_by = "use q:move"}},
        {"facing", {.field = F_FACING}},
        {"bag", {.get = get_bag, .changed_by = BY_THE_LEDGER}},
        {"party", {.field = F_PARTY, .changed_by = "only the party commands change it"}},
    };
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        Property *member = rules_member(rules, built_in[i].name);
        member->field = built_in[i].as.field;
        member->own = 0;
        member->get = built_in[i].as.get;
        member->changed_by = built_in[i].as.changed_by;
    }
    rules->target = rules_member(rules, "target");
    rules->state = rules_member(rules, "state");
}

void rules_lock_currency(Rules *rules, const Currency *currency)
{
    Property *member = rules_member(rules, currency->name);
    member->field = currency->field;
    member->own = 0;
    member->get = get_money;
    member->changed_by = BY_THE_LEDGER;
}

Object *machine_entity(Machine *machine, Value value)
{
    if (value.type != VALUE_TEXT)
        return value.type == VALUE_OBJECT ? value.object : NULL;
    machine->fuel -= LOOKUP_FUEL + value.text->length;
    Object *entity = value.text->length ? world_labelled(machine->world, value.text->bytes) : NULL;
    return rules_knows(entity) ? entity : NULL;
}

Place machine_place(Machine *machine, const RuleFile *source, Value value)
{
    if (value.type == VALUE_OBJECT) {
        /* One that has just been killed is still where it fell. */
        return value.object->life == OBJECT_LIVE
                   ? place_of(value.object)
                   : place_read(machine->world, object_get(value.object, F_AT));
    }
    if (value.type == VALUE_INT && !machine->world->tiles) {
        /* A room's num, which is searched for. */
        machine->fuel -= (int64_t)machine->world->rooms->templates.count;
        buf_clear(&machine->text);
        buf_add_int(&machine->text, value.integer);
        return place_named(machine->world, machine->text.data, NULL);
    }
    if (value.type != VALUE_TEXT) {
        machine->fuel -= 2 * (int64_t)value_count(value);
        return value.type == VALUE_RECORD ? place_read(machine->world, value) : (Place){0};
    }
    machine->fuel -= LOOKUP_FUEL;
    Place named = place_named(machine->world, value.text->bytes, source->area);
    return named.space ? named : place_of(machine_entity(machine, value));
}

static Object *owner_of(Machine *machine, Value value, const Property *member)
{
    Object *entity = machine_entity(machine, value);
    if (!entity)
        machine_fail(machine, "%s has no field \"%s\"",
                     value.type == VALUE_TEXT ? "a text that is no entity's id"
                                              : machine_type_name(value),
                     member->key.text->bytes);
    return entity;
}

/* NULL where the name means a variable. */
static const FieldSpec *own_field(const Object *entity, const Property *member)
{
    return member->own ? kind_spec(entity->template->kind, member->own) : NULL;
}

static bool is_markup(const FieldSpec *spec, Value value)
{
    return value.type == VALUE_TEXT && (spec->type == FIELD_TEXT || spec->type == FIELD_PROSE) &&
           strchr(value.text->bytes, '<');
}

static bool get_own(Machine *machine, Object *entity, const Property *member, Value *value)
{
    const RuleHost *host = &machine->rules->host;
    *value = host->get(host->context, entity, member->own);
    if (!is_markup(own_field(entity, member), *value))
        return true;
    buf_clear(&machine->text);
    markup_strip(&machine->text, value->text->bytes);
    return machine_text(machine, machine->text.data, machine->text.length, value);
}

/* A text may be a player's, so it is kept as markup that shows exactly that text. */
static bool set_own(Machine *machine, Object *entity, const Property *member, Value value)
{
    const RuleHost *host = &machine->rules->host;
    const FieldSpec *spec = own_field(entity, member);
    Buf *text = &machine->text;
    buf_clear(text);
    if (is_markup(spec, value)) {
        markup_escape(text, value.text->bytes);
        if (!machine_text(machine, text->data, text->length, &value))
            return false;
        buf_clear(text);
    }
    if (value.type != VALUE_NULL && !field_accepts(spec, value, text))
        return machine_fail(machine, "\"%s\" must be %s", spec->name, buf_text(text));
    return host->set(host->context, entity, member->own, value) ||
           machine_fail(machine, "\"%s\" of a %s cannot be set by a rule", spec->name,
                        entity->template->schema->name);
}

Object *machine_variables(Machine *machine, Template *variables)
{
    return variables->first_instance ? variables->first_instance
                                     : store_create(machine->world->store, variables, NULL);
}

bool machine_get(Machine *machine, Value from, const Property *member, Value *value)
{
    Object *entity = owner_of(machine, from, member);
    if (!entity)
        return false;
    if (own_field(entity, member))
        return get_own(machine, entity, member, value);
    *value = member->get ? member->get(machine, member, entity) : rules_get(entity, member->field);
    return true;
}

/* NULL if it may be set to this. */
static const char *objection(Machine *machine, const Object *entity, const Property *member,
                             Value value)
{
    const Breed *breed = rules_breed(machine->rules, entity->template);
    if (member->changed_by)
        return member->changed_by;
    if (machine->run.entry->flags & CODE_READS)
        return "a view may change nothing";
    if (entity->life != OBJECT_LIVE)
        return "the entity is gone";
    if (member->field == F_FACING) {
        Direction way = direction_named(value_as_text(value));
        return way != NO_DIRECTION && strcmp(directions[way].name, value_as_text(value)) == 0
                   ? NULL
                   : "it takes a direction, such as north";
    }
    if (breed && breed->family && !breed_field(breed, member))
        return "this kind of entity has no such q:field";
    if (member->field == F_GOLD && is_player(entity) &&
        (value.type != VALUE_INT || value.integer < 0))
        return "it takes a whole number, from 0";
    if (member == machine->rules->state && breed && breed->brain &&
        !brain_find_state(breed->brain, value))
        return "its brain has no such state";
    return NULL;
}

void rules_set(Rules *rules, Object *entity, const Property *member, Value value)
{
    Store *store = rules->store;
    if (member == rules->state && !value_equal(value, object_get(entity, member->field)))
        store_set(store, entity, F_BRAIN_UNTIL, NULL_VALUE);
    if (member == rules->target && rules->world->tiles && value_is_true(value))
        map_put_id(&rules->targeters, entity->id, rules);
    if (value.type == VALUE_NULL &&
        (rules->world->tiles || template_get(entity->template, member->field).type != VALUE_NULL))
        store_set_text(store, entity, member->field, RULES_NULL);
    else
        store_set(store, entity, member->field, value);
}

bool machine_set(Machine *machine, Value within, const Property *member, Value value)
{
    Object *entity = owner_of(machine, within, member);
    if (!entity || (value.type >= VALUE_OBJECT && !machine_storable(machine, value, &value)))
        return false;
    const char *why = objection(machine, entity, member, value);
    if (why)
        return machine_fail(machine, "\"%s\" cannot be set: %s", member->key.text->bytes, why);
    if (code_is_confined(machine->rules, machine->run.entry) &&
        !reach_allows_change(machine, entity))
        return false;
    if (machine->rules->tracers.count)
        trace_setting(machine, entity, member, value);
    if (own_field(entity, member))
        return set_own(machine, entity, member, value);
    rules_set(machine->rules, entity, member, value);
    return true;
}

void machine_empty_cache(Machine *machine, bool write)
{
    while (machine->cached > 0) {
        CachedField *entry = &machine->cache[machine->in_use[--machine->cached]];
        if (write && entry->writable)
            store_set(machine->world->store, entry->object, entry->member->field, entry->value);
        entry->object = entry->writable = NULL;
    }
}

/* Reads a rule world's entities and NPCs, and what makes and ends them. */
#include "realm_parts.h"

/* ---- Names and fields ---- */

static const Property *add_field(Reading *reading, Breed *breed, const char *name, bool private)
{
    Property *member = rules_member(reading->rules, name);
    if (!breed_field(breed, member))
        array_push(&breed->fields, (BreedField){member, .private = private});
    reading_declare(reading, NULL, NAME_FIELD, name, member);
    return member;
}

static void imply_field(Reading *reading, Breed *breed, const char *name, bool private,
                        const char *first)
{
    if (!breed_field(breed, rules_member(reading->rules, name)))
        declare_first_value(reading, NULL, breed, add_field(reading, breed, name, private), first);
}

static void declare_field(Reading *reading, const Node *node, Breed *breed, const char *name,
                          bool private)
{
    const Property *member = rules_member(reading->rules, name);
    if (strcmp(name, "bag") == 0) {
        reading_warning(reading, node, "the ledger keeps \"bag\", which begins empty");
        add_field(reading, breed, name, private);
    } else if (breed->fields.count >= MOST_PARTS)
        reading_error(reading, node, "an entity has at most %d fields", MOST_PARTS);
    else if (ledger_currency(reading->rules->world, name))
        reading_error(reading, node,
                      "\"%s\" is a q:currency, which only the ledger gives: use "
                      "start=, q:give or a q:drop",
                      name);
    else if (member->changed_by || member->field == F_FACING)
        reading_error(reading, node, "the world keeps the field \"%s\" itself", name);
    else if (breed_field(breed, member))
        reading_error(reading, node, "the entity has the field \"%s\" already", name);
    else
        add_field(reading, breed, name, private);
}

static bool is_field(const Node *node, const NodeAttribute *attribute)
{
    return !attribute->wrong && !tag_attribute(node->tag, attribute->name) &&
           name_is_ident(attribute->name);
}

static Family *family_of(Reading *reading, const char *kind)
{
    Rules *rules = reading->rules;
    Family *family = source_find(reading->source, NAME_KIND, kind);
    if (!family) {
        family = rules_own(rules, mem_new(sizeof *family));
        family->kind = rules_text(rules, kind);
        array_push(&rules->families, family);
        reading_declare(reading, NULL, NAME_KIND, kind, family);
    }
    return family;
}

static void add_hero_fields(Reading *reading, const Node *world, Breed *hero)
{
    const World *shared = reading->rules->world;
    bool loots = false;
    nodes_each (entity, world, "q:entity")
        loots |= node_child(entity, "q:loot") != NULL;
    array_each (currency, &shared->currencies)
        add_field(reading, hero, (*currency)->name, true);
    if (loots && shared->currencies.count == 0)
        imply_field(reading, hero, "gold", true, "0");
    if (loots || shared->currencies.count > 0 || node_child(world, "q:item") ||
        node_child(world, "q:trade") || node_child(world, "q:quest") || node_holds(world, "q:give"))
        add_field(reading, hero, "bag", true);
    if (node_child(world, "q:party"))
        add_field(reading, hero, "party", false);
    if (node_child(world, "q:quest"))
        imply_field(reading, hero, "quest", true, "{ {} }");
}

static void declare_fields(Reading *reading, const Node *node, Breed *breed)
{
    add_field(reading, breed, "at", false);
    add_field(reading, breed, "facing", false);
    array_each (attribute, &node->attributes)
        if (is_field(node, attribute))
            declare_field(reading, node, breed, attribute->name, false);
    nodes_each (field, node, "q:field")
        if (node_text(field, "name"))
            declare_field(reading, field, breed, node_text(field, "name"),
                          node_int(field, "private"));
    const BreedField *hp = breed_field(breed, rules_member(reading->rules, "hp"));
    if (hp)
        add_field(reading, breed, "max_hp", hp->private);
    imply_field(reading, breed, "target", false, "");
    if (node_child(node, "q:brain"))
        add_field(reading, breed, "state", false);
    if (breed == reading->hero)
        add_hero_fields(reading, node->parent, breed);
}

static Template *template_for(WholeRealm *whole, Reading *reading, const Node *node, bool is_npc)
{
    Realm *realm = &whole->realm;
    const char *name = node_text(node, "name");
    if (is_npc || !node_int(node, "per-player")) {
        if (!is_npc && node_int(node, "persist"))
            reading_warning(reading, node, "persist= has no meaning without per-player=\"true\"");
        return realm_add_template(whole, realm->entities, name, &(Slot){F_SINGLE, value_bool(true)},
                                  is_npc);
    }
    if (reading->hero) {
        reading_error(reading, node, "only one q:entity can be per-player");
        return NULL;
    }
    realm->keeps_heroes = node_int(node, "persist");
    realm->world->player_label = rules_word(realm->rules, name);
    return realm->hero;
}

static void declare_entity(WholeRealm *whole, Reading *reading, const Node *node, bool is_npc)
{
    const char *name = node_text(node, "name"), *kind = node_text(node, "kind");
    if (name && source_find(reading->source, NAME_ENTITY, name)) {
        reading_declare(reading, node, NAME_ENTITY, name, NULL);
        return;
    }
    Template *template = name ? template_for(whole, reading, node, is_npc) : NULL;
    if (!template)
        return;
    Breed *breed = rules_add_breed(reading->rules, template);
    reading_declare(reading, node, NAME_ENTITY, name, breed);
    breed->family = family_of(reading, kind ? kind : "");
    breed->family->near |= is_player_template(template) ? NEAR_RECORDS : NEAR_OTHERS;
    array_push(&breed->family->breeds, breed);
    if (is_player_template(template))
        reading->hero = breed;
    if (is_npc) {
        breed->npc_at =
            rules_word(reading->rules, node_text(node, "at") ? node_text(node, "at") : "");
    } else {
        Rate speed = node_rate(node, "speed");
        store_template_set(whole->realm.store, template, F_STEP_MICROS,
                           value_int(max_int(1, speed.period * 1000 / max_int(1, speed.count))));
    }
    declare_fields(reading, node, breed);
}

void realm_declare_entities(WholeRealm *whole, Reading *reading, const Node *world)
{
    size_t errors = reading->errors;
    nodes_each (node, world, "q:entity")
        declare_entity(whole, reading, node, false);
    nodes_each (node, world, "q:npc")
        declare_entity(whole, reading, node, true);
    if (!reading->hero && errors == 0)
        reading_error(reading, world, "the world needs a q:entity with per-player=\"true\"");
}

/* ---- What they hold ---- */

/* NULL for a tag whose name was wrong or taken. */
static Breed *breed_of(const Reading *reading, const Node *node)
{
    const char *text = node_text(node, "name");
    const Name *name = text ? map_get(&reading->source->names[NAME_ENTITY].by_text, text) : NULL;
    return name && name->line == node->line ? name->thing : NULL;
}

static void read_first_value(Reading *reading, const Node *node, Breed *breed, const char *name,
                             const char *text, bool has_max)
{
    Rules *rules = reading->rules;
    const Property *member = rules_member(rules, name);
    if (!breed_field(breed, member) || member->changed_by)
        return;
    declare_first_value(reading, node, breed, member, text);
    if (strcmp(name, "hp") == 0 && !has_max)
        declare_first_value(reading, node, breed, rules_member(rules, "max_hp"),
                            breed_field(breed, member)->first ? "{it.hp}" : text);
}

static void read_first_values(Reading *reading, const Node *node, Breed *breed)
{
    bool has_max = node_attribute(node, "max_hp");
    nodes_each (field, node, "q:field")
        has_max |= node_text(field, "name") && strcmp(node_text(field, "name"), "max_hp") == 0;
    array_each (attribute, &node->attributes)
        if (is_field(node, attribute))
            read_first_value(reading, node, breed, attribute->name, attribute->text, has_max);
    nodes_each (field, node, "q:field")
        if (node_text(field, "name"))
            read_first_value(reading, field, breed, node_text(field, "name"),
                             node_text(field, "value"), has_max);
}

static void read_drop(Reading *reading, const Node *node, Breed *breed)
{
    Rules *rules = reading->rules;
    const char *item = node_text(node, "item");
    Drop drop = {.chance = node_value(node, "chance").real};
    node_range(node, item ? "count" : "gold", &drop.least, &drop.most);
    if (item && reading_expect(reading, node, true, 'I', item))
        drop.good.item = rules_item(rules, reading->source, item);
    if (!item)
        drop.good.currency =
            ledger_currency(rules->world, ledger_currency(rules->world, "gold") ? "gold" : NULL);
    if (!item && !drop.good.currency)
        drop.good.currency = &rules->plain_gold;
    array_push(&breed->drops, drop);
}

static void compile_entity(Reading *reading, const Node *node)
{
    Rules *rules = reading->rules;
    Breed *breed = breed_of(reading, node);
    if (!breed)
        return;
    read_first_values(reading, node, breed);
    const Node *brain = node_child(node, "q:brain");
    if (brain && breed == reading->hero)
        reading_error(reading, brain, "a player's entity has no q:brain");
    if (brain) {
        breed->brain = declare_brain(reading, brain, breed);
        store_template_set(rules->store, breed->template, rules->state->field,
                           breed->brain->initial->name);
        rules->has_brains = true;
    }
    nodes_each (loot, node, "q:loot")
        nodes_each (drop, loot, "q:drop")
            read_drop(reading, drop, breed);
    if (breed->npc_at && *breed->npc_at)
        reading_expect(reading, node, true, 'Z', breed->npc_at);
}

static void read_death(Reading *reading, const Node *node)
{
    char *params = mem_format("%s, %s", node_text(node, "as"), node_text(node, "by"));
    Code *code = compile_block(reading, node, (Scope){params, 2, .flags = CODE_CALLED});
    free(params);
    Buf kind = {0};
    for (const char *rest = node_text(node, "kind"); list_next(&rest, &kind);) {
        Family *family = source_find(reading->source, NAME_KIND, kind.data);
        if (reading_expect(reading, node, true, 'K', kind.data) &&
            (family->deaths.count == 0 || family->deaths.items[family->deaths.count - 1] != code))
            array_push(&family->deaths, code);
    }
    buf_free(&kind);
}

static void read_spawn(WholeRealm *whole, Reading *reading, const Node *node, Map *repeats)
{
    const char *entity = node_text(node, "entity"), *zone = node_text(node, "area");
    const Breed *breed = reading_spawned_breed(reading, node);
    if (!zone || !reading_expect(reading, node, true, 'Z', zone) || !breed)
        return;
    /* Saved beasts know their spawn by this id, so it rests on what it makes, and where. */
    char *id = rules_own(reading->rules, mem_format("mob/%s@%s", entity, zone));
    size_t *earlier = map_get(repeats, id);
    if (earlier)
        id = rules_own(reading->rules, mem_format("%s#%zu", id, ++*earlier + 1));
    else
        map_put(repeats, id, rules_own(reading->rules, mem_new(sizeof *earlier)));
    Slot fields[] = {
        {F_MOB, value_retain(breed->template->key)},
        {F_IN, value_new_text(zone)},
        {F_COUNT, node_value(node, "count")},
        {F_NIGHT_COUNT, node_value(node, "night-count")},
        {F_RESPAWN, value_int(max_int(1, node_int(node, "respawn")))},
    };
    realm_add_template(whole, whole->realm.world->spawns, id, fields, COUNT_OF(fields));
}

void realm_compile_entities(WholeRealm *whole, Reading *reading, const Node *world)
{
    Map repeats = {0};
    nodes_each (node, world, "q:entity")
        compile_entity(reading, node);
    nodes_each (node, world, "q:npc")
        compile_entity(reading, node);
    nodes_each (node, world, "q:on-death")
        read_death(reading, node);
    nodes_each (node, world, "q:spawn")
        read_spawn(whole, reading, node, &repeats);
    map_free(&repeats);
    array_each (breed, &reading->rules->breeds) {
        Looks looks = {.kind = (*breed)->family ? value_as_text((*breed)->family->kind) : NULL};
        array_each (field, &(*breed)->fields)
            array_push(&looks.fields, (ShownField){value_as_text(field->member->key),
                                                   field->member->field, field->private});
        array_push(&whole->looks, looks);
    }
}

/* The functions of places and entities. */
#include "rules.h"

enum { NEAREST_TILES = 32, NEAREST_EXITS = 2, LISTING_FUEL = 30, EXIT_FUEL = 250 };

static Place place_at(RuleCall *call, size_t index)
{
    return machine_place(call->machine, call->source, call->args[index]);
}

static bool gives_place(RuleCall *call, Place place)
{
    return call->world->tiles ? rule_gives_new(call, place_new_value(call->world, place))
                              : rule_gives(call, value_object(place.space));
}

static int64_t reach_at(const RuleCall *call, size_t index, int64_t otherwise)
{
    return index < call->count
               ? (int64_t)floor(fmax(-1, fmin(value_to_real(call->args[index]), 0x1p40)))
               : otherwise;
}

/* A search through rooms costs by how far it may go. */
static bool pay_for_search(RuleCall *call, int64_t reach)
{
    return call->world->tiles ||
           rule_pay(call, EXIT_FUEL * (size_t)max_int(0, min_int(reach, FARTHEST_WAY)));
}

static bool tile_run(RuleCall *call)
{
    return gives_place(call, place_at(call, 0));
}

static bool walkable_run(RuleCall *call)
{
    return rule_gives(call, value_bool(place_is_walkable(call->world, place_at(call, 0))));
}

static bool ahead_run(RuleCall *call)
{
    return gives_place(call, place_ahead(call->world, place_at(call, 0),
                                         direction_named(value_as_text(call->args[1]))));
}

static bool distance_run(RuleCall *call)
{
    int64_t distance =
        place_distance(call->world, place_at(call, 0), place_at(call, 1), FARTHEST_WAY);
    return rule_gives(call, distance < 0 ? NULL_VALUE : value_int(distance)) &&
           pay_for_search(call, distance < 0 ? FARTHEST_WAY : distance);
}

static bool near_run(RuleCall *call)
{
    int64_t reach = reach_at(call, 2, 1);
    int64_t distance = place_distance(call->world, place_at(call, 0), place_at(call, 1), reach);
    return rule_gives(call, value_bool(distance >= 0 && distance <= reach)) &&
           pay_for_search(call, reach);
}

static bool sees_run(RuleCall *call)
{
    Place a = place_at(call, 0), b = place_at(call, 1);
    bool sees = place_sees(call->world, a, b);
    return rule_gives(call, value_bool(sees)) &&
           rule_pay(call, sees ? 2 * (size_t)place_distance(call->world, a, b, 0) : LISTING_FUEL);
}

static bool in_area_run(RuleCall *call)
{
    Place place = place_at(call, 0);
    const Zone *zone = tiles_zone(call->world->tiles, value_as_text(call->args[1]));
    return rule_gives(call,
                      value_bool(zone && place.space && box_holds(zone->box, place.x, place.y)));
}

static bool area_run(RuleCall *call)
{
    return gives_place(call, place_named(call->world, value_as_text(call->args[0]), call->area));
}

/* ---- Entities ---- */

typedef struct {
    Value label;
    Object *entity;
} Labelled;

static int compare_labels(const void *a, const void *b)
{
    return strcmp(value_as_text(((const Labelled *)a)->label),
                  value_as_text(((const Labelled *)b)->label));
}

/* Gives what was found, by id. */
static bool gives_found(RuleCall *call)
{
    Objects *found = &call->machine->found;
    if (!rule_pay(call, LISTING_FUEL * found->count))
        return false;
    ARRAY(Labelled) all = {0};
    objects_sort(found);
    array_each (entity, found)
        array_push(&all, (Labelled){world_new_label(call->world, *entity), *entity});
    array_sort(&all, compare_labels);
    found->count = 0;
    array_each (labelled, &all) {
        array_push(found, labelled->entity);
        value_release(labelled->label);
    }
    array_free(&all);
    return rule_gives_objects(call, found);
}

static Objects *nothing_found(RuleCall *call)
{
    call->machine->found.count = 0;
    return &call->machine->found;
}

void rules_add_instances(Objects *found, const Template *template)
{
    for (Object *object = template ? template->first_instance : NULL; object;
         object = object->next_instance)
        if (object->holder)
            array_push(found, object);
}

static bool heroes_run(RuleCall *call)
{
    const Object *any = world_first_player(call->world);
    rules_add_instances(nothing_found(call), any ? any->template : NULL);
    return gives_found(call);
}

static Template *mob_named(RuleCall *call, Value name)
{
    return world_template(store_kind(call->world->store, "mob"), value_as_text(name), call->area);
}

static bool entities_run(RuleCall *call)
{
    Objects *found = nothing_found(call);
    if (!call->world->tiles)
        rules_add_instances(found, mob_named(call, call->args[0]));
    array_each (breed, &call->machine->rules->breeds)
        if ((*breed)->family && (call->args[0].type == VALUE_NULL ||
                                 value_equal((*breed)->family->kind, call->args[0])))
            rules_add_instances(found, (*breed)->template);
    return gives_found(call);
}

static bool entity_run(RuleCall *call)
{
    Object *entity = call->args[0].object;
    return rule_gives(call, value_object(entity && entity->life == OBJECT_LIVE ? entity : NULL));
}

/* Which entities a `kind` argument means. */
typedef struct {
    unsigned near;
    const Family *family;
    const Template *mob;
} Wanted;

static Wanted read_wanted(RuleCall *call, Value kind)
{
    if (kind.type == VALUE_NULL)
        return (Wanted){.near = NEAR_ALL};
    if (call->world->tiles) {
        const Family *family = source_find(call->source, NAME_KIND, value_as_text(kind));
        return (Wanted){family ? family->near : 0, .family = family};
    }
    const Template *mob = mob_named(call, kind);
    return (Wanted){mob                                          ? NEAR_OTHERS
                    : strcmp(value_as_text(kind), "player") == 0 ? NEAR_RECORDS
                                                                 : 0,
                    .mob = mob};
}

static bool is_wanted(const Wanted *wanted, const Object *entity)
{
    if (!wanted->family)
        return wanted->mob ? entity->template == wanted->mob : rules_knows(entity);
    array_each (breed, &wanted->family->breeds)
        if ((*breed)->template == entity->template)
            return true;
    return false;
}

static bool nearest_run(RuleCall *call)
{
    Place from = place_at(call, 0);
    const Object *itself = rule_entity(call, call->args[0]);
    Wanted wanted = read_wanted(call, call->args[1]);
    int64_t reach = reach_at(call, 2, call->world->tiles ? NEAREST_TILES : NEAREST_EXITS),
            least = 0;
    Objects *found = nothing_found(call);
    place_find_near(call->world, from, reach, wanted.near, found);
    Object *best = NULL;
    array_each (other, found) {
        if (*other == itself || !is_wanted(&wanted, *other))
            continue;
        int64_t distance = place_distance(call->world, from, place_of(*other), reach);
        if (!best || distance < least || (distance == least && (*other)->id < best->id)) {
            best = *other;
            least = distance;
        }
    }
    return rule_gives(call, value_object(best)) && rule_pay(call, 2 * found->count) &&
           pay_for_search(call, reach);
}

/* Its target, if that stands next to it. */
static Object *foe_of(RuleCall *call, Object *entity)
{
    Object *foe = rule_entity(call, rules_get(entity, call->machine->rules->target->field));
    int64_t distance = place_distance(call->world, place_of(entity), place_of(foe), 0);
    return foe != entity && distance >= 0 && distance <= 1 ? foe : NULL;
}

static bool fighting_run(RuleCall *call)
{
    Objects *found = nothing_found(call);
    /* The map may hold some that have no target, and how many depends on its history. So that a
     * replay has the same fuel, only those found are paid for. */
    int64_t fuel = call->machine->fuel;
    map_each (entry, &call->machine->rules->targeters) {
        Object *entity = store_object(call->world->store, entry->id);
        if (rules_knows(entity) && foe_of(call, entity))
            array_push(found, entity);
    }
    call->machine->fuel = fuel;
    return gives_found(call);
}

static bool in_fight_run(RuleCall *call)
{
    Object *entity = call->args[0].object;
    Objects *found = nothing_found(call);
    if (entity && entity->life == OBJECT_LIVE)
        place_find_near(call->world, place_of(entity), 1, NEAR_ALL, found);
    bool fights = false;
    array_each (other, found) {
        const Object *foe = foe_of(call, *other);
        fights |= foe && (foe == entity || *other == entity);
    }
    return rule_gives(call, value_bool(fights));
}

const RuleFunction rules_place_functions[] = {
    {"tile", "x", "v", tile_run, "The tile of an entity or of its id, as `{x, y}`; or null.",
     .only = IN_REALM},
    {"walkable", "x", "v", walkable_run, "Whether the tile is on the map, and no wall.",
     .only = IN_REALM},
    {"ahead", "x, direction", "vD", ahead_run,
     .help = "The next tile that way, or the room that the exit leads to; otherwise null."},
    {"distance", "a, b", "vv", distance_run,
     .help =
         "The tiles between two, with a diagonal as one, or the exits, up to 40; otherwise null."},
    {"near", "a, b, n", "vv|n", near_run,
     .help = "Whether they are within n, which is 1 if not given."},
    {"sees", "a, b", "vv", sees_run,
     .help = "Whether no wall stands on the line between them; in rooms, whether they share one."},
    {"in_area", "x, name", "vZ", in_area_run, "Whether it is in that area of the map.",
     .only = IN_REALM},
    {"area", "name", "Z", area_run, "The area's middle, or the walkable tile nearest to that.",
     .only = IN_REALM},
    {"heroes", "", "", heroes_run, "The players in the world, by id.", .gives = GIVES_ENTITIES},
    {"entities", "kind", "|K", entities_run,
     "The entities of a kind, or all of them, by id. In an area: the mobs that have this template.",
     .gives = GIVES_ENTITIES},
    {"entity", "id", "o", entity_run, "The entity that has this id, or null.",
     .gives = GIVES_ENTITY},
    {"nearest", "x, kind, n", "v|Kn", nearest_run,
     "The nearest other of that kind within n tiles (32) or exits (2), or null. In an area, the "
     "kind is a mob's id or `'player'`.",
     .gives = GIVES_ENTITY},
    {"fighting", "", "", fighting_run, "The entities that stand next to their `target`, by id.",
     GIVES_ENTITIES, IN_REALM, .sees_fields = true},
    {"in_fight", "x", "o", in_fight_run,
     "Whether it is next to its target, or is the target of one next to it.", .only = IN_REALM,
     .sees_fields = true},
    {0},
};

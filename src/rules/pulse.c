/* What happens by itself in a world of areas: once a second, and only near players. Each player
 * has its own tick of the second, so the work is spread evenly. */
#include "trigger.h"

enum { AWAKE_EXITS = 2 };

static bool is_first_sight(Rules *rules, Object *object)
{
    Map *pulsed = &rules->triggers->pulsed;
    bool first = !map_get_id(pulsed, object->id);
    if (first)
        map_put_id(pulsed, object->id, rules);
    return first;
}

static void consider(Rules *rules, Object *object, Objects *due)
{
    const Conduct *conduct = triggers_conduct(rules, object->template);
    if ((conduct->brain || conduct->events[HOOK_AFTER] >> TRIGGER_PULSE & 1) &&
        is_first_sight(rules, object))
        array_push(due, object);
}

static void find_around(Rules *rules, Object *player, Objects *due)
{
    Object *room = player->holder;
    contents_each (thing, player)
        consider(rules, thing, due);
    if (!is_first_sight(rules, room))
        return;
    if (rules_concern(rules, room->template, TRIGGER_PULSE, HOOK_AFTER))
        array_push(due, room);
    contents_each (thing, room)
        if (!is_player(thing))
            consider(rules, thing, due);
    Objects *near = &rules->machine.found;
    near->count = 0;
    place_find_near(rules->world, place_of(room), AWAKE_EXITS, NEAR_OTHERS, near);
    array_each (mob, near)
        consider(rules, *mob, due);
}

static void pulse(Rules *rules)
{
    Store *store = rules->store;
    uint64_t rate = (uint64_t)store_tick_rate(store), phase = (uint64_t)store_tick(store) % rate;
    if (phase == 0)
        map_free(&rules->triggers->pulsed);
    Objects due = {0};
    store_begin(store);
    for (Object *player = world_first_player(rules->world); player; player = player->next_instance)
        if (player->id % rate == phase && player->holder)
            find_around(rules, player, &due);
    objects_sort(&due);
    array_each (each, &due) {
        Object *object = *each;
        rules_fire(rules, object->template, &(Occasion){TRIGGER_PULSE, HOOK_AFTER, .self = object});
        const Brain *brain = triggers_conduct(rules, object->template)->brain;
        if (brain && object->life == OBJECT_LIVE)
            brain_step(rules, brain, object, (int)rate);
    }
    store_commit(store);
    array_free(&due);
}

void rules_tick(Rules *rules)
{
    if (rules->triggers->has_brains || rules_listen(rules, TRIGGER_PULSE, HOOK_AFTER))
        pulse(rules);
    rules_run_everies(rules);
    rules_tell_builders(rules);
}

/* Which triggers a template has, and firing them. */
#include "trigger.h"

#include "reading.h"

const char *const trigger_event_names[] = {
    "load",  "reset", "enter",  "leave", "arrive", "speech", "command", "pulse", "get",
    "drop",  "put",   "give",   "use",   "wear",   "remove", "buy",     "sell",  "open",
    "close", "lock",  "unlock", "fight", "death",  "change", NULL};

_Static_assert(COUNT_OF(trigger_event_names) == TRIGGER_EVENTS + 1, "each event needs a name");

Triggers *triggers_new(void)
{
    return mem_new(sizeof(Triggers));
}

static void forget_conducts(Triggers *triggers)
{
    map_each (entry, &triggers->conducts) {
        Conduct *conduct = entry->value;
        array_free(&conduct->triggers);
        if (conduct != &triggers->none)
            free(conduct);
    }
    map_free(&triggers->conducts);
}

static void detach_all(Triggers *triggers)
{
    forget_conducts(triggers);
    map_each (entry, &triggers->attached) {
        array_free((TriggerList *)entry->value);
        free(entry->value);
    }
    array_free(&triggers->for_all);
    map_free(&triggers->attached);
    map_free(&triggers->brains);
    triggers->events[HOOK_BEFORE] = triggers->events[HOOK_AFTER] = 0;
    triggers->has_brains = false;
}

void triggers_free(Triggers *triggers)
{
    detach_all(triggers);
    map_free(&triggers->pulsed);
    free(triggers);
}

static TriggerList *list_of(Triggers *triggers, const Template *owner)
{
    TriggerList *list = map_get_id(&triggers->attached, (uintptr_t)owner);
    if (!list) {
        list = mem_new(sizeof *list);
        map_put_id(&triggers->attached, (uintptr_t)owner, list);
    }
    return list;
}

static void attach(Triggers *triggers, const Trigger *trigger, const Template *owner)
{
    TriggerList *list = owner ? list_of(triggers, owner) : &triggers->for_all;
    if (list->count == 0 || list->items[list->count - 1] != trigger)
        array_push(list, trigger);
    for (HookTime time = HOOK_BEFORE; time <= HOOK_AFTER; time++)
        triggers->events[time] |= trigger->events[time];
    triggers->has_brains |= trigger->brain != NULL;
}

void triggers_index(Rules *rules)
{
    size_t order = 0;
    detach_all(rules->triggers);
    array_each (source, &rules->sources) {
        array_each (attachment, &(*source)->attachments) {
            attachment->trigger->order = order++;
            attach(rules->triggers, attachment->trigger, attachment->owner);
        }
        array_each (name, &(*source)->names[NAME_BRAIN].all)
            map_put(&rules->triggers->brains, (*name)->text,
                    (Brain *)((Trigger *)(*name)->thing)->brain);
    }
}

/* ---- What a template has ---- */

static bool holds_word(Value value, const char *word)
{
    for (size_t i = 0; i < value_count(value); i++)
        if (strcmp(value_as_text(value_at(value, i)), word) == 0)
            return true;
    return strcmp(value_as_text(value), word) == 0;
}

static bool suits(Store *store, const Trigger *trigger, const Template *owner)
{
    Buf item = {0};
    bool found = !trigger->having;
    for (const char *rest = trigger->having; !found && list_next(&rest, &item);) {
        char *word = item.data;
        Value value = template_get(owner, store_field(store, strsep(&word, ":")));
        found = word ? holds_word(value, word) : value_is_true(value);
    }
    buf_free(&item);
    return found;
}

static void take_on(Rules *rules, Conduct *conduct, const TriggerList *list, const Template *owner)
{
    array_each (each, list) {
        const Trigger *trigger = *each;
        if (trigger->kind != owner->kind || !suits(rules->store, trigger, owner) ||
            !reach_covers(trigger->source, trigger->builder, owner->area))
            continue;
        if (trigger->brain)
            conduct->brain = trigger->brain;
        else
            array_push(&conduct->triggers, trigger);
        for (HookTime time = HOOK_BEFORE; time <= HOOK_AFTER; time++)
            conduct->events[time] |= trigger->events[time];
    }
}

static int compare_order(const void *a, const void *b)
{
    return (*(const Trigger *const *)a)->order < (*(const Trigger *const *)b)->order ? -1 : 1;
}

const Conduct *triggers_conduct(Rules *rules, const Template *owner)
{
    Triggers *triggers = rules->triggers;
    if (triggers->edition != store_edition(rules->store)) {
        forget_conducts(triggers);
        triggers->edition = store_edition(rules->store);
    }
    Conduct *known = map_get_id(&triggers->conducts, (uintptr_t)owner);
    if (known)
        return known;
    Conduct conduct = {0};
    const TriggerList *own = map_get_id(&triggers->attached, (uintptr_t)owner);
    take_on(rules, &conduct, &triggers->for_all, owner);
    if (own)
        take_on(rules, &conduct, own, owner);
    array_sort(&conduct.triggers, compare_order);
    known = &triggers->none;
    if (conduct.brain || conduct.triggers.count > 0) {
        known = mem_new(sizeof *known);
        *known = conduct;
    }
    map_put_id(&triggers->conducts, (uintptr_t)owner, known);
    return known;
}

bool rules_listen(const Rules *rules, TriggerEvent event, HookTime time)
{
    return rules->triggers->events[time] >> event & 1;
}

bool rules_concern(Rules *rules, const Template *owner, TriggerEvent event, HookTime time)
{
    return rules_listen(rules, event, time) &&
           triggers_conduct(rules, owner)->events[time] >> event & 1;
}

/* ---- Filters ---- */

/* "pu*ll" takes pu, pul and pull; "*" alone takes anything. */
static bool is_command(const char *typed, const char *pattern)
{
    size_t least = strcspn(pattern, "*"), length = strlen(typed);
    if (!pattern[least])
        return text_equal(typed, pattern);
    return strcmp(pattern, "*") == 0 ||
           (length >= least && strncasecmp(typed, pattern, least) == 0 &&
            strncasecmp(typed + least, pattern + least + 1, length - least) == 0);
}

static bool is_direction(const char *name, const char *written)
{
    Direction direction = direction_named(written);
    return text_equal(name, direction == NO_DIRECTION ? written : directions[direction].name);
}

static bool any_fits(const char *list, const char *text,
                     bool (*fits)(const char *text, const char *item))
{
    Buf item = {0};
    bool found = !list;
    while (!found && text && list_next(&list, &item))
        found = fits(text, item.data);
    buf_free(&item);
    return found;
}

static bool is_wanted_actor(const Trigger *trigger, const Occasion *occasion)
{
    TriggerEvent event = occasion->event;
    Who who = trigger->who;
    if (who == WHO_BY_EVENT)
        who = !occasion->actor || event == TRIGGER_FIGHT || event == TRIGGER_DEATH ||
                      event == TRIGGER_ARRIVE
                  ? WHO_ANYONE
                  : WHO_PLAYERS;
    return who == WHO_ANYONE ||
           (occasion->actor && is_player(occasion->actor) == (who == WHO_PLAYERS));
}

static bool is_wanted_thing(const Trigger *trigger, const Object *thing)
{
    for (Template **each = trigger->things; each && *each; each++)
        if (thing && thing->template == *each)
            return true;
    return !trigger->things;
}

/* Each owner has its own phase. */
static bool is_due(const Store *store, const Trigger *trigger, const Object *owner)
{
    uint64_t second = (uint64_t)(store_tick(store) / store_tick_rate(store));
    return (second + owner->id) % (uint64_t)((trigger->interval + SECOND - 1) / SECOND) == 0;
}

static bool passes(Rules *rules, const Trigger *trigger, const Occasion *occasion)
{
    bool is_pulse = occasion->event == TRIGGER_PULSE;
    return trigger->events[occasion->time] >> occasion->event & 1 &&
           (!is_pulse || is_due(rules->store, trigger, occasion->self)) &&
           is_wanted_actor(trigger, occasion) && is_wanted_thing(trigger, occasion->thing) &&
           any_fits(trigger->commands, occasion->word, is_command) &&
           any_fits(trigger->directions, occasion->word, is_direction) &&
           any_fits(trigger->words, occasion->text, text_mentions) &&
           !((trigger->alone || is_pulse) &&
             rules_count_waits(rules, trigger->code, occasion->self)) &&
           (trigger->chance >= 1 || rules_draw(rules->store) < trigger->chance);
}

/* ---- Firing ---- */

static bool run(Rules *rules, const Trigger *trigger, const Occasion *occasion)
{
    Value args[] = {value_object(occasion->self),
                    value_object(occasion->actor),
                    value_object(occasion->thing),
                    value_object(occasion->target),
                    occasion->text ? value_new_text(occasion->text) : NULL_VALUE,
                    occasion->word ? value_new_text(occasion->word) : NULL_VALUE};
    Ending ending = rules_attempt(rules, trigger->code, args);
    for (size_t i = 0; i < COUNT_OF(args); i++)
        value_release(args[i]);
    if (ending.is_answer) {
        rules_tell_why(rules, occasion->actor);
        return occasion->time == HOOK_AFTER;
    }
    if (ending.outcome != RUN_DONE)
        return true;
    return occasion->time == HOOK_AFTER ||
           (!ending.vetoed && (occasion->event != TRIGGER_COMMAND || ending.passed));
}

bool rules_fire(Rules *rules, const Template *owner, const Occasion *occasion)
{
    if (!rules_concern(rules, owner, occasion->event, occasion->time))
        return true;
    for (size_t i = 0; occasion->self->life == OBJECT_LIVE; i++) {
        const TriggerList *list = &triggers_conduct(rules, owner)->triggers;
        if (i >= list->count)
            break;
        const Trigger *trigger = list->items[i];
        if (passes(rules, trigger, occasion) && !run(rules, trigger, occasion))
            return false;
    }
    return true;
}

bool rules_has_brain(const Rules *rules, const char *name)
{
    return map_get(&rules->triggers->brains, name) != NULL;
}

bool rules_think(Rules *rules, Object *mob, const char *name)
{
    const Brain *brain = map_get(&rules->triggers->brains, name);
    if (!brain || (rules->triggers->has_brains && triggers_conduct(rules, mob->template)->brain))
        return false;
    brain_step(rules, brain, mob, store_tick_rate(rules->store));
    return true;
}

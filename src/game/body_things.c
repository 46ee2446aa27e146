/* What things are, what they weigh, and where they are worn. */
#include "body_parts.h"

/* Sums stop here, far below an overflow. */
#define HEAVIEST (INT64_MAX / 1024)

const char *item_category(const Object *item)
{
    static const struct {
        FieldId field;
        const char *category;
    } signs[] = {
        {F_MONEY, "money"},        {F_DAMAGE, "weapon"}, {F_BURNS, "light"},
        {F_SIPS_MAX, "drink"},     {F_LIQUID, "drink"},  {F_NOURISHES, "food"},
        {F_CAPACITY, "container"}, {F_ARMOUR, "armour"}, {F_WEAR, "clothing"},
    };
    const char *given = object_text(item, F_CATEGORY);
    for (size_t i = 0; !*given && i < COUNT_OF(signs); i++)
        if (object_get(item, signs[i].field).type != VALUE_NULL)
            return signs[i].category;
    return *given ? given : "other";
}

bool item_is(const Object *item, const char *category)
{
    return strcmp(item_category(item), category) == 0;
}

bool is_vessel(const Object *thing)
{
    return is_item(thing) && (object_int(thing, F_SIPS_MAX) || *object_text(thing, F_LIQUID));
}

int64_t sips_in(const Object *vessel)
{
    if (!*object_text(vessel, F_LIQUID))
        return 0;
    int64_t most = object_int(vessel, F_SIPS_MAX);
    Value sips = object_get(vessel, F_SIPS);
    return !most ? INT64_MAX : sips.type == VALUE_INT ? min_int(sips.integer, most) : most;
}

int64_t weight_of(const Object *thing, int64_t count)
{
    return min_int(HEAVIEST, object_int(thing, F_WEIGHT) * count + load_of(thing));
}

int64_t load_of(const Object *who)
{
    int64_t load = 0;
    contents_each (thing, who)
        load = min_int(HEAVIEST, load + weight_of(thing, object_count(thing)));
    return load;
}

int64_t most_load_of(const Object *who)
{
    if (!is_player(who))
        return 100 + 20 * object_int(who, F_LEVEL);
    return object_int(who, F_RANK) > ROLE_PLAYER ? HEAVIEST
                                                 : max_int(1, figure_of(who, FIGURE_CARRYING));
}

bool is_overloaded(const Object *who)
{
    int64_t held = 0;
    contents_each (thing, who)
        held++;
    return held > MOST_HELD || load_of(who) > most_load_of(who);
}

bool item_may_leave(const Object *thing, Buf *why)
{
    bool cursed = object_bool(thing, F_CURSED) && object_int(thing->holder, F_RANK) == ROLE_PLAYER;
    if (!cursed && (!is_worn(thing) || is_in_hand(thing)))
        return true;
    buf_add(why, cursed ? "You cannot let go of " : "You must remove ");
    act_add_name(why, thing, 1);
    return buf_fail(why, "%s", cursed ? ": it is cursed." : " first.");
}

Outcome check_level_for(Call *call, const Object *item)
{
    if (object_int(item, F_LEVEL) <= object_int(call->actor, F_LEVEL) ||
        object_int(call->actor, F_RANK) > ROLE_PLAYER)
        return DONE;
    return refuse(call, "You must be level %lld to use %s.", (long long)object_int(item, F_LEVEL),
                  name_of(call, item));
}

void use_up(World *world, Object *thing)
{
    world_remove(world, store_split(world->store, thing, 1));
}

bool item_fits(const Object *item, const char *slot)
{
    return list_find(object_get(item, F_WEAR), slot) >= 0;
}

bool is_in_hand(const Object *thing)
{
    const char *slot = object_text(thing, F_SLOT);
    return strcmp(slot, "wield") == 0 || strcmp(slot, "hold") == 0;
}

bool is_in_use(const Object *thing)
{
    if (!is_worn(thing) || strcmp(object_text(thing, F_SLOT), "hold") != 0)
        return is_worn(thing);
    bool belongs_elsewhere =
        value_count(object_get(thing, F_WEAR)) || *object_text(thing, F_DAMAGE);
    return (item_fits(thing, "hold") || !belongs_elsewhere) &&
           (!is_player(thing->holder) ||
            object_int(thing, F_LEVEL) <= object_int(thing->holder, F_LEVEL));
}

Object *worn_at(const Object *who, const char *slot)
{
    contents_each (thing, who)
        if (is_worn(thing) && strcmp(object_text(thing, F_SLOT), slot) == 0)
            return thing;
    return NULL;
}

void worn_add_place(Buf *out, const Object *thing)
{
    const char *slot = object_text(thing, F_SLOT);
    if (is_in_hand(thing)) {
        bool wielded = strcmp(slot, "wield") == 0;
        bool left_handed = strcmp(object_text(thing->holder, F_DOMINANT_HAND), "left") == 0;
        buf_add(out, wielded == left_handed ? "left" : "right");
        return;
    }
    int earlier = 0;
    for (const Object *other = thing->previous; other; other = other->previous)
        earlier += strcmp(object_text(other, F_SLOT), slot) == 0;
    buf_add(out, slot);
    if (earlier)
        buf_add_int(out, earlier + 1);
}

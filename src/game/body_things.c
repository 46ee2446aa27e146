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
    if (!cursed && !is_worn(thing))
        return true;
    buf_add(why, cursed ? "You cannot let go of " : "You must remove ");
    act_add_name(why, thing, 1);
    return buf_fail(why, "%s", cursed ? ": it is cursed." : " first.");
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
    bool wielded = strcmp(slot, "wield") == 0;
    if (wielded || strcmp(slot, "hold") == 0) {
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

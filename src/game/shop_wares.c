#include "shop_wares.h"

enum { BEST_DISCOUNT = 30, FAME_PER_PERCENT = 500 };

/* ---- Prices ---- */

static int64_t discount_for(const Object *customer)
{
    int64_t renown = min_int(object_int(customer, F_FAME_LIFETIME) / FAME_PER_PERCENT, 10);
    return max_int(-BEST_DISCOUNT,
                   min_int(figure_of(customer, FIGURE_HAGGLING) + renown, BEST_DISCOUNT));
}

static int64_t price_for(const Call *call, const Template *shop, int64_t worth)
{
    int64_t parts = worth * template_int(shop, F_ASKS) * (100 - discount_for(call->actor));
    return max_int(max_int(1, worth), (parts + 9999) / 10000);
}

/* Its value, less what has been used of it. */
static int64_t worth_of(const Object *thing)
{
    int64_t worth = object_int(thing, F_VALUE);
    int64_t charges = template_int(thing->template, F_CHARGES);
    int64_t minutes = template_int(thing->template, F_BURNS) / MINUTE;
    if (object_int(thing, F_CHARGES) < charges)
        worth = worth * (object_int(thing, F_CHARGES) + 1) / (charges + 1);
    if (object_int(thing, F_BURNS) / MINUTE < minutes)
        worth = worth * (object_int(thing, F_BURNS) / MINUTE) / max_int(1, minutes);
    return worth;
}

int64_t offer_for(const Call *call, const Template *shop, const Object *thing)
{
    Value categories = template_get(shop, F_BUYS);
    if (money_in(thing, 1) ||
        (list_find(categories, "all") < 0 && list_find(categories, item_category(thing)) < 0))
        return 0;
    int64_t worth = worth_of(thing);
    return min_int(worth,
                   worth * template_int(shop, F_PAYS) * (100 + discount_for(call->actor)) / 10000);
}

/* ---- Who serves, and with what ---- */

/* How many hours until it opens. */
static int64_t wait_for(const World *world, const Template *shop)
{
    Value hours = template_get(shop, F_HOURS);
    int64_t now = hour_of_day(world), wait = world->day && value_count(hours) ? 24 : 0;
    for (size_t i = 0; i < value_count(hours); i++) {
        int64_t open = member_int(value_at(hours, i), "open");
        int64_t length = (member_int(value_at(hours, i), "close") - open + 47) % 24 + 1;
        int64_t since = (now - open + 24) % 24;
        wait = min_int(wait, since < length ? 0 : 24 - since);
    }
    return wait;
}

static Outcome check_counter(Call *call, Counter counter)
{
    const char *name = name_of(call, counter.mob);
    int64_t wait = wait_for(call->world, counter.shop);
    if (wait > 0)
        return refuse(call, "%s has shut up shop until %d:00.", name,
                      (int)((hour_of_day(call->world) + wait) % 24));
    if (is_fighting(counter.mob) || is_unconscious(counter.mob))
        return refuse(call, "%s is in no state to trade.", name);
    if (object_int(call->actor, F_RANK) == ROLE_PLAYER &&
        (traits_of(call->game, call->actor) & TRAIT_INVISIBLE) &&
        !can_see(call->game, counter.mob, call->actor))
        return refuse(call, "%s does not trade with the invisible.", name);
    return DONE;
}

Counters find_counters(Call *call)
{
    Counters counters = {0};
    refuse(call, "There is no shop here.");
    contents_each (mob, call->room) {
        Counter counter = {mob, shop_kept_by(call->game, mob)};
        bool is_new = counter.shop != NULL;
        array_each (other, &counters)
            is_new = is_new && other->shop != counter.shop;
        if (is_new && check_counter(call, counter) == DONE)
            array_push(&counters, counter);
    }
    return counters;
}

bool always_has(const Template *shop, const Template *item)
{
    Value sells = template_get(shop, F_SELLS);
    for (size_t i = 0; i < value_count(sells); i++)
        if (value_equal(value_member(value_at(sells, i), "item"), item->key))
            return !value_as_bool(template_get(item, F_UNIQUE));
    return false;
}

static void add_own_wares(Call *call, Counter counter, Wares *wares)
{
    Value sells = template_get(counter.shop, F_SELLS);
    for (size_t i = 0; i < value_count(sells); i++) {
        Template *item = kind_template(call->game->items, member_text(value_at(sells, i), "item"));
        if (!item || template_int(item, F_MONEY) || value_as_bool(template_get(item, F_FIXED)) ||
            !world_may_make(call->world, item))
            continue;
        int64_t worth =
            max_int(template_int(item, F_VALUE), member_int(value_at(sells, i), "price"));
        array_push(wares, (Ware){counter, item, NULL, price_for(call, counter.shop, worth),
                                 value_as_bool(template_get(item, F_UNIQUE)) ? 1 : INT64_MAX});
    }
}

static bool is_for_sale(Counter counter, const Object *thing)
{
    return !is_worn(thing) && !thing->first && worth_of(thing) > 0 && !money_in(thing, 1) &&
           !object_bool(thing, F_FIXED) && !always_has(counter.shop, thing->template);
}

bool is_one_of(const Call *call, const Ware *ware, const Object *thing)
{
    return ware->thing && thing->template == ware->item && thing->holder == ware->at.mob &&
           is_for_sale(ware->at, thing) &&
           price_for(call, ware->at.shop, worth_of(thing)) == ware->price;
}

static void add_second_hand(Call *call, Counter counter, Wares *wares)
{
    contents_each (thing, counter.mob) {
        if (!is_for_sale(counter, thing))
            continue;
        Ware *alike = NULL;
        array_each (ware, wares)
            alike = is_one_of(call, ware, thing) ? ware : alike;
        if (alike)
            alike->stock += object_count(thing);
        else
            array_push(wares,
                       (Ware){counter, thing->template, thing,
                              price_for(call, counter.shop, worth_of(thing)), object_count(thing)});
    }
}

Wares find_wares(Call *call, const Counters *counters)
{
    Wares wares = {0};
    array_each (counter, counters) {
        add_own_wares(call, *counter, &wares);
        add_second_hand(call, *counter, &wares);
    }
    return wares;
}

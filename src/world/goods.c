/* Money and things, as the ledger moves them. Its counts are in ledger.c. */
#include "internal.h"

#include "loam/world/ledger.h"

#include <inttypes.h>

/* What a stack can count, and how many things that do not stack one gift may be. */
enum { MOST_IN_A_STACK = 1000000000, MOST_APART = 1000, CHANCE_STEPS = 1000000 };

const Currency *ledger_add_currency(World *world, const char *name)
{
    Currency *currency = mem_new(sizeof *currency);
    *currency = (Currency){mem_copy_text(name), world_variable(world->store, name)};
    array_push(&world->currencies, currency);
    return currency;
}

const Currency *ledger_currency(const World *world, const char *name)
{
    array_each (currency, &world->currencies)
        if (!name || strcmp((*currency)->name, name) == 0)
            return *currency;
    return NULL;
}

Template *ledger_item(const World *world, const char *name, const Template *near)
{
    const Kind *items = store_kind(world->store, "item");
    return world_template(items, name, world->tiles ? world_sole_area(world) : near);
}

bool ledger_read_amount(Value value, int64_t *amount, Buf *why)
{
    /* 10 / 2 gives a real, and some clients write every number as one. */
    bool whole_real = value.type == VALUE_REAL && value.real >= 0 &&
                      value.real <= (double)MOST_MONEY && value.real == (double)(int64_t)value.real;
    *amount = whole_real ? (int64_t)value.real : value_as_int(value);
    return whole_real || (value.type == VALUE_INT && *amount >= 0 && *amount <= MOST_MONEY) ||
           buf_fail(why, "An amount is a whole number from 0 to %" PRId64 ".", MOST_MONEY);
}

static const char *shown_name(Good good)
{
    return good.currency ? good.currency->name : template_id(good.item);
}

static const char *booked_name(Good good)
{
    return good.currency ? good.currency->name : template_key(good.item);
}

static int64_t money_of(const Object *holder, const Currency *currency)
{
    /* A template's value was never booked, so only the object's own counts. */
    const Slot *own = slots_find(&holder->fields, currency->field);
    return own ? max_int(0, value_as_int(own->value)) : 0;
}

int64_t ledger_held(const Object *holder, Good good)
{
    if (good.currency)
        return money_of(holder, good.currency);
    int64_t count = 0;
    contents_each (thing, holder)
        count += thing->template == good.item ? object_count(thing) : 0;
    return count;
}

static int compare_template_ids(const void *a, const void *b)
{
    return strcmp(template_id((*(Object *const *)a)->template),
                  template_id((*(Object *const *)b)->template));
}

Value ledger_new_bag(const Object *holder)
{
    Objects things = {0};
    contents_each (thing, holder)
        array_push(&things, thing);
    array_sort(&things, compare_template_ids);
    ARRAY(Value) pairs = {0};
    array_each (thing, &things) {
        if (thing == things.items || compare_template_ids(thing - 1, thing) != 0) {
            array_push(&pairs, value_new_text(template_id((*thing)->template)));
            array_push(&pairs, value_int(0));
        }
        pairs.items[pairs.count - 1].integer += object_count(*thing);
    }
    Value bag = value_new_record(pairs.items, pairs.count / 2);
    array_free(&pairs);
    array_free(&things);
    return bag;
}

static bool check_amount(const Object *who, int64_t amount, Buf *why)
{
    if (who->life != OBJECT_LIVE)
        return buf_fail(why, "They are gone.");
    return ledger_read_amount(value_int(amount), &amount, why);
}

static bool has_enough(const Object *from, Good good, int64_t amount, Buf *why)
{
    return check_amount(from, amount, why) &&
           (ledger_held(from, good) >= amount || buf_fail(why, "Not enough %s.", shown_name(good)));
}

static bool has_room(const Object *to, Good good, int64_t amount, Buf *why)
{
    int64_t most = good.currency                                      ? MOST_MONEY
                   : value_as_bool(template_get(good.item, F_STACKS)) ? MOST_IN_A_STACK
                                                                      : MOST_APART;
    return check_amount(to, amount, why) &&
           (amount <= most - ledger_held(to, good) ||
            buf_fail(why, "That is too much %s to hold.", shown_name(good)));
}

static void add_money(World *world, Object *holder, const Currency *currency, int64_t amount)
{
    store_set_int(world->store, holder, currency->field, money_of(holder, currency) + amount);
}

static void forfeit_if_unique(World *world, const Object *thing, int64_t count)
{
    if (!object_bool(thing, F_UNIQUE))
        return;
    const char *key = template_key(thing->template);
    ledger_book(world, key, "unique",
                -min_int(count, max_int(0, ledger_net(world, key, "unique"))));
}

/* To another holder or, with NULL, to nothing. */
static void part_with(World *world, Object *from, Object *to, Good good, int64_t amount)
{
    if (good.currency) {
        add_money(world, from, good.currency, -amount);
        if (to)
            add_money(world, to, good.currency, amount);
        return;
    }
    for (Object *thing = from->first, *next; thing && amount > 0; thing = next) {
        next = thing->next;
        if (thing->template != good.item)
            continue;
        int64_t count = min_int(amount, object_count(thing));
        amount -= count;
        if (to) {
            world_transfer(world, thing, count, to);
            continue;
        }
        /* A bag is asked for, and not what is in it. */
        while (thing->first)
            store_move(world->store, thing->first, from);
        forfeit_if_unique(world, thing, count);
        store_destroy(world->store, store_split(world->store, thing, count));
    }
}

bool ledger_give(World *world, Object *to, Good good, int64_t amount, const char *source, Buf *why)
{
    if (!has_room(to, good, amount, why))
        return false;
    ledger_book(world, booked_name(good), source, amount);
    if (good.currency) {
        add_money(world, to, good.currency, amount);
        return true;
    }
    Object *made = world_make(world, good.item, amount, to);
    if (made && made->life == OBJECT_LIVE && object_bool(made, F_STACKS))
        store_merge(world->store, made);
    return true;
}

bool ledger_take(World *world, Object *from, Good good, int64_t amount, const char *source,
                 Buf *why)
{
    if (!has_enough(from, good, amount, why))
        return false;
    part_with(world, from, NULL, good, amount);
    ledger_book(world, booked_name(good), source, -amount);
    return true;
}

bool ledger_pay(World *world, Object *from, Object *to, Good good, int64_t amount, Buf *why)
{
    if (!has_enough(from, good, amount, why) || (from != to && !has_room(to, good, amount, why)))
        return false;
    if (from != to)
        part_with(world, from, to, good, amount);
    return true;
}

bool ledger_loot(World *world, const Drop *drops, size_t count, Object *to, Buf *why)
{
    for (const Drop *drop = drops; drop && drop < drops + count; drop++)
        if ((double)store_random(world->store, 0, CHANCE_STEPS - 1) < drop->chance * CHANCE_STEPS &&
            !ledger_give(world, to, drop->good, store_random(world->store, drop->least, drop->most),
                         "loot", why))
            return false;
    return true;
}

void ledger_forfeit(World *world, const Object *thing)
{
    const Kind *items = world->tiles ? store_kind(world->store, "item") : NULL;
    for (const Object *part = thing; part; part = object_walk(part, thing)) {
        array_each (currency, &world->currencies)
            ledger_book(world, (*currency)->name, "gone", -money_of(part, *currency));
        forfeit_if_unique(world, part, object_count(part));
        /* In a rule world every item came from the ledger. An area's come from its spawns. */
        if (part->template->kind == items)
            ledger_book(world, template_key(part->template), "gone", -object_count(part));
    }
}

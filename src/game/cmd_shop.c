/* Buying and selling. */
#include "shop_wares.h"

enum { MOST_BOUGHT = 1000, MOST_SECOND_HAND = 50 };

static Match match_ware(const char *phrase, const Ware *ware)
{
    return ware->thing ? match_object(phrase, ware->thing)
                       : match_words(phrase, template_get(ware->item, F_KEYWORDS),
                                     template_text(ware->item, F_NAME));
}

/* By its number in the list, or by name. */
static const Ware *find_ware(const Wares *wares, const char *phrase)
{
    int64_t number;
    if (text_to_int(phrase + (*phrase == '#'), &number))
        return number >= 1 && number <= (int64_t)wares->count ? &wares->items[number - 1] : NULL;
    int64_t ordinal = read_ordinal(&phrase);
    const Ware *best = NULL;
    Match best_match = NO_MATCH;
    array_each (ware, wares) {
        Match match = match_ware(phrase, ware);
        if (match && ordinal && --ordinal == 0)
            return ware;
        if (!ordinal && match > best_match) {
            best = ware;
            best_match = match;
        }
    }
    return best;
}

static const char *name_of_ware(Call *call, const Ware *ware)
{
    return ware->thing ? name_of(call, ware->thing)
                       : rendered(call, template_text(ware->item, F_NAME));
}

/* ---- Buying ---- */

static Outcome list_wares(Call *call, const Wares *wares)
{
    Buf *out = reply_begin(call);
    const Object *listed = NULL;
    array_each (ware, wares) {
        if (*call->args && !match_ware(call->args, ware))
            continue;
        if (listed != ware->at.mob)
            describe_subject(out, listed = ware->at.mob, " sells:\n");
        buf_format(out, "%3d. %s, %lld gold", (int)(ware - wares->items) + 1,
                   name_of_ware(call, ware), (long long)ware->price);
        if (template_int(ware->item, F_LEVEL) > object_int(call->actor, F_LEVEL))
            buf_format(out, " (level %lld)", (long long)template_int(ware->item, F_LEVEL));
        if (ware->stock < INT64_MAX)
            buf_format(out, " (%lld left)", (long long)ware->stock);
        buf_add_char(out, '\n');
    }
    return listed ? reply_send(call)
                  : refuse(call, "There is nothing %sfor sale.", *call->args ? "like that " : "");
}

/* Returns the last of them, or NULL if a hook has done away with it. */
static Object *hand_over(Call *call, const Ware *ware, int64_t count)
{
    Object *last = NULL;
    if (!ware->thing) {
        last = world_make(call->world, ware->item, count, call->actor);
        if (last->holder != call->actor)
            return NULL;
        return object_bool(last, F_STACKS) ? store_merge(call->store, last) : last;
    }
    for (Object *thing = ware->at.mob->first, *next; thing && count > 0; thing = next) {
        next = thing->next;
        if (!is_one_of(call, ware, thing))
            continue;
        int64_t taken = min_int(count, object_count(thing));
        last = world_transfer(call->world, thing, taken, call->actor);
        count -= taken;
    }
    return last;
}

/* "buy 3 candles" means what "buy 3 candle" does. */
static const Ware *find_several(const Wares *wares, const char *phrase)
{
    const Ware *ware = find_ware(wares, phrase);
    size_t length = strlen(phrase);
    if (ware || length < strlen("ats") || !text_equal(phrase + length - 1, "s"))
        return ware;
    char *singular = mem_copy(phrase, length - 1);
    ware = find_ware(wares, singular);
    free(singular);
    return ware;
}

static Outcome buy_ware(Call *call, const Wares *wares)
{
    const char *phrase = call->args;
    int64_t count = max_int(1, read_count(&phrase));
    const Ware *ware = find_several(wares, phrase);
    if (!ware)
        return refuse(call, "That is not for sale here. Try \"list\".");
    if (count > min_int(ware->stock, MOST_BOUGHT))
        return refuse(call, "You can buy only %lld of those.",
                      (long long)min_int(ware->stock, MOST_BOUGHT));
    int64_t price = ware->price * count, purse = object_int(call->actor, F_GOLD);
    if (price > purse)
        return refuse(call, "That costs %lld gold, and you have %lld.", (long long)price,
                      (long long)purse);
    Event action = {EVENT_BUY, call->actor, ware->thing, ware->at.mob, ware->item->key};
    if (!world_allows(call->world, action))
        return DONE;
    if (!gold_take(call->game, call->actor, price, "shop", reply_begin(call)))
        return REFUSED;
    if (!(action.thing = hand_over(call, ware, count)))
        return DONE;
    if (is_overloaded(call->actor))
        return refuse(call, "You could not carry that.");
    char figure[24];
    snprintf(figure, sizeof figure, "%lld", (long long)price);
    act(call->world, "$actor $(buy) $thing from $target for $text gold.", .actor = call->actor,
        .thing = action.thing, .target = ware->at.mob, .count = count, .text = figure);
    world_happened(call->world, action);
    return DONE;
}

enum { LIST, BUY, SELL, VALUE };

static Outcome browse_run(Call *call)
{
    Counters counters = find_counters(call);
    Wares wares = find_wares(call, &counters);
    Outcome outcome = counters.count == 0              ? REFUSED
                      : call->command->variant == LIST ? list_wares(call, &wares)
                                                       : buy_ware(call, &wares);
    array_free(&wares);
    array_free(&counters);
    return outcome;
}

/* ---- Selling ---- */

/* The oldest of what customers have sold makes room for the newest. */
static void clear_shelves(World *world, Object *mob)
{
    int64_t kept = 0;
    for (Object *thing = mob->last, *previous; thing; thing = previous) {
        previous = thing->previous;
        if (!object_bool(thing, F_STOCKED) && !is_worn(thing) && ++kept > MOST_SECOND_HAND)
            world_remove(world, thing);
    }
}

static Outcome sell_pick(Call *call, const Counters *counters, Pick pick)
{
    Counter best = counters->items[0];
    array_each (counter, counters)
        if (offer_for(call, counter->shop, pick.thing) > offer_for(call, best.shop, pick.thing))
            best = *counter;
    int64_t offer = offer_for(call, best.shop, pick.thing) * pick.count;
    if (offer == 0 || best.mob->holder != call->room)
        return refuse(call, "%s has no use for %s.", name_of(call, best.mob),
                      name_of(call, pick.thing));
    char figure[24];
    snprintf(figure, sizeof figure, "%lld", (long long)offer);
    Act deal = {"$target would pay $text gold for $thing.",
                NULL,
                call->actor,
                pick.thing,
                best.mob,
                .count = pick.count,
                .text = figure,
                .audience = TO_ACTOR};
    if (call->command->variant == VALUE) {
        world_act(call->world, &deal);
        return DONE;
    }
    if (!item_may_leave(pick.thing, reply_begin(call)))
        return REFUSED;
    if (pick.thing->first)
        return refuse(call, "You must empty %s first.", name_of(call, pick.thing));
    if (offer > MOST_MONEY - object_int(call->actor, F_GOLD))
        return refuse(call, "You cannot carry so much gold.");
    Event action = {EVENT_SELL, call->actor, pick.thing, best.mob, NULL_VALUE};
    if (!world_allows(call->world, action) ||
        !gold_give(call->game, call->actor, offer, "shop", reply_begin(call)))
        return DONE;
    deal.format = "$actor $(sell) $thing to $target for $text gold.";
    deal.audience = TO_ALL;
    world_act(call->world, &deal);
    action.thing = world_transfer(call->world, pick.thing, pick.count, best.mob);
    figures_refresh(call->game, call->actor);
    world_happened(call->world, action);
    if (action.thing->holder == best.mob && always_has(best.shop, action.thing->template))
        world_remove(call->world, action.thing);
    if (best.mob->life == OBJECT_LIVE)
        clear_shelves(call->world, best.mob);
    return DONE;
}

/* Those that were asked for by name or number all go, or none does. Of `all`, those go that can. */
static Outcome sell_picks(Call *call, const Counters *counters, const Picks *picks)
{
    if (picks->list.count == 0)
        return refuse(call, "You are not carrying that.");
    if (picks->total < picks->wanted)
        return refuse(call, "You have only %lld of those.", (long long)picks->total);
    bool any = false;
    array_each (pick, &picks->list) {
        if (pick->thing->holder != call->actor || call->actor->holder != call->room)
            continue;
        if (sell_pick(call, counters, *pick) == DONE)
            any = true;
        else if (!picks->all)
            return REFUSED;
    }
    return any ? DONE : REFUSED;
}

static Outcome sell_run(Call *call)
{
    Counters counters = find_counters(call);
    Picks picks = find_items(call->args, call->actor);
    Outcome outcome = counters.count ? sell_picks(call, &counters, &picks) : REFUSED;
    array_free(&picks.list);
    array_free(&counters);
    return outcome;
}

const Command shop_commands[] = {
    {"list", "wares", "[WORD]", "Money", "Shows what a shop here sells, with your prices.",
     browse_run, .variant = LIST, .needs = NEEDS_PLAYER},
    {"buy", NULL, "[COUNT] ITEM | NUMBER", "Money",
     "Buys from a shop, by name or by number in its list. Haggling and fame lower prices.\n"
     "Examples: buy bread, buy 3 candles, buy 2",
     browse_run, BUY, .needs = NEEDS_PLAYER | NEEDS_PEACE, .needs_args = true},
    {"sell", NULL, "[COUNT] ITEM | all", "Money",
     "Sells to a shop that deals in such things. It may then be bought back, at a price.", sell_run,
     SELL, .needs = NEEDS_PLAYER | NEEDS_PEACE, .needs_args = true},
    {"value", "appraise", "ITEM | all", "Money", "Asks what a shop would pay for something.",
     sell_run, VALUE, .needs_args = true, .needs = NEEDS_PLAYER},
    {0},
};

/* Moving items and gold from one holder to another, all or nothing. */
#include "body_parts.h"

enum { DEEPEST_NESTING = 10 };

static int depth_within(const Object *thing)
{
    int deepest = 0;
    contents_each (inner, thing)
        deepest = (int)max_int(deepest, 1 + depth_within(inner));
    return deepest;
}

static void count_in(Passage *passage, const Object *thing, int64_t count)
{
    passage->held++;
    if (!is_room(passage->to))
        passage->load = min_int(INT64_MAX / 4, passage->load + weight_of(thing, count));
}

/* With its count, since fewer may fit. */
static Outcome refuse_unfitting(Call *call, Pick pick, const Object *container)
{
    Buf *out = reply_begin(call);
    act_add_name(out, pick.thing, pick.count);
    buf_format(out, " will not fit in %s.", name_of(call, container));
    text_capitalize(out, 0);
    return REFUSED;
}

static Outcome check_taker(Call *call, const Passage *passage, Pick pick)
{
    const Object *to = passage->to;
    const char *taker = to == call->actor ? "You" : name_of(call, to);
    int64_t money = is_player(to) ? money_in(pick.thing, pick.count) : 0;
    if (money > 0)
        return money <= MOST_MONEY - object_int(to, F_GOLD)
                   ? DONE
                   : refuse(call, "%s cannot carry so much gold.", taker);
    if (passage->held >= MOST_HELD)
        return refuse(call, "%s cannot carry any more things.", taker);
    int64_t weight = weight_of(pick.thing, pick.count);
    if (weight > 0 && !object_within(pick.thing, to) && weight > most_load_of(to) - passage->load)
        return refuse(call, "%s cannot carry the weight of %s.", taker, name_of(call, pick.thing));
    return DONE;
}

static Outcome check_passage(Call *call, const Passage *passage, Pick pick)
{
    const Object *to = passage->to, *thing = pick.thing;
    if (passage->from == call->actor && !item_may_leave(thing, reply_begin(call)))
        return REFUSED;
    if (passage->other && corpse_admit(call, passage->other) == REFUSED)
        return REFUSED;
    if (to == call->room)
        return DONE;
    if (to == call->actor && object_bool(thing, F_FIXED))
        return refuse(call, "You cannot take %s.", name_of(call, thing));
    if (to == thing)
        return refuse(call, "You cannot put %s inside itself.", name_of(call, thing));
    if (!is_item(to))
        return check_taker(call, passage, pick);
    if (passage->held >= MOST_HELD || depth_within(thing) >= DEEPEST_NESTING ||
        weight_of(thing, pick.count) > object_int(to, F_CAPACITY) - passage->load)
        return refuse_unfitting(call, pick, to);
    return DONE;
}

/* Coins that are put down join those that are there. */
static Object *transfer(Call *call, Pick pick, Object *to)
{
    Object *thing = pick.thing;
    if (!is_heap(thing) || !money_in(thing, 1) || !(is_room(to) || is_item(to)))
        return world_transfer(call->world, thing, pick.count, to);
    world_remove(call->world, thing);
    return coins_make(call->game, to, money_in(thing, 1), object_text(thing, F_MONEY_SOURCE));
}

static void pass_one(Call *call, Passage *passage, Pick pick)
{
    Event action = {passage->event, call->actor, pick.thing,
                    passage->event == EVENT_GET ? passage->from : passage->to, NULL_VALUE};
    if (!world_allows(call->world, action))
        return;
    act(call->world, passage->format, passage->to_other, call->actor, pick.thing, passage->other,
        .count = pick.count);
    count_in(passage, pick.thing, pick.count);
    bool was_worn = is_worn(pick.thing), is_money = money_in(pick.thing, 1) > 0;
    action.thing = transfer(call, pick, passage->to);
    if (was_worn)
        figures_refresh(call->game, call->actor);
    world_happened(call->world, action);
    if (is_money && is_player(passage->to) && passage->to->life == OBJECT_LIVE)
        coins_collect(call->game, passage->to);
}

bool is_in_reach(const Call *call, const Object *object)
{
    return (object->holder == call->room || object->holder == call->actor) &&
           lid_state(object) <= DOOR_OPEN;
}

/* A hook for an earlier item may have moved, removed or shut anything. */
static bool is_still_possible(const Call *call, const Passage *passage, Pick pick)
{
    return pick.thing->holder == passage->from && call->actor->holder == call->room &&
           (!passage->other || is_in_reach(call, passage->other));
}

/* Things that were asked for by name or number all pass, or none does. Of `all`, those pass that
 * can, and the first that cannot is explained. */
static Outcome pass_picks(Call *call, const Picks *picks, Passage *passage)
{
    contents_each (thing, passage->to)
        count_in(passage, thing, object_count(thing));
    bool any_passed = false, explained = false;
    array_each (pick, &picks->list) {
        if (!is_still_possible(call, passage, *pick))
            continue;
        if (check_passage(call, passage, *pick) == DONE) {
            pass_one(call, passage, *pick);
            any_passed = true;
        } else if (!picks->all) {
            return REFUSED;
        } else if (!explained) {
            reply_send(call);
            explained = true;
        }
    }
    return any_passed ? DONE : REFUSED;
}

/* `all` does not mean the furniture, nor the bag that it all goes in. */
static void drop_unmeant(const Call *call, Picks *picks, const Passage *passage, bool everything)
{
    size_t kept = 0;
    array_each (pick, &picks->list) {
        bool is_furniture = passage->to == call->actor && object_bool(pick->thing, F_FIXED);
        if (pick->thing != passage->to && !(everything && is_furniture))
            picks->list.items[kept++] = *pick;
    }
    picks->list.count = kept;
}

static Outcome refuse_none(Call *call, const Object *from, bool everything)
{
    if (from == call->actor)
        return refuse(call, "You are not carrying %s.", everything ? "anything" : "that");
    if (from == call->room)
        return refuse(call, "You see %s here.", everything ? "nothing to take" : "no such thing");
    return refuse(call, "There is %s in %s.", everything ? "nothing to take" : "no such thing",
                  name_of(call, from));
}

static bool names_other_than_coins(const Call *call, const char *words, const Object *holder)
{
    char *phrase = mem_format("all.%s", words);
    Picks picks = find_seen_items(call, phrase, holder, 0);
    bool found = false;
    array_each (pick, &picks.list)
        found |= !is_heap(pick->thing);
    array_free(&picks.list);
    free(phrase);
    return found;
}

int64_t read_gold(const Call *call, const char *phrase, const Object *holder)
{
    char number[24];
    int64_t amount;
    if (!text_next_word(&phrase, number, sizeof number) || !text_to_int(number, &amount) ||
        amount < 1)
        return 0;
    if (text_equal(phrase, "gold") || text_equal(phrase, "gold coin") ||
        text_equal(phrase, "gold coins"))
        return amount;
    bool coins = text_equal(phrase, "coin") || text_equal(phrase, "coins");
    return coins && !names_other_than_coins(call, phrase, holder) ? amount : 0;
}

/* Parts that much from the actor's purse, or from a heap. NULL if there is not so much. */
static Object *count_out(Call *call, Object *from, int64_t amount)
{
    if (from == call->actor)
        return is_player(from) && gold_take(call->game, from, amount, "loose", reply_begin(call))
                   ? coins_make(call->game, from, amount, "loose")
                   : NULL;
    contents_each (heap, from)
        if (is_heap(heap) && money_in(heap, 1) >= amount && can_see(call->game, call->actor, heap))
            return coins_split(call->game, heap, amount);
    return NULL;
}

static Outcome pass_gold(Call *call, int64_t amount, Passage *passage)
{
    Pick pick = {count_out(call, passage->from, amount), 1};
    if (!pick.thing)
        return refuse(call, "You do not %s that much gold.",
                      passage->from == call->actor ? "have" : "see");
    Outcome outcome = pass_picks(call, &(Picks){.list = {&pick, 1, 1}}, passage);
    /* What a hook would not let go returns to the purse. */
    if (outcome == DONE && is_player(call->actor) && call->actor->life == OBJECT_LIVE)
        coins_collect(call->game, call->actor);
    return outcome;
}

Outcome pass_items(Call *call, const char *phrase, Passage passage)
{
    int64_t gold = read_gold(call, phrase, passage.from);
    if (gold > 0)
        return pass_gold(call, gold, &passage);
    Picks picks = find_seen_items(call, phrase, passage.from, 0);
    bool everything = phrase_is_all(phrase);
    if (picks.all && (picks.list.count > 1 || passage.to == call->actor))
        drop_unmeant(call, &picks, &passage, everything);
    Outcome outcome;
    if (picks.list.count == 0)
        outcome = refuse_none(call, passage.from, everything);
    else if (picks.total < picks.wanted)
        outcome =
            refuse(call, "%s only %lld of those.",
                   passage.from == call->actor ? "You have" : "You see", (long long)picks.total);
    else
        outcome = pass_picks(call, &picks, &passage);
    array_free(&picks.list);
    return outcome;
}

/* Trades, as the text game words them. Nothing changes hands until both have accepted. */
#include "society_parts.h"

#include <inttypes.h>

/* So that an offer cannot shrink under a finger that is already on Enter. */
#define TIME_TO_NOTICE (3 * SECOND)

static void tell_of(Game *game, Object *reader, const char *format, const Object *other)
{
    act(game->world, format, .actor = reader, .text = object_text(other, F_NAME),
        .audience = TO_ACTOR);
}

static void call_off(Game *game, Object *who, Object *partner)
{
    Buf why = {0};
    trade_cancel(game->world, who, partner, &why);
    buf_free(&why);
    tell_of(game, who, "Your trade with $text is off.", partner);
    tell_of(game, partner, "Your trade with $text is off.", who);
}

void trades_drop(Game *game, Object *who, bool only_blocked)
{
    Objects partners = {0};
    trade_find_partners(game->world, who, &partners);
    array_each (partner, &partners)
        if (!only_blocked || blocks_person(who, *partner) ||
            blocks_class(object_get(who, F_BLOCKS), "trade"))
            call_off(game, who, *partner);
    array_free(&partners);
}

static void add_thing(Buf *out, const Object *thing, int64_t count)
{
    act_add_name(out, thing, count);
    contents_each (inner, thing) {
        buf_add(out, inner == thing->first ? " (holding " : ", ");
        add_thing(out, inner, object_count(inner));
    }
    if (thing->first)
        buf_add_char(out, ')');
}

static void add_offer(Buf *out, const World *world, const Object *from, const Object *to)
{
    Offer offer = trade_offer_of(world, from, to);
    size_t start = out->length;
    array_each (parcel, &offer.parcels) {
        buf_add(out, out->length > start ? ", " : "");
        add_thing(out, parcel->thing, parcel->count);
    }
    if (offer.gold)
        buf_format(out, "%s%" PRId64 " gold", out->length > start ? ", " : "", offer.gold);
    if (out->length == start)
        buf_add(out, "nothing");
    buf_add(out, offer.is_void    ? " (and something that has changed since)\n"
                 : offer.accepted ? " (accepted)\n"
                                  : "\n");
    array_free(&offer.parcels);
}

static void show_table(Call *call, Object *reader, const Object *partner)
{
    Buf *out = reply_begin(call);
    buf_add(out, "You offer: ");
    add_offer(out, call->world, reader, partner);
    buf_format(out, "%s offers: ", object_text(partner, F_NAME));
    add_offer(out, call->world, partner, reader);
    store_send(call->store, reader, out);
}

static bool is_trading(const Call *call, const Object *partner)
{
    Objects partners = {0};
    trade_find_partners(call->world, call->actor, &partners);
    bool found = false;
    array_each (other, &partners)
        found |= *other == partner;
    array_free(&partners);
    return found;
}

static Outcome open_trade(Call *call, Object *partner)
{
    if (!is_player(partner))
        return refuse(call, "Only players trade.");
    if (object_int(partner, F_LEAVE_AT))
        return refuse(call, "%s has lost the link.", name_of(call, partner));
    if (check_welcome(call, partner, "trade") == REFUSED ||
        !trade_offer_things(call->world, call->actor, partner, &(Offer){0}, reply_begin(call)))
        return REFUSED;
    tell_of(call->game, partner,
            "$text wants to trade. Type \"trade add ITEM\", \"trade accept\" or \"trade cancel\".",
            call->actor);
    tell_of(call->game, call->actor, "You open a trade with $text.", partner);
    return DONE;
}

/* Reads "20 gold" or "20". */
static bool read_gold(const char *phrase, int64_t *amount)
{
    char number[WORD_SIZE];
    text_next_word(&phrase, number, sizeof number);
    take_verb(&phrase, (const char *const[]){"gold", NULL});
    take_verb(&phrase, (const char *const[]){"coin coins", NULL});
    return !*phrase && text_to_int(number, amount);
}

static Parcel *parcel_for(Offer *offer, Object *thing)
{
    array_each (parcel, &offer->parcels)
        if (parcel->thing == thing)
            return parcel;
    array_push(&offer->parcels, (Parcel){thing, 0});
    return &offer->parcels.items[offer->parcels.count - 1];
}

/* Adds what the phrase names and is not on offer yet, so that asking twice offers two. */
static Outcome add_things(Call *call, Offer *offer, const char *phrase)
{
    Picks asked = find_items(phrase, call->actor), alike = {0};
    int64_t wanted = asked.all ? INT64_MAX : max_int(1, asked.wanted), left = wanted;
    array_each (pick, &asked.list)
        array_push(&alike.list, *pick);
    contents_each (thing, call->actor)
        if (!asked.all && asked.total && thing->template == asked.list.items[0].thing->template)
            array_push(&alike.list, (Pick){thing, 0});
    Buf *why = reply_begin(call);
    array_each (pick, &alike.list) {
        if (left == 0)
            break;
        buf_clear(why);
        if (!item_may_leave(pick->thing, why))
            continue;
        Parcel *parcel = parcel_for(offer, pick->thing);
        int64_t more = min_int(left, object_count(pick->thing) - parcel->count);
        parcel->count += more;
        left -= more;
    }
    array_free(&asked.list);
    array_free(&alike.list);
    if (asked.all ? left < wanted : left == 0)
        return DONE;
    return why->length ? REFUSED
                       : refuse(call, asked.total ? "You have no more of that to offer."
                                                  : "You are not carrying that.");
}

static Outcome remove_things(Call *call, Offer *offer, const char *phrase)
{
    size_t kept = 0, before = offer->parcels.count;
    bool all = phrase_is_all(phrase), gold = all || text_equal(phrase, "gold");
    array_each (parcel, &offer->parcels)
        if (!all && (gold || !match_object(phrase, parcel->thing)))
            offer->parcels.items[kept++] = *parcel;
    offer->parcels.count = kept;
    if (kept == before && !(gold && offer->gold) && !offer->is_void)
        return refuse(call, "You have not offered that.");
    offer->gold = gold ? 0 : offer->gold;
    return DONE;
}

static Outcome edit_offer(Call *call, Offer *offer, const char *phrase, bool adding)
{
    int64_t amount;
    if (!read_gold(phrase, &amount))
        return (adding ? add_things : remove_things)(call, offer, phrase);
    if (amount < 1 ||
        amount > (adding ? object_int(call->actor, F_GOLD) - offer->gold : offer->gold))
        return refuse(call, amount < 1 ? "Name an amount of at least 1."
                            : adding   ? "You do not have that much gold."
                                       : "You have not offered that much.");
    offer->gold += adding ? amount : -amount;
    return DONE;
}

static Outcome change_offer(Call *call, Object *partner, const char *phrase, bool adding)
{
    Offer offer = trade_offer_of(call->world, call->actor, partner);
    bool changed = edit_offer(call, &offer, phrase, adding) == DONE &&
                   trade_offer_things(call->world, call->actor, partner, &offer, reply_begin(call));
    array_free(&offer.parcels);
    if (!changed)
        return REFUSED;
    if (!adding || offer.is_void)
        store_set_int(call->store, partner, F_TRADE_HOLD, store_now(call->store) + TIME_TO_NOTICE);
    show_table(call, call->actor, partner);
    show_table(call, partner, call->actor);
    return DONE;
}

typedef struct {
    bool accepted, is_void, is_empty;
} Side;

static Side side_of(const Call *call, const Object *from, const Object *to)
{
    Offer offer = trade_offer_of(call->world, from, to);
    Side side = {offer.accepted, offer.is_void, !offer.gold && !offer.parcels.count};
    array_free(&offer.parcels);
    return side;
}

/* A rule that forbids giving a thing forbids trading it too. */
static bool hooks_allow(Call *call, Object *partner)
{
    Offer offer = trade_offer_of(call->world, call->actor, partner);
    bool allowed = true;
    array_each (parcel, &offer.parcels)
        allowed = allowed && parcel->thing->life == OBJECT_LIVE &&
                  world_allows(call->world, (Event){EVENT_GIVE, call->actor, .thing = parcel->thing,
                                                    .target = partner});
    array_free(&offer.parcels);
    return allowed;
}

/* A part of a stack arrives as another object, or joins a stack that was there. */
static Object *arrival_of(Object *offered, const Object *taker)
{
    if (offered->life == OBJECT_LIVE && offered->holder == taker)
        return offered;
    contents_each (thing, taker)
        if (thing->template == offered->template && object_bool(thing, F_STACKS))
            return thing;
    return NULL;
}

static void tell_hooks(World *world, const Offer *offer, Object *giver, Object *taker)
{
    array_each (parcel, &offer->parcels) {
        Object *thing = arrival_of(parcel->thing, taker);
        if (thing && giver->life == OBJECT_LIVE && taker->life == OBJECT_LIVE)
            world_happened(world, (Event){EVENT_GIVE, giver, .thing = thing, .target = taker});
    }
}

static Outcome close_deal(Call *call, Object *partner, const Offer *given, const Offer *taken)
{
    Object *actor = call->actor;
    if (!trade_accept(call->world, actor, partner, reply_begin(call)))
        return REFUSED;
    if (!taken->accepted) {
        tell_of(call->game, partner, "$text accepts. \"trade accept\" closes the deal.", actor);
        return reply(call, "You accept, and wait for %s.", name_of(call, partner));
    }
    if (taken->parcels.count && is_overloaded(actor))
        return refuse(call, "You cannot carry all that.");
    if (given->parcels.count && is_overloaded(partner))
        return refuse(call, "%s cannot carry all that.", name_of(call, partner));
    tell_of(call->game, actor, "Your trade with $text is done.", partner);
    tell_of(call->game, partner, "Your trade with $text is done.", actor);
    deed_note(call->game, actor, "trades");
    deed_note(call->game, partner, "trades");
    tell_hooks(call->world, given, actor, partner);
    tell_hooks(call->world, taken, partner, actor);
    return DONE;
}

static Outcome accept_trade(Call *call, Object *partner)
{
    Object *actor = call->actor;
    Side mine = side_of(call, actor, partner), theirs = side_of(call, partner, actor);
    if (store_now(call->store) < object_int(actor, F_TRADE_HOLD))
        return refuse(call, "Something has just been taken off the table. Look again first.");
    if (mine.is_void || theirs.is_void)
        return refuse(call, "Something that %s offered has changed, and must be offered again.",
                      mine.is_void ? "you" : name_of(call, partner));
    if (mine.is_empty && theirs.is_empty)
        return refuse(call, "Nothing has been offered yet.");
    if (mine.accepted)
        return refuse(call, "You have accepted already.");
    if (!hooks_allow(call, partner))
        return DONE;
    Offer given = trade_offer_of(call->world, actor, partner);
    Offer taken = trade_offer_of(call->world, partner, actor);
    Outcome outcome = close_deal(call, partner, &given, &taken);
    array_free(&given.parcels);
    array_free(&taken.parcels);
    return outcome;
}

/* The one that it is trading with, or else the one who is here by that name. NULL after a refusal.
 */
static Object *partner_named(Call *call, const char *name)
{
    Objects partners = {0};
    trade_find_partners(call->world, call->actor, &partners);
    Object *partner = !*name && partners.count == 1 ? partners.items[0] : NULL;
    array_each (other, &partners)
        partner = text_equal(object_text(*other, F_NAME), name) ? *other : partner;
    if (!partner && *name)
        partner = other_here(call, name);
    else if (!partner)
        refuse(call, partners.count ? "You have several trades open, so put a name after \"trade\"."
                                    : "You have no trade open. \"trade NAME\" opens one.");
    array_free(&partners);
    return partner;
}

static Outcome trade_run(Call *call)
{
    enum { ADD, REMOVE, ACCEPT, CANCEL };
    static const char *const verbs[] = {"add offer", "remove", "accept", "cancel decline", NULL};
    char name[WORD_SIZE] = "";
    const char *rest = call->args;
    take_verb(&rest, (const char *const[]){"with", NULL});
    int verb = take_verb(&rest, verbs);
    if (verb < 0 && text_next_word(&rest, name, sizeof name))
        verb = take_verb(&rest, verbs);
    if (verb >= ACCEPT && !*name)
        text_next_word(&rest, name, sizeof name);
    if ((verb == ADD || verb == REMOVE) != (*rest != '\0'))
        return refuse_with_usage(call);
    Object *partner = partner_named(call, name);
    if (!partner)
        return REFUSED;
    bool is_open = is_trading(call, partner);
    if (!is_open && verb > ADD)
        return refuse(call, "You have no trade with %s.", name_of(call, partner));
    if (verb == CANCEL) {
        call_off(call->game, call->actor, partner);
        return DONE;
    }
    if (verb < 0 && is_open) {
        show_table(call, call->actor, partner);
        return DONE;
    }
    if (spend_voice(call, LIMIT_TALK) == REFUSED ||
        (!is_open && open_trade(call, partner) == REFUSED))
        return REFUSED;
    if (verb == ACCEPT)
        return accept_trade(call, partner);
    return verb < 0 ? DONE : change_offer(call, partner, rest, verb == ADD);
}

const Command trade_commands[] = {
    {"trade", NULL, "[NAME] [add ITEM | add N gold | remove ITEM | accept | cancel]", "Company",
     "Swaps things and gold with a player here. Each adds to an offer, and nothing changes hands "
     "until both accept. Any change undoes both acceptances. Leaving the place, or the game, calls "
     "it off.\nExample: trade bo, then trade add sword, trade add 20 gold, trade accept",
     trade_run, .needs = NEEDS_PLAYER | NEEDS_PEACE},
    {0},
};

/* Each side of a trade is in its player's F_OFFERS, under the partner's object id, as {gold,
 * items, things, accepted}. Nothing is held back meanwhile, so a crash can lose an offer but no
 * goods. */
#include "social_parts.h"

#include "loam/base/text.h"
#include "loam/world/ledger.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char text[24];
} Key;

static Key key_of(const Object *partner)
{
    Key key;
    snprintf(key.text, sizeof key.text, "%" PRIu64, partner->id);
    return key;
}

/* Null if they have no trade. */
static Value side_of(const Object *who, const Object *partner)
{
    Key key = key_of(partner);
    return value_member(object_get(who, F_OFFERS), key.text);
}

static bool has_accepted(const Object *who, const Object *partner)
{
    return value_as_bool(value_member(side_of(who, partner), "accepted"));
}

/* Takes the side. Null removes it. */
static void set_side(World *world, Object *who, const Object *partner, Value side)
{
    Key key = key_of(partner);
    Value before = object_get(who, F_OFFERS);
    ARRAY(Member) sides = {0};
    for (size_t i = 0; i < value_count(before); i++)
        if (strcmp(value_key_at(before, i), key.text) != 0)
            array_push(&sides,
                       (Member){value_key_at(before, i), value_retain(value_at(before, i))});
    if (side.type != VALUE_NULL)
        array_push(&sides, (Member){key.text, side});
    Value after = sides.count ? social_new_record(sides.items, sides.count) : NULL_VALUE;
    store_set(world->store, who, F_OFFERS, after);
    value_release(after);
    array_free(&sides);
}

static void set_accepted(World *world, Object *who, const Object *partner, bool accepted)
{
    set_side(world, who, partner,
             value_with(side_of(who, partner), "accepted", value_bool(accepted)));
}

/* A side with neither gold nor items offers nothing. */
static Value new_shown_offer(Value side)
{
    Value items = value_member(side, "items");
    return NEW_RECORD({"gold", value_int(value_as_int(value_member(side, "gold")))},
                      {"items", items.type ? value_retain(items) : value_new_record(NULL, 0)});
}

static void tell(World *world, const char *state, Object *by, Object *with, bool both)
{
    Value by_label = world_new_label(world, by), with_label = world_new_label(world, with);
    Value accepted[2];
    size_t count = 0;
    if (has_accepted(by, with))
        accepted[count++] = value_retain(by_label);
    if (has_accepted(with, by))
        accepted[count++] = value_retain(with_label);
    Value offers = NEW_RECORD({value_as_text(by_label), new_shown_offer(side_of(by, with))},
                              {value_as_text(with_label), new_shown_offer(side_of(with, by))});
    Value news =
        NEW_RECORD({"state", value_new_text(state)}, {"by", by_label}, {"with", with_label},
                   {"offers", offers}, {"accepted", value_new_list(accepted, count)});
    if (both)
        social_tell(world, by, "trade", news);
    social_tell(world, with, "trade", news);
    value_release(news);
}

static void finish(World *world, const char *state, Object *by, Object *with, bool tell_both)
{
    tell(world, state, by, with, tell_both);
    set_side(world, by, with, NULL_VALUE);
    set_side(world, with, by, NULL_VALUE);
}

/* ---- Reading an offer ---- */

/* A bag shows bare ids, which in a world of areas only what is carried can explain. */
static const Template *item_named(const World *world, const Object *holder, const char *name)
{
    const Template *item = ledger_item(world, name, NULL);
    contents_each (thing, holder)
        if (!item && text_equal(template_id(thing->template), name))
            item = ledger_item(world, template_key(thing->template), NULL);
    return item;
}

/* Each item gets one spelling, so that no holding is counted twice. */
static bool add_item(const World *world, const Object *from, const char *name, Value count,
                     Value *counts, Buf *why)
{
    const Template *item = item_named(world, from, name);
    int64_t amount;
    if (!item)
        return buf_fail(why, "There is no such item.");
    if (!ledger_read_amount(count, &amount, why))
        return false;
    if (amount > 0) {
        const char *id = world->tiles ? template_id(item) : template_key(item);
        Value before = *counts;
        *counts =
            value_with(before, id, value_int(value_as_int(value_member(before, id)) + amount));
        value_release(before);
    }
    return true;
}

/* Null after a refusal. */
static Value new_side(const World *world, const Object *from, Value gold, Value items, Buf *why)
{
    int64_t amount = 0;
    bool read = gold.type == VALUE_NULL || ledger_read_amount(gold, &amount, why);
    if (read && amount > 0 && !ledger_currency(world, NULL))
        read = buf_fail(why, "This world has no money.");
    if (read && items.type != VALUE_NULL && items.type != VALUE_RECORD)
        read = buf_fail(why, "The items are a record of counts, such as {\"sword\": 1}.");
    if (read && value_count(items) > MOST_KINDS_OFFERED)
        read = buf_fail(why, "An offer has at most %d kinds of item.", MOST_KINDS_OFFERED);
    Value counts = NULL_VALUE;
    for (size_t i = 0; read && i < value_count(items); i++)
        read = add_item(world, from, value_key_at(items, i), value_at(items, i), &counts, why);
    if (read)
        return NEW_RECORD({"gold", value_int(amount)}, {"items", counts});
    value_release(counts);
    return NULL_VALUE;
}

/* ---- Particular things. Each is kept as [id, count, mark]. ---- */

enum { PARCEL_ID, PARCEL_COUNT, PARCEL_MARK };

/* A hash of all that it is and holds, but for how many of it there are. */
static int64_t mark_of(const Object *thing)
{
    uint64_t sum = 0;
    Buf text = {0};
    for (const Object *part = thing; part; part = object_walk(part, thing)) {
        buf_format(&text, "%" PRIu64, part->id);
        sum += hash_bytes(text.data, text.length);
        for (uint32_t i = 0; i < part->fields.count; i++) {
            buf_clear(&text);
            value_add_json(&text, part->fields.items[i].value);
            if (part != thing || part->fields.items[i].field != F_COUNT)
                sum += hash_bytes(text.data, text.length);
        }
        buf_clear(&text);
    }
    buf_free(&text);
    return (int64_t)sum;
}

Offer trade_offer_of(const World *world, const Object *from, const Object *to)
{
    Value side = side_of(from, to), things = value_member(side, "things");
    Offer offer = {value_as_int(value_member(side, "gold")), .accepted = has_accepted(from, to)};
    for (size_t i = 0; i < value_count(things); i++) {
        Value kept = value_at(things, i);
        Object *thing = store_object(world->store, (ObjectId)value_at(kept, PARCEL_ID).integer);
        int64_t count = value_at(kept, PARCEL_COUNT).integer;
        if (thing && thing->holder == from && object_count(thing) >= count &&
            mark_of(thing) == value_at(kept, PARCEL_MARK).integer)
            array_push(&offer.parcels, (Parcel){thing, count});
        else
            offer.is_void = true;
    }
    return offer;
}

/* ---- Honouring it ---- */

typedef struct {
    Good good;
    int64_t amount;
} Lot;

/* A side's lots are its items, then its gold. */
static size_t count_lots(Value side)
{
    return value_count(value_member(side, "items")) +
           (value_as_int(value_member(side, "gold")) > 0);
}

static Lot lot_at(const World *world, Value side, size_t index)
{
    Value items = value_member(side, "items");
    if (index == value_count(items))
        return (Lot){{.currency = ledger_currency(world, NULL)},
                     value_as_int(value_member(side, "gold"))};
    return (Lot){{.item = ledger_item(world, value_key_at(items, index), NULL)},
                 value_as_int(value_at(items, index))};
}

/* The name of something in the side that the holder has too little of, or NULL. */
static const char *shortage(const World *world, const Object *holder, Value side)
{
    for (size_t i = 0; i < count_lots(side); i++) {
        Lot lot = lot_at(world, side, i);
        if (ledger_held(holder, lot.good) < lot.amount)
            return lot.good.currency ? lot.good.currency->name : template_id(lot.good.item);
    }
    return NULL;
}

static bool check_holdings(const World *world, const Object *holder, Value side, Buf *why)
{
    const char *lacking = shortage(world, holder, side);
    return !lacking || buf_fail(why, "Not enough %s.", lacking);
}

static bool hand_over(World *world, Object *from, Object *to, Buf *why)
{
    Value side = side_of(from, to);
    for (size_t i = 0; i < count_lots(side); i++) {
        Lot lot = lot_at(world, side, i);
        if (!ledger_pay(world, from, to, lot.good, lot.amount, why))
            return false;
    }
    return true;
}

static bool exchange(World *world, Object *who, Object *partner, Buf *why)
{
    /* Checked before anything moves, or one could pay with what the other had just given. */
    Offer given = trade_offer_of(world, who, partner), taken = trade_offer_of(world, partner, who);
    bool done = !given.is_void || buf_fail(why, "You no longer have what you offered.");
    if (done && (taken.is_void || shortage(world, partner, side_of(partner, who))))
        done = buf_fail(why, "They no longer have what they offered.");
    Savepoint savepoint = store_savepoint(world->store);
    done = done && hand_over(world, who, partner, why) && hand_over(world, partner, who, why);
    if (done) {
        array_each (parcel, &given.parcels)
            world_transfer(world, parcel->thing, parcel->count, partner);
        array_each (parcel, &taken.parcels)
            world_transfer(world, parcel->thing, parcel->count, who);
    } else {
        store_rollback_to(world->store, savepoint);
    }
    array_free(&given.parcels);
    array_free(&taken.parcels);
    return done;
}

/* ---- The commands ---- */

static bool check_pair(const Object *who, const Object *partner, Buf *why)
{
    return social_check_player(who, why) && social_check_player(partner, why) &&
           (who != partner || buf_fail(why, "You cannot trade with yourself."));
}

static bool check_open(const Object *who, const Object *partner, Buf *why)
{
    return check_pair(who, partner, why) && (side_of(who, partner).type != VALUE_NULL ||
                                             buf_fail(why, "You have no trade with them."));
}

static bool check_room(const Object *from, const Object *to, Buf *why)
{
    if (side_of(from, to).type != VALUE_NULL)
        return true;
    if (value_count(object_get(from, F_OFFERS)) >= MOST_TRADES)
        return buf_fail(why, "You have %d trades open. Cancel one first.", MOST_TRADES);
    return value_count(object_get(to, F_OFFERS)) < MOST_TRADES ||
           buf_fail(why, "They have too many trades open.");
}

/* Takes the side, which is null if it has been refused already. */
static bool lay_out(World *world, Object *from, Object *to, Value side, Buf *why)
{
    if (side.type == VALUE_NULL || !check_holdings(world, from, side, why)) {
        value_release(side);
        return false;
    }
    set_side(world, from, to, side);
    set_accepted(world, to, from, false);
    tell(world, "offered", from, to, true);
    return true;
}

bool trade_offer(World *world, Object *from, Object *to, Value gold, Value items, Buf *why)
{
    return check_pair(from, to, why) && check_room(from, to, why) &&
           lay_out(world, from, to, new_side(world, from, gold, items, why), why);
}

bool trade_offer_things(World *world, Object *from, Object *to, const Offer *offer, Buf *why)
{
    if (!check_pair(from, to, why) || !check_room(from, to, why))
        return false;
    if (offer->parcels.count > MOST_KINDS_OFFERED)
        return buf_fail(why, "An offer has at most %d things.", MOST_KINDS_OFFERED);
    Value things[MOST_KINDS_OFFERED];
    for (size_t i = 0; i < offer->parcels.count; i++) {
        Parcel parcel = offer->parcels.items[i];
        Value kept[] = {[PARCEL_ID] = value_int((int64_t)parcel.thing->id),
                        [PARCEL_COUNT] = value_int(parcel.count),
                        [PARCEL_MARK] = value_int(mark_of(parcel.thing))};
        things[i] = value_new_list(kept, COUNT_OF(kept));
    }
    return lay_out(world, from, to,
                   NEW_RECORD({"gold", value_int(offer->gold)},
                              {"things", value_new_list(things, offer->parcels.count)}),
                   why);
}

bool trade_accept(World *world, Object *who, Object *partner, Buf *why)
{
    if (!check_open(who, partner, why) || !check_holdings(world, who, side_of(who, partner), why))
        return false;
    bool completes = has_accepted(partner, who);
    if (completes && !exchange(world, who, partner, why))
        return false;
    if (has_accepted(who, partner))
        return true;
    set_accepted(world, who, partner, true);
    if (completes)
        finish(world, "done", who, partner, true);
    else
        tell(world, "accepted", who, partner, true);
    return true;
}

bool trade_cancel(World *world, Object *who, Object *partner, Buf *why)
{
    if (!check_open(who, partner, why))
        return false;
    finish(world, "cancelled", who, partner, true);
    return true;
}

void trade_find_partners(const World *world, const Object *player, Objects *partners)
{
    Value offers = object_get(player, F_OFFERS);
    for (size_t i = 0; i < value_count(offers); i++) {
        Object *partner = store_object(world->store, strtoull(value_key_at(offers, i), NULL, 10));
        if (partner)
            array_push(partners, partner);
    }
}

void trade_dismiss(World *world, Object *player)
{
    Objects partners = {0};
    trade_find_partners(world, player, &partners);
    array_each (partner, &partners)
        finish(world, "cancelled", player, *partner, false);
    array_free(&partners);
}

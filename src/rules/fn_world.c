/* The functions of time, chance, goods and company. */
#include "rules.h"

#include "loam/world/quest.h"
#include "loam/world/social.h"

enum { PARTY_REACH = 10, LOOKUP_FUEL = 60 };

static bool tick_run(RuleCall *call)
{
    return rule_gives(call, value_int(store_tick(call->world->store)));
}

static bool seconds_run(RuleCall *call)
{
    const Store *store = call->world->store;
    return rule_gives(call, value_real((double)store_tick(store) / store_tick_rate(store)));
}

static bool is_night_run(RuleCall *call)
{
    return rule_gives(call, value_bool(world_is_night(call->world)));
}

static bool daytime_run(RuleCall *call)
{
    return rule_gives(call, value_real(world_daytime(call->world)));
}

double rules_draw(Store *store)
{
    return (double)store_random(store, 0, ((int64_t)1 << 53) - 1) * 0x1p-53;
}

static bool random_run(RuleCall *call)
{
    if (call->count == 0)
        return rule_gives(call, value_real(rules_draw(call->world->store)));
    if (call->count == 1 || call->args[0].integer > call->args[1].integer)
        return rule_fail(call, "random needs a lowest and a highest number, or neither");
    return rule_gives(call, value_int(store_random(call->world->store, call->args[0].integer,
                                                   call->args[1].integer)));
}

static bool chance_run(RuleCall *call)
{
    return rule_gives(call,
                      value_bool(rules_draw(call->world->store) < value_to_real(call->args[0])));
}

static bool pick_run(RuleCall *call)
{
    int64_t count = (int64_t)value_count(call->args[0]);
    return count == 0 ||
           rule_gives(call, value_at(call->args[0],
                                     (size_t)store_random(call->world->store, 0, count - 1)));
}

/* ---- Goods ---- */

static bool balance_run(RuleCall *call)
{
    Good good = {.currency = ledger_currency(
                     call->world, call->count > 1 ? value_as_text(call->args[1]) : NULL)};
    const Object *holder = call->args[0].object;
    return rule_gives(call, value_int(holder && good.currency ? ledger_held(holder, good) : 0));
}

static bool has_run(RuleCall *call)
{
    Good good = {.item = ledger_item(call->world, value_as_text(call->args[1]), call->area)};
    const Object *holder = call->args[0].object;
    double held = holder && good.item ? (double)ledger_held(holder, good) : 0;
    return rule_gives(call,
                      value_bool(held >= (call->count > 2 ? value_to_real(call->args[2]) : 1))) &&
           rule_pay(call, LOOKUP_FUEL);
}

static bool item_run(RuleCall *call)
{
    const Ware *ware = source_find(call->source, NAME_ITEM, value_as_text(call->args[0]));
    return rule_gives(call, ware ? ware->attributes : NULL_VALUE);
}

static bool gives_figure(RuleCall *call, const char *name)
{
    item_run(call);
    Value figure = value_member(call->result, name);
    return rule_gives(call, value_is_number(figure) ? figure : value_int(0));
}

static bool price_run(RuleCall *call)
{
    return gives_figure(call, "price");
}

static bool heals_run(RuleCall *call)
{
    return gives_figure(call, "heals");
}

static bool bonus_run(RuleCall *call)
{
    return gives_figure(call, value_as_text(call->args[1]));
}

static bool slot_run(RuleCall *call)
{
    item_run(call);
    Value slot = value_member(call->result, "slot");
    return slot.type == VALUE_NULL ? rule_gives_text(call, "") : rule_gives(call, slot);
}

/* ---- Company ---- */

static bool gives_party(RuleCall *call, double reach)
{
    Objects *members = &call->machine->found;
    Object *member = call->args[0].object;
    size_t kept = members->count = 0;
    if (member && member->life == OBJECT_LIVE)
        party_members(call->world, member, members);
    array_each (other, members) {
        int64_t distance = isinf(reach)
                               ? 0
                               : place_distance(call->world, place_of(member), place_of(*other),
                                                (int64_t)fmax(0, fmin(reach, FARTHEST_WAY)));
        if (distance >= 0 && (double)distance <= reach)
            members->items[kept++] = *other;
    }
    members->count = kept;
    return rule_gives_objects(call, members) && rule_pay(call, LOOKUP_FUEL * kept);
}

static bool party_of_run(RuleCall *call)
{
    return gives_party(call, INFINITY);
}

static bool party_near_run(RuleCall *call)
{
    return gives_party(call, call->count > 1 ? value_to_real(call->args[1]) : PARTY_REACH);
}

static bool quest_goal_run(RuleCall *call)
{
    const Template *quest =
        call->args[0].object ? quest_of(call->world, call->args[0].object) : NULL;
    Buf *text = &call->machine->text;
    Goal goal;
    buf_clear(text);
    if (quest && quest_read_goal(template_text(quest, F_GOAL), &goal, text))
        buf_format(text, "%s:%s", goal.brings ? "bring" : "kill", goal.what);
    return rule_gives_text(call, buf_text(text)) && rule_pay(call, LOOKUP_FUEL);
}

static bool quest_done_run(RuleCall *call)
{
    const Object *player = call->args[0].object;
    return rule_gives(call, value_bool(player && quest_is_done(call->world, player))) &&
           rule_pay(call, LOOKUP_FUEL);
}

static bool quest_level_run(RuleCall *call)
{
    const Template *quest = quest_named(call->world, value_as_text(call->args[0]), call->area);
    return rule_gives(call, value_int(quest ? template_int(quest, F_LEVEL) : 0));
}

static bool quest_title_run(RuleCall *call)
{
    const Template *quest = quest_named(call->world, value_as_text(call->args[0]), call->area);
    return rule_gives_text(call, quest ? template_text(quest, F_NAME) : "");
}

const RuleFunction rules_world_functions[] = {
    {"tick", "", "", tick_run, .help = "The world's tick, from 0 when it was made."},
    {"seconds", "", "", seconds_run,
     .help = "The world's age in seconds. It stands still while the server is down."},
    {"is_night", "", "", is_night_run, .help = "Whether it is night. With no clock, it never is."},
    {"daytime", "", "", daytime_run, .help = "How much of the day has passed, from 0 to 1."},
    {"random", "low, high", "|ii", random_run,
     "A whole number from low to high, both included. With neither, a fraction from 0 to 1.",
     .draws = true},
    {"chance", "p", "n", chance_run, "True with this probability, from 0 to 1.", .draws = true},
    {"pick", "list", "l", pick_run, "One of its items; null if it has none.", .draws = true},
    {"balance", "x, currency", "o|C", balance_run, "What it has of a currency, or of the first.",
     .sees_fields = true},
    {"has", "x, item, n", "oI|n", has_run, .help = "Whether it carries n of the item, or one."},
    {"item", "name", "I", item_run, "The other attributes of its q:item, as a record; or null.",
     .only = IN_REALM},
    {"price", "item", "I", price_run, "Its `price`, or 0.", .only = IN_REALM},
    {"heals", "item", "I", heals_run, "Its `heals`, or 0.", .only = IN_REALM},
    {"slot", "item", "I", slot_run, "Its `slot`, or `''`.", .only = IN_REALM},
    {"bonus", "item, name", "It", bonus_run, "Its number of that name, or 0.", .only = IN_REALM},
    {"party_of", "x", "o", party_of_run, "Those in its party, or it alone.",
     .gives = GIVES_ENTITIES},
    {"party_near", "x, n", "o|n", party_near_run, "Those of them within n, or 10.",
     .gives = GIVES_ENTITIES},
    {"quest_goal", "x", "o", quest_goal_run,
     "What its `quest` asks: `kill:Kind`, `bring:item` or `''`.", .only = IN_REALM,
     .sees_fields = true},
    {"quest_done", "x", "o", quest_done_run,
     "Whether it has killed or holds enough for its `quest`.", .only = IN_REALM,
     .sees_fields = true},
    {"quest_level", "name", "Q", quest_level_run, .help = "The level that the quest asks, or 0."},
    {"quest_title", "name", "Q", quest_title_run, .help = "The quest's title, or `''`."},
    {0},
};

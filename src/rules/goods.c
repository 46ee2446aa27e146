/* Money and things, for both kinds of world. All of it goes through the ledger. */
#include "reading.h"

enum { MOST_UNDECLARED_ITEMS = 1000, THING_FUEL = 300 };

Template *rules_item(Rules *rules, RuleFile *source, const char *name)
{
    Template *item = ledger_item(rules->world, name, source->area);
    if (item || !rules->world->tiles || source->names[NAME_ITEM].all.count > 0)
        return item;
    Kind *items = store_kind(rules->store, "item");
    if (!name_is_ident(name) ||
        source->area->members.count >= rules->breeds.count + MOST_UNDECLARED_ITEMS)
        return NULL;
    char *key = mem_format("%s:%s", template_key(source->area), name);
    item = store_add_template(rules->store, items, key, source->area, NULL, 0);
    free(key);
    return item;
}

/* The checker has seen that there is one. */
static Good money_named(const RuleCall *call, Value name)
{
    return (Good){.currency = ledger_currency(call->world, name.type ? value_as_text(name) : NULL)};
}

/* The arguments are: who, item, count, amount, currency. */
static bool read_goods(RuleCall *call, Good *good, int64_t *amount)
{
    if (!rule_given(call, 1)) {
        *good = money_named(call, call->args[4]);
        return ledger_read_amount(call->args[3], amount, rule_why(call));
    }
    const Object *like = call->args[1].type == VALUE_OBJECT ? call->args[1].object : NULL;
    *good = (Good){
        .item = like && like->template->kind == store_kind(call->world->store, "item")
                    ? like->template
                    : rules_item(call->machine->rules, call->source, value_as_text(call->args[1]))};
    if (!good->item)
        return rule_refuse(call, "There is no such item.");
    return ledger_read_amount(call->args[2], amount, rule_why(call)) &&
           rule_pay(call, THING_FUEL * (value_as_bool(template_get(good->item, F_STACKS))
                                            ? 1
                                            : (size_t)min_int(*amount, MOST_UNDECLARED_ITEMS)));
}

static bool give_run(RuleCall *call)
{
    Good good;
    int64_t amount = 0;
    return read_goods(call, &good, &amount) &&
           ledger_give(call->world, call->args[0].object, good, amount,
                       call->machine->run.entry->name, rule_why(call));
}

static bool take_run(RuleCall *call)
{
    Good good;
    int64_t amount = 0;
    return read_goods(call, &good, &amount) &&
           ledger_take(call->world, call->args[0].object, good, amount,
                       call->machine->run.entry->name, rule_why(call));
}

static bool pay_run(RuleCall *call)
{
    Good good = money_named(call, call->args[3]);
    int64_t amount;
    return ledger_read_amount(call->args[2], &amount, rule_why(call)) &&
           ledger_pay(call->world, call->args[0].object, call->args[1].object, good, amount,
                      rule_why(call));
}

// clang-format off
#define HOLDER(name, text) {name, ATTRIBUTE_EXPR, 'e', ATTRIBUTE_REQUIRED, .help = (text)}
#define CURRENCY {"currency", ATTRIBUTE_IDENT, 'C', .help = "Without it: the first."}
#define GOODS                                                                                      \
    {"item", ATTRIBUTE_EXPR, 'I', ATTRIBUTE_EITHER, .help = "An item's name."},                    \
    {"count", ATTRIBUTE_EXPR, .fallback = "1", .help = "How many of it."},                    \
    {"amount", ATTRIBUTE_EXPR, .flags = ATTRIBUTE_EITHER, .help = "Or so much money."}, CURRENCY

const Tag rules_goods_statements[] = {
    {"q:give", "Makes things or money for an entity.", give_run,
     .attributes = {HOLDER("to", "Who gets it."), GOODS}},
    {"q:take", "Spends what an entity has. With too little, it refuses: `Not enough gold.`",
     take_run, .attributes = {HOLDER("from", "Who gives it up."), GOODS}},
    {"q:pay", "Moves money from one entity to another, or refuses.", pay_run, .attributes = {
        HOLDER("from", "Who pays."),
        HOLDER("to", "Who is paid."),
        {"amount", ATTRIBUTE_EXPR, .flags = ATTRIBUTE_REQUIRED, .help = "A whole number, from 0."},
        CURRENCY}},
    {0},
};
// clang-format on

/* The bank. There is one, with a branch wherever a room, a mob or an item says so. */
#include "body_parts.h"

enum { BALANCE, DEPOSIT, WITHDRAW };

/* "50", "50 gold" or "all". 0 if it is none of those. */
static int64_t read_sum(const char *args, int64_t all)
{
    char word[24];
    int64_t amount = 0;
    text_next_word(&args, word, sizeof word);
    if (*args && !text_equal(args, "gold") && !text_begins("coins", args))
        return 0;
    return text_equal(word, "all") ? max_int(1, all) : text_to_int(word, &amount) ? amount : 0;
}

static Outcome bank_run(Call *call)
{
    Object *actor = call->actor;
    if (!(services_in(call->game, call->room) & SERVICE_BANK))
        return refuse(call, "There is no bank here.");
    int64_t savings = object_int(actor, F_SAVINGS), purse = object_int(actor, F_GOLD);
    if (call->command->variant == BALANCE)
        return reply(call, "You have %lld gold in the bank, and %lld in your purse.",
                     (long long)savings, (long long)purse);
    bool deposits = call->command->variant == DEPOSIT;
    int64_t source = deposits ? purse : savings, amount = read_sum(call->args, source);
    if (amount <= 0)
        return refuse_with_usage(call);
    if (amount > source)
        return refuse(call, "You have only %lld gold in %s.", (long long)source,
                      deposits ? "your purse" : "the bank");
    if (amount > MOST_MONEY - (deposits ? savings : purse))
        return refuse(call, "%s cannot hold so much gold.", deposits ? "The bank" : "Your purse");
    if (!(deposits ? gold_take : gold_give)(call->game, actor, amount, "bank", reply_begin(call)))
        return REFUSED;
    savings += deposits ? amount : -amount;
    store_set_int(call->store, actor, F_SAVINGS, savings);
    return reply(call, "You %s %lld gold, and have %lld in the bank.", call->command->name,
                 (long long)amount, (long long)savings);
}

const Command bank_commands[] = {
    {"balance", "bank", NULL, "Money", "Asks a bank how much gold it keeps for you.", bank_run,
     .variant = BALANCE, .needs = NEEDS_PLAYER},
    {"deposit", NULL, "AMOUNT | all", "Money",
     "Leaves gold with a bank, where neither death nor thieves can reach it.", bank_run, DEPOSIT,
     .needs = NEEDS_PLAYER | NEEDS_PEACE, .needs_args = true},
    {"withdraw", NULL, "AMOUNT | all", "Money", "Takes gold out of any branch of the bank.",
     bank_run, WITHDRAW, .needs = NEEDS_PLAYER | NEEDS_PEACE, .needs_args = true},
    {0},
};

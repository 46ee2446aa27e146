/* The ledger makes, spends and moves money and things, and counts what was made and spent by
 * source, so that what all hold between them can be checked against it. A refusal appends its
 * reason, for the player, to `why`; roll back after one. */
#ifndef LOAM_WORLD_LEDGER_H
#define LOAM_WORLD_LEDGER_H

#include "loam/world.h"

/* The most of a currency that one holder can have: what JSON carries exactly. */
#define MOST_MONEY (((int64_t)1 << 53) - 1)

const Currency *ledger_add_currency(World *world, const char *name);
/* With NULL, the first. NULL if there is none. */
const Currency *ledger_currency(const World *world, const char *name);

/* One of the two is set. */
typedef struct {
    const Currency *currency;
    Template *item;
} Good;

/* An item by its id or `area:id`. A rule world's have the world as their area. NULL if none. */
Template *ledger_item(const World *world, const char *name, const Template *near);
/* Takes only a whole number from 0 to MOST_MONEY. */
bool ledger_read_amount(Value value, int64_t *amount, Buf *why);

int64_t ledger_held(const Object *holder, Good good);
/* What it carries, as a record from the items' ids to their counts, by id. */
Value ledger_new_bag(const Object *holder);

/* `source` says where, as one word: a command's name, "loot", "start". */
bool ledger_give(World *world, Object *to, Good good, int64_t amount, const char *source, Buf *why);
bool ledger_take(World *world, Object *from, Good good, int64_t amount, const char *source,
                 Buf *why);
/* Nothing is made or spent. */
bool ledger_pay(World *world, Object *from, Object *to, Good good, int64_t amount, Buf *why);

/* One thing that may be left behind. */
typedef struct {
    Good good;
    int64_t least, most;
    double chance;
} Drop;

bool ledger_loot(World *world, const Drop *drops, size_t count, Object *to, Buf *why);

/* The counts alone. `name` is a currency's, or an item's key. A negative amount was spent. */
void ledger_book(World *world, const char *name, const char *source, int64_t amount);
/* What one source has made, less what it has spent. */
int64_t ledger_net(const World *world, const char *name, const char *source);
/* All that was made, less all that was spent. */
int64_t ledger_balance(const World *world, const char *name);
/* As {"gold":{"admin":{"made":500,"spent":0}}}. */
json_t *ledger_new_json(const World *world);

#endif

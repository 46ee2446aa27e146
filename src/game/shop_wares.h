/* What the shops in a room have, and what they ask and offer. No price is below a thing's worth and
 * no offer above it, so no round of shops makes money. */
#ifndef LOAM_GAME_SHOP_WARES_H
#define LOAM_GAME_SHOP_WARES_H

#include "body_parts.h"

typedef struct {
    Object *mob;
    Template *shop;
} Counter;

typedef ARRAY(Counter) Counters;

typedef struct {
    Counter at;
    Template *item;
    Object *thing; /* NULL for what the shop never runs out of. */
    int64_t price, stock;
} Ware;

typedef ARRAY(Ware) Wares;

/* Those that will serve the actor. With none, the reply has the reason. The caller frees both. */
Counters find_counters(Call *call);
Wares find_wares(Call *call, const Counters *counters);
/* Whether a thing that a keeper has is part of this ware's stock. */
bool is_one_of(const Call *call, const Ware *ware, const Object *thing);
bool always_has(const Template *shop, const Template *item);
/* For one of it. 0 if the shop does not want it. */
int64_t offer_for(const Call *call, const Template *shop, const Object *thing);

#endif

/* Experience, levels and fame. */
#include "body_parts.h"

int64_t experience_for_level(int64_t level)
{
    /* The sum of 100 * L * L * (L + 4) over the levels below. */
    int64_t below = max_int(0, min_int(level - 1, HIGHEST_LEVEL));
    int64_t triangle = below * (below + 1) / 2;
    return 100 * (triangle * triangle + 4 * triangle * (2 * below + 1) / 3);
}

bool points_spend(Game *game, Object *character, FieldId field, int64_t amount)
{
    int64_t held = object_int(character, field);
    if (amount > 0 && amount <= held)
        store_set_int(game->store, character, field, held - amount);
    return amount <= held;
}

static void add_up_to(Game *game, Object *character, FieldId field, int64_t amount, int64_t most)
{
    int64_t held = object_int(character, field);
    if (is_player(character) && amount > 0)
        store_set_int(game->store, character, field, held + min_int(amount, most - held));
}

void experience_grant(Game *game, Object *character, int64_t amount)
{
    add_up_to(game, character, F_EXPERIENCE_POOL, amount, MOST_MONEY);
}

void fame_grant(Game *game, Object *character, int64_t amount)
{
    add_up_to(game, character, F_FAME, amount, MOST_POINTS);
    add_up_to(game, character, F_FAME_LIFETIME, amount, MOST_POINTS);
}

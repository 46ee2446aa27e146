/* Dice and chances. */
#include "fight.h"

Dice dice_in(const char *text)
{
    Dice dice;
    dice_parse(text, &dice);
    return dice;
}

int64_t roll(Game *game, Dice dice)
{
    int64_t total = dice.bonus;
    for (int64_t i = 0; dice.sides > 0 && i < dice.count; i++)
        total += store_random(game->store, 1, dice.sides);
    return max_int(0, total);
}

bool happens(Game *game, int64_t percent)
{
    return store_random(game->store, 1, 100) <= percent;
}

void tell_markup(Game *game, Object *reader, const char *markup)
{
    if (*markup)
        act(game->world, "$markup", .actor = reader, .markup = markup, .audience = TO_ACTOR);
}

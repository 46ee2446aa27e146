/* How factions regard a player. F_STANDINGS has how far each has moved from its first standing. */
#include "fight.h"

enum { MOST_STANDING = 1000, KILL_COST = 10, RIVAL_GAIN = 3 };

static int64_t standing_of(const Object *player, const Template *faction)
{
    return template_int(faction, F_FIRST_STANDING) +
           value_as_int(value_member(object_get(player, F_STANDINGS), template_id(faction)));
}

int64_t standing_with(Game *game, const Object *player, const char *id)
{
    const Template *faction = *id ? catalog_find(game, game->combat->factions, id) : NULL;
    return faction ? standing_of(player, faction) : 0;
}

static void change_standing(Game *game, Object *player, const Template *faction, int64_t change)
{
    int64_t before = standing_of(player, faction);
    int64_t after = max_int(-MOST_STANDING, min_int(MOST_STANDING, before + change));
    tally_set(game->store, player, F_STANDINGS, template_id(faction),
              after - template_int(faction, F_FIRST_STANDING));
    if ((before < 0) != (after < 0))
        act(game->world,
            after < 0 ? "You are now an enemy of $markup."
                      : "You are no longer an enemy of $markup.",
            .actor = player, .markup = template_text(faction, F_NAME), .audience = TO_ACTOR);
}

void standings_note_kill(Game *game, Object *player, const Object *mob)
{
    const char *id = object_text(mob, F_FACTION);
    if (!*id)
        return;
    array_each (faction, &catalog_of(game, game->combat->factions)->all) {
        if (strcmp(template_id(*faction), id) == 0)
            change_standing(game, player, *faction, -KILL_COST);
        else if (words_hold(template_get(*faction, F_RIVALS), id))
            change_standing(game, player, *faction, RIVAL_GAIN);
    }
}

void standings_forgive(Game *game, Object *player)
{
    array_each (faction, &catalog_of(game, game->combat->factions)->all) {
        int64_t floor = min_int(0, template_int(*faction, F_FIRST_STANDING));
        if (standing_of(player, *faction) < floor)
            change_standing(game, player, *faction, floor - standing_of(player, *faction));
    }
}

static Outcome factions_run(Call *call)
{
    Buf *out = reply_begin(call);
    array_each (faction, &catalog_of(call->game, call->game->combat->factions)->all) {
        int64_t standing = standing_of(call->actor, *faction);
        size_t start = out->length;
        buf_format(out, "%s: %s (%lld). %s\n", rendered(call, template_text(*faction, F_NAME)),
                   standing < 0     ? "hostile"
                   : standing < 100 ? "neutral"
                                    : "friendly",
                   (long long)standing, rendered(call, template_text(*faction, F_DESCRIPTION)));
        text_capitalize(out, start);
    }
    return out->length ? reply_send(call) : reply(call, "This world has no factions.");
}

const Command faction_commands[] = {
    {"factions", "standing", NULL, "Fighting",
     "Shows how each faction regards you. Killing its members lowers that, and killing its rivals "
     "raises it. Below 0 they attack on sight, until your death settles the debt.",
     factions_run, .needs = NEEDS_NOTHING},
    {0},
};

#include "dispatch.h"

#include "loam/game/combat.h"

#define ATTACK_NAME(name, mine, theirs) name
const char *const attack_names[] = {ATTACKS(ATTACK_NAME), NULL};
const char *const stance_names[] = {"offensive", "neutral", "parry", "defensive", NULL};
const char *const aggression_names[] = {"never", "enemies", "always", NULL};
const char *const wander_names[] = {"never", "area", "anywhere", NULL};

static void on_turn(void *game, Object *fighter)
{
    queue_run(game, fighter);
}

void combat_setup(Game *game)
{
    store_on_timer(game->store, F_ROUNDTIME_AT, on_turn, game);
}

void combat_free(Game *game)
{
    (void)game;
}

Object *combat_opponent(const Game *game, const Object *fighter)
{
    return store_object(game->store, (ObjectId)object_int(fighter, F_OPPONENT));
}

int64_t combat_seconds_left(const Game *game, const Object *fighter, FieldId timer)
{
    int64_t rate = store_tick_rate(game->store);
    return max_int(0, object_int(fighter, timer) - store_tick(game->store) + rate - 1) / rate;
}

void combat_start_roundtime(Game *game, Object *fighter, Millis time)
{
    Store *store = game->store;
    if (store_tick(store) + store_ticks_in(store, time) > object_int(fighter, F_ROUNDTIME_AT))
        store_start_timer(store, fighter, F_ROUNDTIME_AT, time);
}

/* No spell, affect or style is defined yet. */

unsigned traits_of(Game *game, const Object *fighter)
{
    (void)game, (void)fighter;
    return 0;
}

Template *affect_named(Game *game, const char *id)
{
    (void)game, (void)id;
    return NULL;
}

Template *spell_named(Game *game, const char *id)
{
    return affect_named(game, id);
}

Template *circle_named(Game *game, const char *id)
{
    return affect_named(game, id);
}

Template *style_named(Game *game, const char *id)
{
    return affect_named(game, id);
}

bool affect_give(Game *game, Object *fighter, const char *id, Millis time)
{
    (void)fighter, (void)time;
    return affect_named(game, id) != NULL;
}

bool combat_harm(Game *game, Object *victim, int64_t amount, Object *by)
{
    (void)by;
    store_set_int(game->store, victim, F_VITALITY,
                  max_int(1, object_int(victim, F_VITALITY) - amount));
    return false;
}

Outcome magic_use_item(Call *call, const Object *item, const char *target_words)
{
    (void)item, (void)target_words;
    return reply(call, "Nothing happens.");
}

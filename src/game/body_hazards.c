/* What the ground asks of those who cross it: effort, water, air and deadly rooms. */
#include "body_parts.h"

enum { TREADING_STAMINA = 2, BREATH_STAMINA = 20, DROWNING_PERCENT = 15, ABLE_SWIMMER = 5 };

static bool has_boat(const Object *character)
{
    contents_each (thing, character)
        if (item_is(thing, "boat"))
            return true;
    return false;
}

bool is_floundering(Game *game, const Object *character, Footing footing)
{
    if (footing == ON_FOOT || is_spared(game, character))
        return false;
    unsigned traits = traits_of(game, character);
    if (footing == ALOFT)
        return !(traits & TRAIT_FLYING);
    if (footing == SUBMERGED)
        return !(traits & TRAIT_BREATHES_WATER);
    return !(traits & (TRAIT_FLYING | TRAIT_WALKS_ON_WATER | TRAIT_BREATHES_WATER)) &&
           !has_boat(character);
}

/* Why it cannot leave firm footing for this; or NULL. */
static const char *bar_to(Footing footing, int64_t swimming, bool laden)
{
    if (footing == ALOFT)
        return "You cannot go there unless you can fly.";
    if (swimming <= 0)
        return footing == AFLOAT ? "You cannot go there without a boat, or the skill of swimming."
                                 : "You cannot go under water without the skill of swimming.";
    return laden ? "You cannot go swimming with so heavy a load." : NULL;
}

int64_t step_effort(Call *call, const Ways *beyond)
{
    Game *game = call->game;
    const Object *actor = call->actor;
    int64_t load = load_of(actor), most = most_load_of(actor), percent = 100;
    if (is_floundering(game, actor, beyond->footing)) {
        int64_t swimming = figure_of(actor, FIGURE_SWIMMING);
        const char *bar = bar_to(beyond->footing, swimming, load > most / 2);
        Footing here = world_ways(call->world, call->room)->footing;
        /* One who is out of its depth already may always struggle on. */
        if (bar && !is_floundering(game, actor, here)) {
            refuse(call, "%s", bar);
            return -1;
        }
        percent = bar ? 400 : 300 - 200 * min_int(swimming, ABLE_SWIMMER) / ABLE_SWIMMER;
    }
    percent *= load > most ? 4 : load > most * 3 / 4 ? 2 : 1;
    percent =
        percent * (100 - max_int(-100, min_int(figure_of(actor, FIGURE_PATHFINDING), 75))) / 100;
    bool flies = beyond->effort > 1 && beyond->footing != SUBMERGED &&
                 (traits_of(game, actor) & TRAIT_FLYING);
    int64_t effort = ((flies ? 1 : beyond->effort) * percent + 99) / 100;
    /* No step is beyond one who is fully rested. */
    return effort > 1 ? min_int(effort, object_int(actor, F_STAMINA_MAX)) : effort;
}

static void perish(Game *game, Object *character, Object *corpse_room)
{
    act(game->world, "This place is death to $actor.", .actor = character);
    if (corpse_room != character->holder)
        world_put(game->world, character, corpse_room);
    combat_kill(game, character, NULL);
}

static bool is_doomed(const Game *game, const Object *who)
{
    return is_player(who) && who->holder && object_bool(who->holder, F_DEADLY) &&
           !is_spared(game, who);
}

HookResult hazards_on_step(void *game, const Event *action)
{
    if (action->kind == EVENT_LEAVE && is_doomed(game, action->actor))
        perish(game, action->actor, action->target);
    return HOOK_PASS;
}

static void fall(Game *game, Object *character)
{
    const Exit *down = world_exit(game->world, character->holder, DOWN);
    if (!down || down->window || door_state(down) > DOOR_OPEN)
        return;
    act(game->world, "With nothing to bear $their weight, $actor $(fall).", .actor = character);
    move_through_exit(game->world, character, down);
}

static void struggle(Game *game, Object *character, Footing footing)
{
    bool treads = footing == AFLOAT && figure_of(character, FIGURE_SWIMMING) > 0;
    if (points_spend(game, character, F_STAMINA, treads ? TREADING_STAMINA : BREATH_STAMINA)) {
        if (!treads)
            act(game->world, "You fight for breath.", .actor = character, .audience = TO_ACTOR);
        return;
    }
    act(game->world, "$actor $(are|is) drowning!", .actor = character);
    combat_harm(game, character,
                max_int(1, object_int(character, F_VITALITY_MAX) * DROWNING_PERCENT / 100), NULL);
}

bool hazards_pulse(Game *game, Object *character)
{
    if (is_doomed(game, character)) {
        perish(game, character, world_start_room(game->world));
        return false;
    }
    Footing footing = world_ways(game->world, character->holder)->footing;
    if (!is_floundering(game, character, footing))
        return true;
    if (footing == ALOFT)
        fall(game, character);
    else
        struggle(game, character, footing);
    return footing == ALOFT;
}

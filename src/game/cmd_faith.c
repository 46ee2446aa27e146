/* What gods, moons and true names can do. */
#include "body_parts.h"

enum { PRAYER_WILLPOWER = 40, INVOKE_WILLPOWER = 25 };

#define BETWEEN_PRAYERS (15 * MINUTE)
#define BLESSING_TIME (5 * MINUTE)
#define RITE_TIME (3 * SECOND)

static Outcome spend_willpower(Call *call, int64_t amount)
{
    if (!points_spend(call->game, call->actor, F_WILLPOWER, amount))
        return refuse(call, "That takes %lld willpower.", (long long)amount);
    combat_start_roundtime(call->game, call->actor, RITE_TIME);
    return DONE;
}

static Outcome pray_run(Call *call)
{
    Object *actor = call->actor;
    const Template *deity = origin_of(call->game, actor, ORIGIN_DEITY);
    if (!deity)
        return refuse(call, "You have no god to pray to. Try \"choose deity\".");
    int64_t ticks = object_int(actor, F_PRAYED) - store_tick(call->store);
    if (ticks > 0) {
        refuse(call, "%s will not hear you again for ",
               rendered(call, template_text(deity, F_NAME)));
        duration_add_words(&call->game->reply,
                           min_int(ticks, HOUR) * SECOND / store_tick_rate(call->store));
        buf_add_char(&call->game->reply, '.');
        return REFUSED;
    }
    if (spend_willpower(call, PRAYER_WILLPOWER) == REFUSED)
        return REFUSED;
    store_set_int(call->store, actor, F_PRAYED,
                  store_tick(call->store) + store_ticks_in(call->store, BETWEEN_PRAYERS));
    act(call->world, "$actor $(pray) to $markup.", .actor = actor,
        .markup = template_text(deity, F_NAME));
    contents_each (thing, actor) {
        if (!object_bool(thing, F_CURSED))
            continue;
        store_set(call->store, thing, F_CURSED, value_bool(false));
        reply(call, "The curse lifts from %s.", name_of(call, thing));
    }
    affect_give(call->game, actor, template_text(deity, F_BLESSING), BLESSING_TIME);
    return DONE;
}

/* A wrong name, an absent player and one who hides all read the same, and cost the same. */
static Outcome invoke_run(Call *call)
{
    char name[PHRASE_SIZE];
    const char *guess = call->args;
    text_next_word(&guess, name, sizeof name);
    if (spend_willpower(call, INVOKE_WILLPOWER) == REFUSED)
        return REFUSED;
    Object *sought = world_player_named(call->world, name);
    const char *true_name = sought ? object_text(sought, F_TRUE_NAME) : "";
    if (!sought || is_cloaked_from(sought, call->actor) || blocks_person(sought, call->actor) ||
        object_bool(sought->holder, F_WARDED) ||
        !text_equal(*guess ? guess : name, *true_name ? true_name : name))
        return reply(call, "You speak the name, and nothing answers.");
    const Template *area = sought->holder->template->area;
    reply(call, "You see %s at %s, in %s, with vitality %lld/%lld.", name_of(call, sought),
          name_of(call, sought->holder),
          area ? rendered(call, template_text(area, F_NAME)) : "limbo",
          (long long)object_int(sought, F_VITALITY), (long long)object_int(sought, F_VITALITY_MAX));
    if (sought != call->actor)
        act(call->world, "Somewhere, your true name is spoken.", .actor = sought,
            .audience = TO_ACTOR);
    return DONE;
}

static Outcome time_run(Call *call)
{
    static const char *const phases[MOON_PHASES] = {"new", "waxing", "full", "waning"};
    Game *game = call->game;
    Buf *out = reply_begin(call);
    if (call->world->day)
        buf_format(out, "It is past %d:00, and %s.\n", (int)hour_of_day(call->world),
                   world_is_night(call->world) ? "night" : "day");
    const Template *patron = origin_of(game, call->actor, ORIGIN_MOON);
    array_each (moon, &catalog_of(game, game->body->origins[ORIGIN_MOON])->all)
        buf_format(out, "%s%s is %s.\n", rendered(call, template_text(*moon, F_NAME)),
                   *moon == patron ? ", your moon," : "", phases[moon_phase(game, *moon)]);
    return out->length ? reply_send(call) : reply(call, "Time stands still here.");
}

const Command faith_commands[] = {
    {"pray", NULL, NULL, "Yourself",
     "Asks your deity's blessing, for 40 willpower, and lifts the curse from what you carry. You "
     "are heard once in 15 minutes.",
     pray_run, .needs = NEEDS_PLAYER | NEEDS_TURN},
    {"invoke", NULL, "PLAYER [TRUENAME]", "Yourself",
     "Shows where a player is and how they fare, if you know their true name. It takes 25 "
     "willpower, and they feel it.",
     invoke_run, .needs = NEEDS_PLAYER | NEEDS_TURN, .needs_args = true},
    {"time", "moons", NULL, "Looking", "Tells the hour, and the phases of the moons.",
     .run = time_run},
    {0},
};

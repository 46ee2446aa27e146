/* Corpses, and getting things back from them. */
#include "fight.h"
#include "find.h"

#include "loam/game/society.h"
#include "loam/world/ledger.h"

#define CORPSE "loam-combat:corpse"

enum {
    MOB_CORPSE_TIME = 5 * MINUTE,
    PLAYER_CORPSE_TIME = 14 * DAY,
    RECOVERY_TIME = 10 * SECOND,
};

bool is_corpse(const Object *object)
{
    return is_item(object) && strcmp(template_key(object->template), CORPSE) == 0;
}

static void move_contents(Game *game, Object *from, Object *to)
{
    while (from->first)
        world_transfer(game->world, from->first, object_count(from->first), to);
}

void spill(Game *game, Object *holder)
{
    Object *room = world_room_of(holder);
    if (room)
        move_contents(game, holder, room);
}

static void set_formatted(Game *game, Object *object, FieldId field, const char *before,
                          const char *name)
{
    char *text = mem_format("%s%s", before, name);
    store_set_text(game->store, object, field, text);
    free(text);
}

Object *corpse_make(Game *game, Object *dead)
{
    Store *store = game->store;
    const char *name = object_text(dead, F_NAME);
    int64_t gold = is_player(dead) ? object_int(dead, F_GOLD)
                                   : roll(game, dice_in(object_text(dead, F_COINS)));
    if (is_player(dead) && !dead->first && gold == 0)
        return NULL;
    Object *corpse =
        store_create(store, kind_template_or_stand_in(game->items, CORPSE), dead->holder);
    set_formatted(game, corpse, F_NAME, "the corpse of ", name);
    if (is_player(dead))
        store_set_text(store, corpse, F_CORPSE_OF, name);
    store_start_timer(store, corpse, F_ROT_AT,
                      is_player(dead) ? PLAYER_CORPSE_TIME : MOB_CORPSE_TIME);
    move_contents(game, dead, corpse);
    const char *source = is_player(dead) ? "corpse" : "loot";
    if (gold > 0 && (!is_player(dead) || gold_take(game, dead, gold, source, &game->reply)))
        coins_make(game, corpse, gold, source);
    return corpse;
}

void corpse_destroy(Game *game, Object *corpse)
{
    spill(game, corpse);
    world_remove(game->world, corpse);
}

void corpse_on_rot(void *game, Object *corpse)
{
    act(((Game *)game)->world, "$thing rots away.", .thing = corpse, .room = world_room_of(corpse));
    corpse_destroy(game, corpse);
}

static bool is_own(const Object *corpse, const Object *player)
{
    return is_player(player) &&
           text_equal(object_text(corpse, F_CORPSE_OF), object_text(player, F_NAME));
}

static bool may_touch(Game *game, const Object *corpse, const Object *who)
{
    const char *name = object_text(corpse, F_CORPSE_OF);
    if (!*name || is_own(corpse, who) || object_int(who, F_RANK) > ROLE_PLAYER)
        return true;
    const Object *owner = world_player_named(game->world, name);
    return owner && is_player(who) && party_is_shared(owner, who);
}

Outcome corpse_admit(Call *call, const Object *container)
{
    return may_touch(call->game, container, call->actor)
               ? DONE
               : refuse(call, "Only its owner, or one of their party, may touch %s.",
                        name_of(call, container));
}

void corpse_check_emptied(Game *game, Object *corpse)
{
    /* Not at once: the command that emptied it is still running. */
    if (corpse->life == OBJECT_LIVE && !corpse->first && *object_text(corpse, F_CORPSE_OF))
        store_start_timer(game->store, corpse, F_ROT_AT, SECOND);
}

Outcome corpse_loot(Game *game, Object *looter, const Object *corpse)
{
    char line[64];
    snprintf(line, sizeof line, "get all from #%llu", (unsigned long long)corpse->id);
    return game_run_line(game, looter, line);
}

/* One's own first, and then the freshest that has anything. */
static Object *likeliest_corpse(const Call *call)
{
    Object *best = NULL;
    contents_each (thing, call->room) {
        if (!is_corpse(thing) || !can_see(call->game, call->actor, thing))
            continue;
        if (is_own(thing, call->actor) && thing->first)
            return thing;
        if (!best || (thing->first && may_touch(call->game, thing, call->actor)))
            best = thing;
    }
    return best;
}

static Outcome loot_run(Call *call)
{
    Object *corpse = *call->args ? find_one(call, call->args, AMONG_FLOOR | ONLY_CONTAINERS)
                                 : likeliest_corpse(call);
    if (!corpse || !is_corpse(corpse))
        return refuse(call, "You see no %scorpse here.", *call->args ? "such " : "");
    if (corpse_admit(call, corpse) == REFUSED)
        return REFUSED;
    if (!corpse->first)
        return refuse(call, "There is nothing to take in %s.", name_of(call, corpse));
    corpse_loot(call->game, call->actor, corpse);
    return DONE;
}

static Outcome recover_run(Call *call)
{
    Objects corpses = {0};
    const Template *template = kind_template(call->game->items, CORPSE);
    for (Object *corpse = template ? template->first_instance : NULL; corpse;
         corpse = corpse->next_instance)
        if (corpse->first && corpse->holder != call->room && is_own(corpse, call->actor))
            array_push(&corpses, corpse);
    objects_sort(&corpses);
    Object *oldest = corpses.count ? corpses.items[0] : NULL;
    array_free(&corpses);
    if (!oldest)
        return refuse(call, "No corpse of yours lies anywhere else.");
    int64_t cost = object_int(call->actor, F_WILLPOWER_MAX) * 3 / 4;
    if (!spend(call->game, call->actor, F_WILLPOWER, cost))
        return refuse(call, "That takes %lld willpower. Rest first.", (long long)cost);
    act(call->world, "$thing fades away.", .thing = oldest, .room = oldest->holder);
    store_move(call->store, oldest, call->room);
    act(call->world, "$actor $(call) to the dead, and $thing appears.", .actor = call->actor,
        .thing = oldest);
    combat_start_roundtime(call->game, call->actor, RECOVERY_TIME);
    return DONE;
}

static Outcome autoloot_run(Call *call)
{
    bool on = *call->args ? text_equal(call->args, "on") : !object_bool(call->actor, F_AUTOLOOT);
    if (*call->args && !on && !text_equal(call->args, "off"))
        return refuse_with_usage(call);
    store_set(call->store, call->actor, F_AUTOLOOT, on ? value_bool(true) : NULL_VALUE);
    return reply(call, "You will %s the corpses of what you kill.", on ? "loot" : "leave");
}

const Command loot_commands[] = {
    {"loot", NULL, "[CORPSE]", "Fighting",
     "Takes all that you can from a corpse: your own if it is here, or else the freshest. Only "
     "you and your party can take from yours.",
     .run = loot_run},
    {"autoloot", NULL, "[on | off]", "Fighting",
     "Chooses whether you loot what you kill as it falls.", autoloot_run, .needs = NEEDS_NOTHING},
    {"recover", NULL, NULL, "Fighting",
     "Calls your corpse to you, with all that is in it, for three quarters of your willpower. A "
     "corpse waits fourteen days; then what it holds falls to the ground.",
     recover_run, .needs = NEEDS_TURN | NEEDS_PEACE},
    {0},
};

/* What spells do that no dice or affect can. */
#include "fight.h"

#include "loam/game/society.h"
#include "loam/world/move.h"

enum { TELEPORT_STEPS = 30 };

static int feat_of(const Casting *casting)
{
    return choice_index(feat_names, template_text(casting->spell, F_FEAT));
}

static bool admits(const Object *room, const Object *who)
{
    return !object_bool(room, F_WARDED) && !object_bool(room, F_DEADLY) &&
           gates_admit(who, object_get(room, F_GATES));
}

const char *feat_objection(const Casting *casting)
{
    const Object *caster = casting->caster, *target = casting->target;
    int feat = feat_of(casting);
    if (feat == FEAT_IDENTIFY)
        return is_item(target) ? NULL : "That spell works only on things.";
    if (feat != FEAT_RECALL && feat != FEAT_TELEPORT && feat != FEAT_SUMMON)
        return NULL;
    if (!is_fighter(target) || !target->holder || object_bool(target, F_PROTECTED) ||
        words_hold(object_get(target, F_IMMUNE), "summon"))
        return "They cannot be moved.";
    if (target != caster && is_player(caster) &&
        (!is_player(target) || !party_is_shared(caster, target)))
        return "That spell carries only you and those of your party.";
    if (object_bool(target->holder, F_WARDED) ||
        (feat == FEAT_SUMMON && !admits(caster->holder, target)))
        return "A ward lets no spell carry anyone that way.";
    return feat == FEAT_SUMMON && target->holder == caster->holder ? "They are here already."
                                                                   : NULL;
}

static void carry(Game *game, Object *who, Object *room)
{
    if (room == who->holder) {
        act(game->world, "$actor $(flicker), and $(stay).", .actor = who);
        return;
    }
    act(game->world, "$actor $(vanish|vanishes).", .actor = who);
    fight_withdraw(game, who, who->holder);
    if (move_to(game->world, who, place_of(room), &game->reply) && who->life == OBJECT_LIVE)
        act(game->world, "$actor appears.", .actor = who, .audience = TO_OTHERS);
}

/* The end of a random walk, so that it never lands where feet could not have taken it. */
static Object *somewhere_near(Game *game, const Object *who)
{
    Object *room = who->holder, *best = room;
    Buf why = {0};
    for (int i = 0; i < TELEPORT_STEPS; i++) {
        const Ways *ways = world_ways(game->world, room);
        if (ways->count == 0)
            break;
        const Exit *exit = &ways->exits[store_random(game->store, 0, (int64_t)ways->count - 1)];
        if (door_state(exit) == DOOR_LOCKED || !exit_is_obvious_to(exit, who) ||
            exit_bars(game->store, exit, who, &why))
            continue;
        Object *beyond = world_beyond(game->world, room, exit);
        if (admits(beyond, who) && world_ways(game->world, beyond)->footing == ON_FOOT)
            room = beyond;
        best = room == who->holder ? best : room;
    }
    buf_free(&why);
    return best;
}

static void add_words(Buf *out, const char *heading, Value words)
{
    for (size_t i = 0; i < value_count(words); i++)
        buf_format(out, "%s%s", i ? ", " : heading, value_as_text(value_at(words, i)));
}

static void identify(Game *game, Object *reader, const Object *item)
{
    static const FieldId figures[] = {F_WEIGHT, F_VALUE, F_ARMOUR, F_ACCURACY, F_POWER, F_CHARGES};
    Buf *out = &game->reply;
    buf_clear(out);
    act_add_name(out, item, 1);
    text_capitalize(out, 0);
    buf_format(out, " (%s)", item_category(item));
    if (*object_text(item, F_DAMAGE))
        buf_format(out, "\n  damage %s", object_text(item, F_DAMAGE));
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (object_int(item, figures[i]))
            buf_format(out, "\n  %s %lld", store_field_name(game->store, figures[i]),
                       (long long)object_int(item, figures[i]));
    add_words(out, "\n  gives ", object_get(item, F_AFFECTS));
    add_words(out, "\n  casts ", object_get(item, F_SPELLS));
    buf_add(out, object_bool(item, F_CURSED) ? "\n  cursed" : "");
    if (is_player(reader))
        store_send(game->store, reader, out);
}

static void dispel(Game *game, Object *target)
{
    Value affected = value_retain(object_get(target, F_AFFECTED));
    for (size_t i = 0; affected.type == VALUE_RECORD && i < value_count(affected); i++) {
        const Template *affect = affect_named(game, value_key_at(affected, i));
        if (affect && !value_as_bool(template_get(affect, F_HARMFUL)))
            affect_end(game, target, value_key_at(affected, i));
    }
    value_release(affected);
}

static void uncurse(Game *game, Object *carrier, Object *thing)
{
    if (!object_bool(thing, F_CURSED))
        return;
    store_set(game->store, thing, F_CURSED, value_bool(false));
    act(game->world, "$thing lets go of $actor.", .actor = carrier, .thing = thing);
}

void feat_run(const Casting *casting, Object *target)
{
    Game *game = casting->game;
    switch (feat_of(casting)) {
    case FEAT_RECALL:
        carry(game, target, world_start_room(game->world));
        break;
    case FEAT_TELEPORT:
        carry(game, target, somewhere_near(game, target));
        break;
    case FEAT_SUMMON:
        carry(game, target, casting->caster->holder);
        break;
    case FEAT_IDENTIFY:
        identify(game, casting->caster, target);
        break;
    case FEAT_DISPEL:
        dispel(game, target);
        break;
    case FEAT_UNCURSE:
        contents_each (thing, target)
            uncurse(game, target, thing);
        break;
    default:
        break;
    }
}

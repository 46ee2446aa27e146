/* Light, darkness and who sees what. */
#include "body_parts.h"

bool gives_light(const Object *thing)
{
    /* One that burns is lit only in use, so that nothing that lies about needs a timer. */
    return is_item(thing) && (is_worn(thing) || !object_int(thing, F_BURNS)) &&
           item_is(thing, "light");
}

static bool sheds_light(Game *game, const Object *object)
{
    if (is_item(object))
        return gives_light(object);
    contents_each (thing, object)
        if (is_worn(thing) && gives_light(thing))
            return true;
    return traits_of(game, object) & TRAIT_GLOWING;
}

bool room_is_lit(Game *game, const Object *room)
{
    if (!object_bool(room, F_DARK))
        return true;
    contents_each (object, room)
        if (sheds_light(game, object))
            return true;
    return false;
}

static Vision vision_in(Game *game, const Object *viewer, bool lit)
{
    unsigned traits = traits_of(game, viewer);
    uint8_t rank = (uint8_t)object_int(viewer, F_RANK);
    bool blind = traits & TRAIT_BLIND;
    bool dark = blind || (!lit && !(traits & TRAIT_SEES_IN_DARK) &&
                          !(is_player(viewer) && is_spared(game, viewer)));
    return (Vision){dark, blind, (traits & TRAIT_SEES_INVISIBLE) || rank > ROLE_PLAYER, rank};
}

Vision vision_of(Game *game, const Object *viewer)
{
    return vision_in(game, viewer, !viewer->holder || room_is_lit(game, viewer->holder));
}

Veil veil_of(Game *game, const Object *object)
{
    if (is_item(object))
        return (Veil){object_bool(object, F_UNSEEN), 0};
    return (Veil){traits_of(game, object) & TRAIT_INVISIBLE,
                  is_player(object) ? (uint8_t)object_int(object, F_CLOAK) : 0};
}

Sight sight_of(Game *game, const Object *viewer)
{
    return (Sight){game, viewer, vision_of(game, viewer)};
}

bool room_is_dark_to(Game *game, const Object *room, const Object *viewer)
{
    return vision_in(game, viewer, room_is_lit(game, room)).dark;
}

bool sight_shows(const Sight *sight, const Object *object)
{
    return object_within(object, sight->viewer) ||
           vision_pierces(sight->vision, veil_of(sight->game, object));
}

bool can_see(Game *game, const Object *viewer, const Object *object)
{
    Sight sight = sight_of(game, viewer);
    return sight_shows(&sight, object);
}

/* ---- What readers miss of an act ---- */

enum { NOTED = 1, NOTED_LIT = 2, NOTED_PLAIN = 4 };

static bool is_plain(Game *game, const Object *object)
{
    return !object || vision_pierces((Vision){0}, veil_of(game, object));
}

static unsigned take_notes(Game *game, const Act *act, const Object *room)
{
    bool plain =
        is_plain(game, act->actor) && is_plain(game, act->thing) && is_plain(game, act->target);
    return NOTED | (!room || room_is_lit(game, room) ? NOTED_LIT : 0) | (plain ? NOTED_PLAIN : 0);
}

static unsigned if_unseen(const Sight *sight, const Object *object, unsigned flag)
{
    return object && !is_room(object) && !sight_shows(sight, object) ? flag : 0;
}

unsigned sight_missed(void *game, const Act *act, const Object *reader, unsigned *notes)
{
    bool involved = reader == act->actor || reader == act->target;
    if (!involved && (is_asleep(reader) || is_unconscious(reader)))
        return MISSES_ALL;
    if (!*notes)
        *notes = take_notes(game, act, reader->holder);
    Sight sight = {game, reader, vision_in(game, reader, *notes & NOTED_LIT)};
    if (!sight.vision.dark && (*notes & NOTED_PLAIN))
        return 0;
    if (!involved && act->actor && is_cloaked_from(act->actor, reader))
        return MISSES_ALL;
    /* One knows what one handles, if only by touch. */
    return if_unseen(&sight, act->actor, MISSES_ACTOR) |
           (reader == act->actor ? 0 : if_unseen(&sight, act->thing, MISSES_THING)) |
           if_unseen(&sight, act->target, MISSES_TARGET);
}

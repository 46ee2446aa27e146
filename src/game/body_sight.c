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

static bool is_lit(Game *game, const Object *room)
{
    if (!object_bool(room, F_DARK))
        return true;
    contents_each (object, room)
        if (sheds_light(game, object))
            return true;
    return false;
}

static bool is_dark_with(Game *game, const Object *room, const Object *viewer, unsigned traits)
{
    if (traits & TRAIT_BLIND)
        return true;
    return !(traits & TRAIT_SEES_IN_DARK) && !is_lit(game, room) &&
           !(is_player(viewer) && is_spared(game, viewer));
}

bool room_is_dark_to(Game *game, const Object *room, const Object *viewer)
{
    return is_dark_with(game, room, viewer, traits_of(game, viewer));
}

static bool is_invisible(Game *game, const Object *object)
{
    return is_item(object) ? object_bool(object, F_UNSEEN)
                           : (traits_of(game, object) & TRAIT_INVISIBLE) != 0;
}

bool can_see(Game *game, const Object *viewer, const Object *object)
{
    if (object_within(object, viewer))
        return true;
    if (is_player(object) && is_cloaked_from(object, viewer))
        return false;
    unsigned traits = traits_of(game, viewer);
    if (viewer->holder && is_dark_with(game, viewer->holder, viewer, traits))
        return false;
    return !is_invisible(game, object) || (traits & TRAIT_SEES_INVISIBLE) ||
           object_int(viewer, F_RANK) > ROLE_PLAYER;
}

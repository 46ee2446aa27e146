/* The minimap, the description beside it, and word of the weather. */
#include "wild_view.h"

#include "describe.h"

#include "loam/game/body.h"

#define SKY_WATCH (15 * SECOND)

const char *const minimap_choices[] = {"on", "ascii", "off", "marks", NULL};

static const Glyph player_glyph = {"P", 'P', "\033[96m", "a player"};
static const Glyph mob_glyph = {"m", 'm', "\033[93m", "a creature"};

static const char *const day_part_onsets[DAY_PARTS] = {
    [AT_DAWN] = "The sky pales in the east.",
    [AT_DAY] = "The day has begun.",
    [AT_DUSK] = "The light begins to fail.",
    [AT_NIGHT] = "Night has fallen.",
};

Spot wild_outlook(const Game *game, const Object *viewer)
{
    const Object *room = viewer->holder;
    Spot spot = room ? world_spot_of(game->world, room) : (Spot){0};
    return spot.land && !object_bool(room, F_ZOOMED) ? spot : (Spot){0};
}

unsigned wild_picture_options(const Object *viewer)
{
    return strcmp(object_text(viewer, F_MINIMAP), "ascii") == 0 ? PICTURE_ASCII : 0;
}

void wild_find_figures(Game *game, const Vista *vista, const Object *viewer, Afars *found)
{
    Objects rooms = {0};
    world_find_rooms_near(game->world, vista->spot, VISTA_REACH, &rooms);
    array_each (room, &rooms) {
        Spot spot = world_spot_of(game->world, *room);
        Afar figure = {NULL, spot.x - vista->spot.x, spot.y - vista->spot.y};
        if (*room == viewer->holder || !mask_holds(&vista->seen, figure.east, figure.north) ||
            object_bool(*room, F_ZOOMED) || object_bool(*room, F_DARK))
            continue;
        for (const Object *who = (*room)->first; who && !figure.who; who = who->next)
            if (!is_item(who) && can_see(game, viewer, who))
                figure.who = who;
        if (figure.who)
            array_push(found, figure);
    }
    array_free(&rooms);
}

static bool is_covered_by(Spot spot, const Template *region)
{
    Features covering = {0};
    bool covered = false;
    if (spot.land)
        spot_find_features(spot, &covering);
    array_each (feature, &covering)
        covered |= (*feature)->template == region;
    array_free(&covering);
    return covered;
}

/* NULL for a tile that is on no path and no region's edge, and has no encounter. */
static const Glyph *mark_for(Spot spot)
{
    static const Glyph path = {"+", '+', "\033[95m", "a path"},
                       edge = {"#", '#', "\033[91m", "a region's edge"},
                       encounter = {"E", 'E', "\033[97m", "an encounter"};
    const Glyph *mark = NULL;
    const Template *room = spot_room(spot);
    Features covering = {0};
    spot_find_features(spot, &covering);
    array_each (each, &covering) {
        const Feature *feature = *each;
        Value rooms = feature->path ? NULL_VALUE : template_get(feature->template, F_ENCOUNTERS);
        for (size_t i = 0; room && i < value_count(rooms); i++)
            mark = value_equal(value_member(value_at(rooms, i), "room"), room->key) ? &encounter
                                                                                    : mark;
        for (Direction side = NORTH; !mark && side <= WEST; side++)
            mark = feature->path                                               ? &path
                   : is_covered_by(spot_beside(spot, side), feature->template) ? NULL
                                                                               : &edge;
    }
    array_free(&covering);
    return mark;
}

void wild_mark_workings(Picture *picture, const Object *viewer, Spot middle, int32_t across,
                        int32_t down)
{
    if (object_int(viewer, F_RANK) == ROLE_PLAYER ||
        strcmp(object_text(viewer, F_MINIMAP), "marks") != 0)
        return;
    Box land = land_box(middle.land);
    for (int32_t north = -down; north <= down; north++) {
        for (int32_t east = -across; east <= across; east++) {
            Spot spot = {middle.land, middle.x + east, middle.y + north};
            const Glyph *mark = (east || north) && boxes_meet(land, (Box){spot.x, spot.y, 1, 1})
                                    ? mark_for(spot)
                                    : NULL;
            if (mark)
                *picture_cell(picture, east, north) = picture_ink(picture, mark);
        }
    }
}

static void add_minimap(Game *game, Buf *out, const Vista *vista, const Object *viewer)
{
    Picture picture;
    vista_draw(&picture, vista);
    wild_mark_workings(&picture, viewer, vista->spot, VISTA_REACH, VISTA_REACH);
    Afars figures = {0};
    wild_find_figures(game, vista, viewer, &figures);
    /* Inks are numbered as they are asked for, and the figures come in no lasting order. */
    for (int players = 0; players < 2; players++)
        array_each (figure, &figures)
            if (is_player(figure->who) == players)
                *picture_cell(&picture, figure->east, figure->north) =
                    picture_ink(&picture, players ? &player_glyph : &mob_glyph);
    array_free(&figures);
    picture_add(out, &picture, wild_picture_options(viewer));
}

static void remember_sky(Store *store, Object *viewer, Weather weather)
{
    store_set_int(store, viewer, F_SKY_SEEN, weather.sky * DAY_PARTS + weather.day_part);
    if (!object_int(viewer, F_SKY_AT))
        store_start_timer(store, viewer, F_SKY_AT, SKY_WATCH);
}

bool wild_add_view(Game *game, Buf *out, Object *reader, bool brief)
{
    Spot spot = world_spot_of(game->world, reader->holder);
    if (!spot.land)
        return false;
    Vista vista;
    vista_take(&vista, spot, world_moment(game->world));
    if (wild_outlook(game, reader).land && is_player(reader)) {
        if (strcmp(object_text(reader, F_MINIMAP), "off") != 0)
            add_minimap(game, out, &vista, reader);
        remember_sky(game->store, reader, vista.weather);
    }
    if (brief)
        return true;
    Buf *words = &game->world->words;
    buf_clear(words);
    buf_add(words, object_text(reader->holder, F_DESCRIPTION));
    if (words->length == 0)
        vista_describe(words, &vista);
    describe_prose(out, buf_text(words));
    return true;
}

/* It stops once the character is out of the wilderness, so only those in it cost anything. */
void wild_on_sky_watch(void *context, Object *character)
{
    Game *game = context;
    Spot spot = wild_outlook(game, character);
    if (!spot.land)
        return;
    Weather weather = spot_weather(spot, world_moment(game->world));
    int64_t seen = object_int(character, F_SKY_SEEN);
    remember_sky(game->store, character, weather);
    if (room_is_dark_to(game, character->holder, character))
        return;
    if (seen % DAY_PARTS != weather.day_part)
        act(game->world, day_part_onsets[weather.day_part], .actor = character,
            .audience = TO_ACTOR);
    if (seen / DAY_PARTS != weather.sky)
        act(game->world, sky_types[weather.sky].onset, .actor = character, .audience = TO_ACTOR);
}

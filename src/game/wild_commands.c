#include "wild_view.h"

#include "internal.h"

#include "loam/game/body.h"

#include <inttypes.h>

enum { USUAL_REACH = 15, FARTHEST_REACH = TALLEST_PICTURE / 2, METRES_IN_A_LEVEL = 25 };

static void add_position(Buf *out, Spot spot)
{
    buf_format(out, "You are at %d,%d in %s.\n", spot.x, spot.y,
               template_text(land_template(spot.land)->area, F_NAME));
}

static void add_ground(Buf *out, const Vista *vista)
{
    Tile tile = vista->tiles[VISTA_REACH][VISTA_REACH];
    int metres = (tile.height - land_sea_level(vista->spot.land) * 256) * METRES_IN_A_LEVEL / 256;
    buf_format(out, "Terrain: %s, %d metres %s the sea.\n", ground_names[tile.ground], abs(metres),
               metres < 0 ? "below" : "above");
    Weather weather = vista->weather;
    buf_format(out, "Weather: %s, %d degrees, on %s %s %s. You can see %d step%s.\n",
               sky_types[weather.sky].told, weather.temperature,
               weather.season == AUTUMN ? "an" : "a", season_names[weather.season],
               day_part_names[weather.day_part], weather.sight, weather.sight == 1 ? "" : "s");
}

/* What builders need to know: everything that covers the tile, and its numbers. */
static void add_workings(Buf *out, const Object *room, const Vista *vista, const Features *covering)
{
    Tile tile = vista->tiles[VISTA_REACH][VISTA_REACH];
    buf_format(out, "Tile %" PRId64 ": elevation %d, moisture %d, temperature %d.\n",
               spot_num(vista->spot), tile_elevation(tile), tile.moisture, tile.temperature);
    array_each (feature, covering)
        buf_format(out, "  %s %s: %s, priority %d\n", (*feature)->template->schema->name,
                   template_id((*feature)->template),
                   (*feature)->path ? (*feature)->path->name : (*feature)->region->name,
                   (*feature)->priority);
    if (value_count(object_get(room, F_PROPERTIES))) {
        buf_add(out, "  properties: ");
        value_add_json(out, object_get(room, F_PROPERTIES));
        buf_add_char(out, '\n');
    }
}

static int compare_afar(const void *left, const void *right)
{
    const Afar *a = left, *b = right;
    int order = a->east * a->east + a->north * a->north - b->east * b->east - b->north * b->north;
    return order ? order : a->north != b->north ? b->north - a->north : a->east - b->east;
}

static void add_sights(Buf *out, const Call *call, const Vista *vista)
{
    enum { MOST_LISTED = 12 };
    size_t heading = out->length;
    buf_add(out, "In sight:\n");
    size_t start = out->length;
    vista_add_sights(out, vista);
    Afars figures = {0};
    wild_find_figures(call->game, vista, call->actor, &figures);
    array_sort(&figures, compare_afar);
    figures.count = (size_t)min_int((int64_t)figures.count, MOST_LISTED);
    array_each (figure, &figures)
        vista_add_sight(out, object_text(figure->who, F_NAME), figure->east, figure->north);
    array_free(&figures);
    if (out->length == start)
        buf_set_length(out, heading);
}

/* As markup. */
static void add_survey(Buf *out, const Call *call, Spot spot)
{
    Vista vista;
    vista_take(&vista, spot, world_moment(call->world));
    Features covering = {0};
    spot_find_features(spot, &covering);
    add_position(out, spot);
    array_each (feature, &covering)
        if (feature_names_tiles(*feature))
            buf_format(out, "%s: %s\n", (*feature)->path ? "On" : "Within",
                       value_as_text((*feature)->name));
    add_ground(out, &vista);
    buf_add(out, "Around you:\n");
    vista_add_bearings(out, &vista);
    add_sights(out, call, &vista);
    if (object_int(call->actor, F_RANK) > ROLE_PLAYER)
        add_workings(out, call->room, &vista, &covering);
    array_free(&covering);
}

static Outcome survey_run(Call *call)
{
    Spot spot = wild_outlook(call->game, call->actor);
    if (!spot.land)
        return refuse(call, "You can survey the land only in the open wilderness.");
    if (room_is_dark_to(call->game, call->room, call->actor))
        return refuse(call, "You cannot see well enough to survey the land.");
    Buf markup = {0};
    add_survey(&markup, call, spot);
    markup_render(reply_begin(call), markup.data);
    buf_free(&markup);
    return reply_send(call);
}

static void add_spoken_map(Buf *out, const Call *call, Spot spot)
{
    Buf markup = {0}, words = {0};
    add_survey(&markup, call, spot);
    markup_strip(&words, markup.data);
    for (const char *line = words.data; *line; line += strcspn(line, "\n") + 1)
        buf_format(out, SPOKEN_ONLY "%.*s\n", (int)strcspn(line, "\n"), line);
    buf_free(&markup);
    buf_free(&words);
}

Outcome wild_map(Call *call)
{
    Spot spot = wild_outlook(call->game, call->actor);
    int64_t reach = USUAL_REACH;
    if (!spot.land || room_is_dark_to(call->game, call->room, call->actor))
        return PASSED;
    if (*call->args && (!text_to_int(call->args, &reach) || reach < 1 || reach > FARTHEST_REACH))
        return refuse(call, "A map reaches from 1 to %d tiles north and south.", FARTHEST_REACH);
    Picture picture;
    spot_draw_chart(&picture, spot, 2 * (int32_t)reach, (int32_t)reach);
    wild_mark_workings(&picture, call->actor, spot, 2 * (int32_t)reach, (int32_t)reach);
    Buf *out = reply_begin(call);
    picture_add(out, &picture, PICTURE_KEYED | wild_picture_options(call->actor));
    buf_format(out, SIGHTED_ONLY "The middle is %d,%d, and north is up.\n", spot.x, spot.y);
    add_spoken_map(out, call, spot);
    return reply_send(call);
}

static Outcome minimap_run(Call *call)
{
    const char *const *choice = minimap_choices;
    while (*choice && !text_equal(*choice, call->args))
        choice++;
    if (*call->args && (!*choice || (strcmp(*choice, "marks") == 0 &&
                                     object_int(call->actor, F_RANK) == ROLE_PLAYER)))
        return refuse_with_usage(call);
    if (*choice)
        store_set_text(call->store, call->actor, F_MINIMAP, *choice);
    const char *now = object_text(call->actor, F_MINIMAP);
    return reply(call, "The minimap is %s.",
                 strcmp(now, "ascii") == 0   ? "on, in ASCII"
                 : strcmp(now, "marks") == 0 ? "on, and marks regions, paths and encounters"
                                             : now);
}

static const Command commands[] = {
    {"survey", NULL, NULL, "Looking",
     "In the wilderness: tells where you are, the ground and the weather, what lies in each "
     "direction, and what is in sight. You see further from high ground.",
     .run = survey_run},
    {"minimap", NULL, "[on | ascii | off]", "Settings",
     "In the wilderness, a map of what you can see is drawn beside each description. You are @, a "
     "player is P and a creature m; \"map\" has a key to the rest. Choose ascii if the map looks "
     "ragged.",
     .run = minimap_run},
};

void wild_setup(Game *game)
{
    world_add_hook(game->world, HOOK_BEFORE, wild_hear_before, game);
    world_add_hook(game->world, HOOK_AFTER, wild_hear_after, game);
    store_on_timer(game->store, F_SKY_AT, wild_on_sky_watch, game);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        game_add_command(game, &commands[i], NULL);
}

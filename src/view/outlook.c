#include "loam/view/outlook.h"

#include "loam/base/colour.h"
#include "loam/base/json.h"
#include "loam/game/body.h"
#include "loam/game/combat.h"
#include "loam/game/wild_sight.h"

/* How far a Tiled map is drawn where the world's views reach further, or have no reach. */
enum { FARTHEST_DRAWN = 20, MOST_ALONGSIDE = 8 };

typedef struct {
    ObjectId id;
    uint64_t hash; /* Of what was said of it. */
} Sighting;

typedef ARRAY(Sighting) Sightings;

struct Outlook {
    Box window;
    /* The rest is for a wilderness. */
    const Land *land;
    uint32_t looks[VISTA_SIZE * VISTA_SIZE]; /* Of the window's tiles; 0 for one not told. */
    uint64_t heading;                        /* The hash of the members that are sent whole. */
    Sightings figures;
};

Outlook *outlook_new(void)
{
    return mem_new(sizeof(Outlook));
}

void outlook_free(Outlook *outlook)
{
    if (outlook)
        array_free(&outlook->figures);
    free(outlook);
}

static void open_list(Buf *out, const char *key)
{
    json_add_key(out, key);
    buf_add_char(out, '[');
}

static void add_item(Buf *out, int64_t number)
{
    json_add_comma(out);
    buf_add_int(out, number);
}

/* Whether the list that was opened last has anything in it. */
static bool close_list(Buf *out)
{
    bool filled = out->data[out->length - 1] != '[';
    buf_add_char(out, ']');
    return filled;
}

static void open_cell(Buf *out, int32_t x, int32_t y)
{
    json_add_comma(out);
    buf_add_char(out, '[');
    add_item(out, x);
    add_item(out, y);
}

static Box open_message(Buf *out, const char *map, int32_t x, int32_t y, int32_t reach)
{
    buf_add(out, "{\"type\":\"tiles\"");
    json_add_text_member(out, "map", map);
    buf_format(out, ",\"at\":{\"x\":%d,\"y\":%d},\"reach\":%d", x, y, reach);
    return (Box){x - reach, y - reach, 2 * reach + 1, 2 * reach + 1};
}

/* ---- A Tiled map, which never changes. Its entities come in tick frames. ---- */

bool outlook_add_tiled(Buf *out, Outlook *outlook, const Realm *realm, const Object *hero)
{
    const TileMap *map = realm->world->tiles;
    int32_t reach = realm->news_reach < 0
                        ? FARTHEST_DRAWN
                        : (int32_t)min_int(max_int(realm->news_reach, 1), FARTHEST_DRAWN);
    Box told = outlook->window;
    if (!hero->on_tile || (told.width && told.x + reach == hero->x && told.y + reach == hero->y))
        return false;
    Box window = outlook->window = open_message(out, realm->map_name, hero->x, hero->y, reach);
    json_add_int_member(out, "step_micros", object_int(hero, F_STEP_MICROS));
    open_list(out, "cells");
    for (int32_t y = window.y; y < window.y + window.height; y++) {
        for (int32_t x = window.x; x < window.x + window.width; x++) {
            if (box_holds(told, x, y) || !box_holds(map->box, x, y))
                continue;
            open_cell(out, x, y);
            add_item(out, !tiles_walkable(map, x, y));
            array_each (layer, &map->art.layers)
                if ((*layer)[box_index(map->box, x, y)])
                    add_item(out, (*layer)[box_index(map->box, x, y)]);
            buf_add_char(out, ']');
        }
    }
    buf_add(out, "]}");
    return true;
}

/* ---- A wilderness ---- */

static uint32_t look_of(Tile tile)
{
    return 1U | (uint32_t)tile.landmark << 1 | (uint32_t)tile.joins << 4 |
           (uint32_t)tile.ground << 8 | (uint32_t)tile.bed << 16 | (uint32_t)tile.path << 24;
}

static void add_wild_cell(Buf *out, int32_t x, int32_t y, Tile tile)
{
    open_cell(out, x, y);
    buf_format(out, ",\"%s\"", ground_names[tile.path ? tile.bed : tile.ground]);
    if (tile.path)
        buf_format(out, ",\"%s:%d\"", path_types[tile.path - 1].name, tile.joins);
    buf_add(out, tile.landmark ? ",\"landmark\"]" : "]");
}

static bool add_wild_cells(Buf *out, Outlook *outlook, const Vista *vista, Box window)
{
    uint32_t looks[VISTA_SIZE * VISTA_SIZE];
    open_list(out, "cells");
    for (int32_t row = 0; row < VISTA_SIZE; row++) {
        for (int32_t column = 0; column < VISTA_SIZE; column++) {
            int32_t x = window.x + column, y = window.y + row;
            uint32_t told = box_holds(outlook->window, x, y)
                                ? outlook->looks[box_index(outlook->window, x, y)]
                                : 0;
            Tile tile = vista->tiles[row][column];
            uint32_t look = vista->seen.rows[row] >> column & 1 ? look_of(tile) : told;
            looks[box_index(window, x, y)] = look;
            if (look != told)
                add_wild_cell(out, x, y, tile);
        }
    }
    memcpy(outlook->looks, looks, sizeof looks);
    outlook->window = window;
    return close_list(out);
}

/* `hash` 0 matches any. */
static bool has_figure(const Sightings *figures, ObjectId id, uint64_t hash)
{
    array_each (figure, figures)
        if (figure->id == id)
            return !hash || figure->hash == hash;
    return false;
}

static void add_figure(Buf *out, Buf *name, const Vista *vista, const Afar *afar)
{
    buf_clear(name);
    markup_strip(name, object_text(afar->who, F_NAME));
    buf_format(out, "{\"id\":\"%llu\",\"kind\":\"%s\",\"at\":{\"x\":%d,\"y\":%d}",
               (unsigned long long)afar->who->id, is_player(afar->who) ? "player" : "creature",
               vista->spot.x + afar->east, vista->spot.y + afar->north);
    json_add_text_member(out, "name", buf_text(name));
    buf_add_char(out, '}');
}

static bool add_figures(Buf *out, Outlook *outlook, const Vista *vista, const Afars *afars)
{
    Sightings now = {0};
    Buf name = {0};
    open_list(out, "enter");
    array_each (afar, afars) {
        size_t before = out->length;
        json_add_comma(out);
        size_t start = out->length;
        add_figure(out, &name, vista, afar);
        Sighting figure = {afar->who->id, hash_bytes(out->data + start, out->length - start)};
        array_push(&now, figure);
        if (has_figure(&outlook->figures, figure.id, figure.hash))
            buf_set_length(out, before);
    }
    bool entered = close_list(out);
    open_list(out, "leave");
    array_each (figure, &outlook->figures) {
        if (!has_figure(&now, figure->id, 0)) {
            json_add_comma(out);
            buf_format(out, "\"%llu\"", (unsigned long long)figure->id);
        }
    }
    array_free(&outlook->figures);
    outlook->figures = now;
    buf_free(&name);
    return close_list(out) || entered;
}

static void find_alongside(Game *game, const Object *viewer, Afars *found)
{
    size_t most = found->count + MOST_ALONGSIDE;
    for (const Object *who = viewer->holder->first; who && found->count < most; who = who->next)
        if (who != viewer && !object_is(who, &item_schema) && can_see(game, viewer, who))
            array_push(found, (Afar){.who = who});
}

bool outlook_add_wild(Buf *out, Outlook *outlook, Game *game, const Object *viewer)
{
    Spot spot = wild_outlook(game, viewer);
    if (spot.land != outlook->land) {
        array_free(&outlook->figures);
        *outlook = (Outlook){.land = spot.land};
        buf_add(out, spot.land ? "" : "{\"type\":\"tiles\",\"map\":null}");
    }
    if (!spot.land)
        return out->length > 0;

    Vista vista;
    Afars afars = {0};
    vista_take(&vista, spot, world_moment(game->world));
    if (room_is_dark_to(game, viewer->holder, viewer) || is_asleep(viewer) ||
        is_unconscious(viewer)) {
        vista.seen = (VistaMask){0};
    } else {
        wild_find_figures(game, &vista, viewer, &afars);
        find_alongside(game, viewer, &afars);
    }
    Box window = open_message(out, template_key(land_template(spot.land)->area), spot.x, spot.y,
                              VISTA_REACH);
    json_add_text_member(out, "light", day_part_names[vista.weather.day_part]);
    json_add_text_member(out, "sky", sky_types[vista.weather.sky].word);
    open_list(out, "seen");
    for (size_t row = 0; row < VISTA_SIZE; row++)
        add_item(out, vista.seen.rows[row]);
    close_list(out);
    uint64_t heading = hash_bytes(out->data, out->length);
    bool changed = heading != outlook->heading;
    outlook->heading = heading;
    changed |= add_wild_cells(out, outlook, &vista, window);
    changed |= add_figures(out, outlook, &vista, &afars);
    buf_add_char(out, '}');
    array_free(&afars);
    return changed;
}

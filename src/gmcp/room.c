/* Room.Info. In the dark it still says where the character is, so that a mapper keeps its place,
 * and nothing of what the place is like. */
#include "internal.h"

#include "loam/world/wilds.h"

static bool is_mappable(const Object *room)
{
    return !object_bool(room, F_UNMAPPABLE);
}

static const char *short_name(const Exit *exit)
{
    return exit->direction == NO_DIRECTION ? exit->name : directions[exit->direction].short_name;
}

typedef enum { EXIT_NUMS, EXIT_IDS, EXIT_NAMES } ExitForm;

static void add_exit(Gmcp *gmcp, const Object *room, const Exit *exit, ExitForm form)
{
    Buf *out = &gmcp->json;
    if (form == EXIT_NAMES) {
        json_add_comma(out);
        json_add_text(out, exit->name, strlen(exit->name));
        return;
    }
    const char *name = short_name(exit);
    const World *world = gmcp->game->world;
    const Object *beyond = world_peek(world, room, exit);
    bool mappable = !beyond || is_mappable(beyond);
    if (form == EXIT_NUMS) {
        json_add_int_member(out, name, mappable ? world_num_beyond(world, room, exit) : -1);
    } else if (mappable) {
        buf_clear(&gmcp->text);
        world_add_key_beyond(&gmcp->text, world, room, exit);
        json_add_text_member(out, name, gmcp->text.data);
    }
}

static void add_exits(Gmcp *gmcp, const GmcpWatch *watch, const char *key, ExitForm form)
{
    const Object *room = watch->character->holder;
    const Ways *ways = world_ways(gmcp->game->world, room);
    bool listed = !watch->vision.dark && (form == EXIT_NAMES || is_mappable(room));
    json_add_key(&gmcp->json, key);
    buf_add_char(&gmcp->json, form == EXIT_NAMES ? '[' : '{');
    for (const Exit *exit = ways->exits; listed && exit < ways->exits + ways->count; exit++)
        if (exit_is_obvious_to(exit, watch->character))
            add_exit(gmcp, room, exit, form);
    buf_add_char(&gmcp->json, form == EXIT_NAMES ? ']' : '}');
}

/* A lock does not show. */
static void add_doors(Gmcp *gmcp, const GmcpWatch *watch)
{
    const Object *room = watch->character->holder;
    const Ways *ways = world_ways(gmcp->game->world, room);
    bool any = false;
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        if (exit->at_reset == DOOR_NONE || watch->vision.dark || !is_mappable(room) ||
            !exit_is_obvious_to(exit, watch->character))
            continue;
        buf_add(&gmcp->json, any ? "" : ",\"doors\":{");
        json_add_text_member(&gmcp->json, short_name(exit),
                             door_state(exit) == DOOR_OPEN ? "open" : "closed");
        any = true;
    }
    if (any)
        buf_add_char(&gmcp->json, '}');
}

static void add_details(Gmcp *gmcp, const GmcpWatch *watch)
{
    static const struct {
        const char *word;
        unsigned service;
        FieldId flag;
    } details[] = {
        {"shop", .service = SERVICE_SHOP},
        {"bank", .service = SERVICE_BANK},
        {"trainer", .service = SERVICE_TRAINER},
        {"soundproof", .flag = F_SOUNDPROOF},
        {"storage", .flag = F_STORAGE},
        {"peaceful", .flag = F_PEACEFUL},
        {"arena", .flag = F_ARENA},
    };
    buf_add(&gmcp->json, watch->vision.dark ? ",\"details\":[\"dark\"" : ",\"details\":[");
    for (size_t i = 0; !watch->vision.dark && i < COUNT_OF(details); i++)
        if (details[i].flag ? object_bool(watch->character->holder, details[i].flag)
                            : watch->room->services & details[i].service)
            message_add_plain_item(gmcp, details[i].word);
    buf_add_char(&gmcp->json, ']');
}

/* By Aardwolf's convention, -1 says that a room has none. */
static void add_coordinates(Buf *out, const World *world, const Object *room)
{
    Spot spot = world_spot_of(world, room);
    if (!is_mappable(room) || !spot.land) {
        buf_add(out, is_mappable(room) ? ",\"coord\":{\"id\":0,\"x\":-1,\"y\":-1,\"cont\":0}"
                                       : ",\"coord\":{\"id\":-1,\"x\":-1,\"y\":-1}");
        return;
    }
    long long land = template_int(land_template(spot.land), F_NUM);
    buf_format(out,
               ",\"coord\":{\"id\":%lld,\"x\":%d,\"y\":%d,\"cont\":1},\"coords\":\"%lld,%d,%d,0\"",
               land, spot.x, spot.y, land, spot.x, spot.y);
}

void room_add_info(Gmcp *gmcp, const GmcpWatch *watch)
{
    const Object *room = watch->character->holder;
    bool dark = watch->vision.dark;
    const char *terrain = dark ? "" : object_text(room, F_TERRAIN);
    Buf *out = &gmcp->json;
    json_add_int_member(out, "num", is_mappable(room) ? object_int(room, F_NUM) : -1);
    Value key = world_new_room_key(room);
    json_add_text_member(out, "id", value_as_text(key));
    value_release(key);
    message_add_plain(gmcp, "name", dark ? "Darkness" : object_text(room, F_NAME));
    message_add_plain(gmcp, "area", watch->area ? template_text(watch->area, F_NAME) : "");
    json_add_text_member(out, "zone", watch->area ? template_key(watch->area) : "");
    json_add_text_member(out, "terrain", terrain);
    json_add_text_member(out, "environment", terrain);
    buf_clear(&gmcp->markup);
    if (!dark)
        world_add_description(&gmcp->markup, gmcp->game->world, room);
    message_add_plain(gmcp, "desc", buf_text(&gmcp->markup));
    add_details(gmcp, watch);
    add_exits(gmcp, watch, "exits", watch->client->lists_ul ? EXIT_NAMES : EXIT_NUMS);
    add_exits(gmcp, watch, "idexits", EXIT_IDS);
    add_doors(gmcp, watch);
    add_coordinates(out, gmcp->game->world, room);
}

/* Room.Players and Char.Items. One change is told by itself; several, by the whole list. */
#include "internal.h"

#include "loam/base/text.h"

static Eyes eyes_of(const GmcpWatch *watch, Vision vision, bool awake)
{
    vision.dark |= !awake;
    return (Eyes){vision, .self = watch->character->id};
}

static void add_player(Gmcp *gmcp, const Entry *player)
{
    Buf *out = &gmcp->json;
    buf_clear(&gmcp->text);
    game_add_full_name(&gmcp->text, store_object(gmcp->game->store, player->id));
    json_add_comma(out);
    buf_add_char(out, '{');
    json_add_text_member(out, "name", value_as_text(player->name));
    json_add_text_member(out, "fullname", buf_text(&gmcp->text));
    buf_add_char(out, '}');
}

static void tell_players(Gmcp *gmcp, const GmcpWatch *watch, Delta delta, Eyes eyes)
{
    if (delta.kind == UNCHANGED)
        return;
    Buf *out = message_begin(gmcp);
    if (delta.kind == ONE_REMOVED) {
        value_add_json(out, delta.entry->name);
        message_send(gmcp, watch->client, "Room.RemovePlayer");
        return;
    }
    buf_add_char(out, '[');
    if (delta.kind == ONE_ADDED)
        add_player(gmcp, delta.entry);
    else
        array_each (player, &watch->room->players.now)
            if (eyes_see(eyes, player))
                add_player(gmcp, player);
    buf_add_char(out, ']');
    message_send(gmcp, watch->client, delta.kind == ONE_ADDED ? "Room.AddPlayer" : "Room.Players");
}

static void add_thing(Gmcp *gmcp, const Entry *thing)
{
    Buf *out = &gmcp->json;
    buf_add(out, "{\"id\":\"");
    buf_add_int(out, (int64_t)thing->id);
    buf_add_char(out, '"');
    message_add_plain(gmcp, "name", value_as_text(thing->name));
    buf_add(out, ",\"attrib\":\"");
    entry_add_attributes(out, thing);
    buf_add_char(out, '"');
    if (thing->detail > 1)
        json_add_int_member(out, "count", (int64_t)thing->detail);
    buf_add_char(out, '}');
}

static void tell_things(Gmcp *gmcp, const GmcpWatch *watch, const char *location,
                        const Entries *things, Delta delta, Eyes eyes)
{
    static const char *const names[] = {[ONE_ADDED] = "Char.Items.Add",
                                        [ONE_REMOVED] = "Char.Items.Remove",
                                        [ONE_UPDATED] = "Char.Items.Update",
                                        [SEVERAL_CHANGED] = "Char.Items.List"};
    if (delta.kind == UNCHANGED)
        return;
    Buf *out = message_begin(gmcp);
    buf_add_char(out, '{');
    json_add_text_member(out, "location", location);
    if (delta.entry) {
        json_add_key(out, "item");
        add_thing(gmcp, delta.entry);
    } else {
        buf_add(out, ",\"items\":[");
        array_each (thing, things) {
            if (eyes_see(eyes, thing)) {
                json_add_comma(out);
                add_thing(gmcp, thing);
            }
        }
        buf_add_char(out, ']');
    }
    buf_add_char(out, '}');
    message_send(gmcp, watch->client, names[delta.kind]);
}

static const Delta everything = {SEVERAL_CHANGED, NULL};

void lists_tell_room(Gmcp *gmcp, GmcpWatch *watch, bool whole)
{
    const Scene *room = watch->room;
    Eyes before = eyes_of(watch, watch->vision_before, watch->awake_before);
    Eyes now = eyes_of(watch, watch->vision, watch->awake);
    tell_players(
        gmcp, watch,
        whole ? everything : roster_delta(gmcp, &room->players, room->touched, before, now), now);
    tell_things(gmcp, watch, "room", &room->things.now,
                whole ? everything : roster_delta(gmcp, &room->things, room->touched, before, now),
                now);
}

void lists_tell_inventory(Gmcp *gmcp, GmcpWatch *watch, bool whole)
{
    const Scene *carried = watch->carried;
    Eyes touch = {.all = true};
    tell_things(gmcp, watch, "inv", &carried->things.now,
                whole ? everything
                      : roster_delta(gmcp, &carried->things, carried->touched, touch, touch),
                touch);
}

static bool is_open_container(const Object *thing)
{
    const char *lid = object_text(thing, F_LID);
    return object_int(thing, F_CAPACITY) &&
           (!*lid || strcmp(lid, door_state_names[DOOR_OPEN]) == 0);
}

void lists_answer_contents(Gmcp *gmcp, GmcpWatch *watch, const json_t *body)
{
    int64_t id = json_integer_value(body);
    if (json_is_string(body) && !text_to_int(json_string_value(body), &id))
        return;
    const Object *character = watch->character;
    const Object *container = store_object(gmcp->game->store, (ObjectId)id);
    if (!container || !watch->awake ||
        (container->holder != character && container->holder != character->holder) ||
        !is_open_container(container) || !can_see(gmcp->game, character, container))
        return;
    Eyes eyes = {watch->vision, .all = container->holder == character};
    Scene *inside = scene_watch(gmcp, container);
    char *location = mem_format("rep%lld", (long long)id);
    tell_things(gmcp, watch, location, &inside->things.now, everything, eyes);
    free(location);
    scene_leave(gmcp, inside);
}

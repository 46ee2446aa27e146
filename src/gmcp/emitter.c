/* From a commit's changes and events to the messages that each client is owed. */
#include "messages.h"

#include "loam/base/text.h"
#include "loam/base/version.h"

struct Gmcp {
    Game *game;
    GmcpClientOf *client_of;
    Writer writer;
    unsigned shown_in[GAME_FIELDS_END]; /* By field: the messages that carry it. */
    ARRAY(const Object *) owed;
};

static void send_written(Gmcp *gmcp, const GmcpClient *client, const char *name)
{
    conn_send_gmcp(client->conn, name, gmcp->writer.json.data, gmcp->writer.json.length);
}

static void send_messages(Gmcp *gmcp, const GmcpClient *client, const Object *character,
                          unsigned which)
{
    for (unsigned i = 0; i < MESSAGE_COUNT; i++) {
        if (which & 1U << i) {
            buf_clear(&gmcp->writer.json);
            gmcp_write(&gmcp->writer, &gmcp_messages[i], client, character);
            send_written(gmcp, client, gmcp_messages[i].name);
        }
    }
}

static void owe(Gmcp *gmcp, const Object *character, unsigned which)
{
    GmcpClient *client = which && character->holder ? gmcp->client_of(character) : NULL;
    if (!client)
        return;
    if (!client->due)
        array_push(&gmcp->owed, character);
    client->due |= which;
}

/* Those who are owed the whole list need no news of one entry. */
static void tell_room(Gmcp *gmcp, const Object *room, const Object *player, bool arrived)
{
    Buf *json = &gmcp->writer.json;
    buf_clear(json);
    records_each (other, room) {
        const GmcpClient *client = other != player ? gmcp->client_of(other) : NULL;
        if (!client || (client->due & 1U << ROOM_PLAYERS))
            continue;
        if (json->length == 0 && arrived) {
            buf_add_char(json, '[');
            gmcp_add_player(&gmcp->writer, player);
            buf_add_char(json, ']');
        } else if (json->length == 0) {
            value_add_json(json, object_get(player, F_NAME));
        }
        send_written(gmcp, client, arrived ? "Room.AddPlayer" : "Room.RemovePlayer");
    }
}

static void note_character(Gmcp *gmcp, const Change *change)
{
    unsigned which = change->what & CHANGE_MOVED ? ON_ARRIVAL : 0;
    for (const FieldChange *field = change->fields; field; field = field->next)
        which |= field->field < GAME_FIELDS_END ? gmcp->shown_in[field->field] : 0;
    owe(gmcp, change->object, which);
}

/* A hidden door that opens or closes changes the exits, on whichever side it is hidden. */
static void note_doors(Gmcp *gmcp, const Change *change)
{
    Store *store = gmcp->game->store;
    Template *room = change->object->template;
    const Ways *ways = room_ways(store, room);
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        for (const FieldChange *field = change->fields; field; field = field->next) {
            if (exit->door_room != room || exit->door_field != field->field)
                continue;
            const Exit *back = exit_back(store, room, exit);
            const Object *sides[] = {exit->hidden ? change->object : NULL,
                                     back && back->hidden ? room_object(exit->built) : NULL};
            for (size_t i = 0; i < COUNT_OF(sides); i++)
                for (const Object *who = sides[i] ? sides[i]->first : NULL; who; who = who->next)
                    owe(gmcp, who, is_player(who) ? 1U << ROOM_INFO : 0);
        }
    }
}

static void note_event(Gmcp *gmcp, const Event *event)
{
    if (event->kind == EVENT_JOIN) {
        owe(gmcp, event->actor, SNAPSHOT);
    } else if (event->kind == EVENT_PULSE) {
        owe(gmcp, event->actor, ON_PULSE);
    } else if (event->kind == EVENT_WRONG_WAY && gmcp->client_of(event->actor)) {
        buf_clear(&gmcp->writer.json);
        value_add_json(&gmcp->writer.json, event->detail);
        send_written(gmcp, gmcp->client_of(event->actor), "Room.WrongDir");
    }
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Gmcp *gmcp = context;
    array_each (change, &changes->changes) {
        if (object_is(change->object, &character_schema))
            note_character(gmcp, change);
        else if (change->fields && object_is(change->object, &room_schema))
            note_doors(gmcp, change);
    }
    array_each (event, &changes->events)
        note_event(gmcp, event);
    array_each (change, &changes->changes) {
        const Object *player = change->object;
        if (!object_is(player, &character_schema) || change->old_holder == player->holder)
            continue;
        if (change->old_holder)
            tell_room(gmcp, change->old_holder, player, false);
        if (player->holder)
            tell_room(gmcp, player->holder, player, true);
    }
    array_each (character, &gmcp->owed) {
        GmcpClient *client = gmcp->client_of(*character);
        send_messages(gmcp, client, *character, client->due);
        client->due = 0;
    }
    gmcp->owed.count = 0;
}

Gmcp *gmcp_new(Game *game, GmcpClientOf *client_of)
{
    Gmcp *gmcp = mem_new(sizeof *gmcp);
    *gmcp = (Gmcp){game, client_of, .writer.store = game->store};
    for (unsigned i = 0; i < MESSAGE_COUNT; i++)
        for (const Member *member = gmcp_messages[i].members; member && member->key; member++)
            gmcp->shown_in[member->field] |= 1U << i;
    store_listen(game->store, on_commit, gmcp);
    return gmcp;
}

void gmcp_free(Gmcp *gmcp)
{
    if (!gmcp)
        return;
    buf_free(&gmcp->writer.json);
    buf_free(&gmcp->writer.text);
    array_free(&gmcp->owed);
    free(gmcp);
}

static void send_text(const GmcpClient *client, const char *name, const char *body)
{
    conn_send_gmcp(client->conn, name, body, strlen(body));
}

void gmcp_greet(Gmcp *gmcp, GmcpClient *client, const Object *character)
{
    Buf *json = &gmcp->writer.json;
    buf_clear(json);
    buf_add_char(json, '{');
    json_add_text_member(json, "client", gmcp->game->world->settings->game.name);
    json_add_text_member(json, "version", LOAM_VERSION);
    buf_add_char(json, '}');
    send_written(gmcp, client, "Core.Hello");
    send_text(client, "Core.Supports.Set", "[\"Core 1\",\"Char 1\",\"Room 1\",\"UL 1\"]");
    if (character)
        send_messages(gmcp, client, character, SNAPSHOT);
}

static bool lists_ul(const char *body, size_t length)
{
    json_t *packages = json_loadb(body, length, 0, NULL);
    bool listed = false;
    for (size_t i = 0; i < json_array_size(packages); i++) {
        const char *package = json_string_value(json_array_get(packages, i));
        listed |= package && (text_equal(package, "UL") || text_equal(package, "UL 1"));
    }
    json_decref(packages);
    return listed;
}

void gmcp_receive(GmcpClient *client, const char *name, const char *body, size_t length)
{
    if (text_equal(name, "Core.Ping"))
        send_text(client, "Core.Ping", "{}");
    else if (text_equal(name, "Core.Supports.Set"))
        client->lists_ul = lists_ul(body, length);
    else if (text_equal(name, "Core.Supports.Add"))
        client->lists_ul |= lists_ul(body, length);
    else if (text_equal(name, "Core.Supports.Remove"))
        client->lists_ul &= !lists_ul(body, length);
}

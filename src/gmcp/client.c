/* A client's handshake, its requests, and its coming and going. */
#include "internal.h"

#include "loam/base/clock.h"
#include "loam/base/text.h"
#include "loam/base/version.h"

static void send_text(Gmcp *gmcp, const GmcpClient *client, const char *name, const char *body)
{
    buf_add(message_begin(gmcp), body);
    message_send(gmcp, client, name);
}

void gmcp_part(GmcpClient *client)
{
    GmcpWatch *watch = client->watch;
    if (!watch)
        return;
    map_remove_id(&watch->gmcp->watches, watch->carried->id);
    scene_leave(watch->gmcp, watch->room);
    scene_leave(watch->gmcp, watch->carried);
    value_release(watch->equipment);
    value_release(watch->affects);
    free(watch);
    client->watch = NULL;
}

GmcpWatch *watch_open(Gmcp *gmcp, GmcpClient *client, const Object *character)
{
    gmcp_part(client);
    GmcpWatch *watch = client->watch = mem_new(sizeof *watch);
    *watch = (GmcpWatch){gmcp,
                         client,
                         character,
                         .carried = scene_watch(gmcp, character),
                         .began = clock_unix_seconds(),
                         .looks_again = true};
    map_put_id(&gmcp->watches, character->id, watch);
    return watch;
}

/* Accepts NULL. */
static void tell_again(GmcpWatch *watch, unsigned topics)
{
    if (!watch)
        return;
    watch->due = watch->forced = topics;
    watch_tell(watch);
}

void gmcp_greet(Gmcp *gmcp, GmcpClient *client, const Object *character)
{
    Buf *out = message_begin(gmcp);
    buf_add_char(out, '{');
    json_add_text_member(out, "client", gmcp->game->world->settings->game.name);
    json_add_text_member(out, "version", LOAM_VERSION);
    buf_add_char(out, '}');
    message_send(gmcp, client, "Core.Hello");
    send_text(gmcp, client, "Core.Supports.Set",
              "[\"Core 1\",\"Char 1\",\"Room 1\",\"External.Discord 1\",\"UL 1\",\"Char.Items 1\","
              "\"Char.Skills 1\",\"Char.Login 1\",\"Comm.Channel 1\"]");
    if (character)
        tell_again(watch_open(gmcp, client, character), ALL_TOPICS);
    else
        send_text(gmcp, client, "Char.Login.Default", "{\"type\":[\"password-credentials\"]}");
}

void gmcp_tell_login(Gmcp *gmcp, GmcpClient *client, const char *failure)
{
    Buf *out = message_begin(gmcp);
    buf_add(out, failure ? "{\"success\":false" : "{\"success\":true");
    if (failure)
        json_add_text_member(out, "message", failure);
    buf_add_char(out, '}');
    message_send(gmcp, client, "Char.Login.Result");
}

/* Without a version, or with version 1. */
static bool lists(const json_t *packages, const char *name)
{
    for (size_t i = 0; i < json_array_size(packages); i++) {
        const char *package = json_string_value(json_array_get(packages, i));
        char word[sizeof "External.Discord" + 1];
        if (package && text_next_word(&package, word, sizeof word) && text_equal(word, name) &&
            (!*package || text_equal(package, "1")))
            return true;
    }
    return false;
}

static void note_packages(GmcpClient *client, const char *verb, const json_t *packages)
{
    GmcpClient before = *client;
    bool replaces = text_equal(verb, "Set"), removes = text_equal(verb, "Remove");
    if (!replaces && !removes && !text_equal(verb, "Add"))
        return;
    if (replaces || lists(packages, "UL"))
        client->lists_ul = !removes && lists(packages, "UL");
    if (replaces || lists(packages, "IRE.Composer"))
        client->lists_composer = !removes && lists(packages, "IRE.Composer");
    if (replaces || lists(packages, "External.Discord"))
        client->omits_discord = removes || !lists(packages, "External.Discord");
    if (before.omits_discord && !client->omits_discord)
        tell_again(client->watch, 1U << DISCORD_INFO | 1U << DISCORD_STATUS);
}

void gmcp_receive(Gmcp *gmcp, GmcpClient *client, const char *name, const char *body, size_t length)
{
    static const char supports[] = "Core.Supports.";
    json_t *json = json_loadb(body, length, JSON_DECODE_ANY, NULL);
    GmcpWatch *watch = client->watch;
    if (text_equal(name, "Core.Ping")) {
        send_text(gmcp, client, "Core.Ping", "{}");
    } else if (strncasecmp(name, supports, strlen(supports)) == 0) {
        note_packages(client, name + strlen(supports), json);
    } else if (text_equal(name, "External.Discord.Hello")) {
        client->omits_discord = false;
        tell_again(watch, 1U << DISCORD_INFO | 1U << DISCORD_STATUS);
    } else if (text_equal(name, "External.Discord.Get")) {
        tell_again(watch, 1U << DISCORD_STATUS);
    } else if (text_equal(name, "Char.Items.Inv")) {
        tell_again(watch, 1U << CHAR_INVENTORY);
    } else if (text_equal(name, "Char.Items.Room")) {
        tell_again(watch, 1U << ROOM_LISTS);
    } else if (watch && text_equal(name, "Char.Items.Contents")) {
        lists_answer_contents(gmcp, watch, json);
    } else if (watch && text_equal(name, "Char.Skills.Get")) {
        if (json_string_length(json_object_get(json, "group")))
            skills_answer(gmcp, watch, json);
        else
            tell_again(watch, 1U << CHAR_SKILLS);
    }
    json_decref(json);
}

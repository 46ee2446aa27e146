/* The bodies of messages about the character that are more than a row of its fields. */
#include "internal.h"

#include "loam/base/text.h"

static void add_pair(Buf *out, const char *key, Member first, Member second,
                     const Object *character)
{
    json_add_key(out, key);
    buf_add_char(out, '{');
    json_add_int_member(out, first.key, object_int(character, first.field));
    json_add_int_member(out, second.key, object_int(character, second.field));
    buf_add_char(out, '}');
}

void character_add_stats(Gmcp *gmcp, const GmcpWatch *watch)
{
    add_pair(&gmcp->json, "fame", (Member){"current", .field = F_FAME},
             (Member){"lifetime", .field = F_FAME_LIFETIME}, watch->character);
    add_pair(&gmcp->json, "lessons", (Member){"available", .field = F_LESSONS},
             (Member){"max", .field = F_LESSONS_MAX}, watch->character);
}

void character_add_languages(Gmcp *gmcp, const GmcpWatch *watch)
{
    Value known = language_new_known(gmcp->game, watch->character);
    json_add_text_member(&gmcp->json, "active", language_spoken(gmcp->game, watch->character));
    json_add_key(&gmcp->json, "known");
    value_add_json(&gmcp->json, known);
    value_release(known);
}

void character_add_circles(Gmcp *gmcp, const GmcpWatch *watch)
{
    Value ids = object_get(watch->character, F_CIRCLES);
    buf_add(&gmcp->json, "\"circles\":[");
    for (size_t i = 0; i < value_count(ids); i++)
        if (circle_named(gmcp->game, value_as_text(value_at(ids, i))))
            message_add_plain_item(gmcp, value_as_text(value_at(ids, i)));
    buf_add_char(&gmcp->json, ']');
}

void character_add_prepared(Gmcp *gmcp, const GmcpWatch *watch)
{
    const Template *spell = spell_named(gmcp->game, object_text(watch->character, F_PREPARED));
    const char *short_name = spell ? template_text(spell, F_SHORT_NAME) : "";
    message_add_plain(gmcp, "spelllongname", spell ? template_text(spell, F_NAME) : "");
    json_add_text_member(&gmcp->json, "spellshortname",
                         spell && !*short_name ? template_id(spell) : short_name);
}

void character_add_style(Gmcp *gmcp, const GmcpWatch *watch)
{
    const Template *style = style_named(gmcp->game, object_text(watch->character, F_STYLE));
    Value moves = style ? template_get(style, F_MOVES) : NULL_VALUE;
    message_add_plain(gmcp, "style", style ? template_text(style, F_NAME) : "");
    buf_add(&gmcp->json, ",\"moves\":[");
    for (size_t i = 0; i < value_count(moves); i++)
        if (value_as_int(value_member(value_at(moves, i), "level")) <=
            object_int(watch->character, F_LEVEL))
            message_add_plain_item(gmcp, value_key_at(moves, i));
    buf_add_char(&gmcp->json, ']');
}

void character_add_styles(Gmcp *gmcp, const GmcpWatch *watch)
{
    Value ids = object_get(watch->character, F_STYLES);
    buf_add(&gmcp->json, "\"styles\":[");
    for (size_t i = 0; i < value_count(ids); i++) {
        const Template *style = style_named(gmcp->game, value_as_text(value_at(ids, i)));
        if (style)
            message_add_plain_item(gmcp, template_text(style, F_NAME));
    }
    buf_add_char(&gmcp->json, ']');
}

void character_add_timers(Gmcp *gmcp, const GmcpWatch *watch)
{
    static const Member timers[] = {{"roundtime", .field = F_ROUNDTIME_AT},
                                    {"stun", .field = F_STUN_AT},
                                    {"unconscious", .field = F_WAKE_AT}};
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        json_add_int_member(&gmcp->json, timers[i].key,
                            combat_seconds_left(gmcp->game, watch->character, timers[i].field));
}

void discord_tell_info(Gmcp *gmcp, GmcpWatch *watch, bool whole)
{
    const Settings *settings = gmcp->game->world->settings;
    if (!whole || (watch->client->omits_discord && !watch->client->lists_ul))
        return;
    Buf *out = message_begin(gmcp);
    buf_add_char(out, '{');
    json_add_text_member(out, "applicationid", settings->discord.application);
    json_add_text_member(out, "inviteurl", settings->discord.invite);
    json_add_text_member(out, "gamename", settings->game.name);
    buf_add_char(out, '}');
    message_send(gmcp, watch->client, "External.Discord.Info");
}

void discord_add_status(Gmcp *gmcp, const GmcpWatch *watch)
{
    const World *world = gmcp->game->world;
    const Object *character = watch->character;
    const Template *profession = origin_of(gmcp->game, character, ORIGIN_PROFESSION);
    Buf *out = &gmcp->json, words = {0};
    json_add_text_member(out, "game", world->settings->game.name);
    buf_format(&words, "%s%s", object_text(character, F_NAME), profession ? " • " : "");
    size_t start = words.length;
    buf_add(&words, profession ? template_text(profession, F_NAME) : "");
    text_capitalize(&words, start);
    message_add_plain(gmcp, "details", words.data);
    buf_clear(&words);
    buf_format(&words, "%s %s",
               is_fighting(character)                   ? "Fighting in"
               : slots_find(&character->fields, F_AWAY) ? "Away, in"
                                                        : "Exploring",
               watch->area ? template_text(watch->area, F_NAME) : "a forgotten place");
    message_add_plain(gmcp, "state", words.data);
    buf_free(&words);
    /* Mudlet reads only a list of images. */
    const char *image = world->settings->discord.image;
    buf_add(out, watch->client->lists_ul ? ",\"largeimage\":" : ",\"largeimage\":[");
    json_add_text(out, image, strlen(image));
    buf_add(out, watch->client->lists_ul ? "" : "]");
    json_add_int_member(out, "partysize",
                        max_int(1, (int64_t)value_count(object_get(character, F_PARTY_MEMBERS))));
    json_add_int_member(out, "partymax", max_int(1, world->party_size));
    json_add_int_member(out, "starttime", watch->began);
}

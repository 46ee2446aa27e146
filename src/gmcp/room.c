#include "messages.h"

static void add_plain_member(Writer *writer, const char *key, const char *markup)
{
    buf_clear(&writer->text);
    markup_strip(&writer->text, markup);
    json_add_key(&writer->json, key);
    json_add_text(&writer->json, buf_text(&writer->text), writer->text.length);
}

static bool is_mappable(const Template *room)
{
    return !value_as_bool(template_get(room, F_UNMAPPABLE));
}

static int64_t mapped_num(const Template *room)
{
    return is_mappable(room) ? template_int(room, F_NUM) : -1;
}

typedef enum { EXIT_NUMS, EXIT_IDS, EXIT_NAMES } ExitForm;

static void add_exits(Writer *writer, const char *key, Template *room, ExitForm form)
{
    Buf *out = &writer->json;
    const Ways *ways = room_ways(writer->store, room);
    json_add_key(out, key);
    buf_add_char(out, form == EXIT_NAMES ? '[' : '{');
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        if (!exit_is_obvious(exit))
            continue;
        const char *name =
            exit->direction == NO_DIRECTION ? exit->name : directions[exit->direction].short_name;
        if (form == EXIT_NAMES) {
            json_add_comma(out);
            json_add_text(out, exit->name, strlen(exit->name));
        } else if (is_mappable(room) && form == EXIT_NUMS) {
            json_add_int_member(out, name, mapped_num(exit->built));
        } else if (is_mappable(room) && is_mappable(exit->built)) {
            json_add_text_member(out, name, template_key(exit->built));
        }
    }
    buf_add_char(out, form == EXIT_NAMES ? ']' : '}');
}

static void add_details(Writer *writer, const Object *room)
{
    static const FieldId flags[] = {F_SOUNDPROOF, F_STORAGE};
    buf_add(&writer->json, ",\"details\":[");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (object_bool(room, flags[i])) {
            const char *name = store_field_name(writer->store, flags[i]);
            json_add_comma(&writer->json);
            json_add_text(&writer->json, name, strlen(name));
        }
    }
    buf_add_char(&writer->json, ']');
}

void gmcp_room_info(Writer *writer, const GmcpClient *client, const Object *character)
{
    const Object *room = character->holder;
    Template *template = room->template;
    Buf *out = &writer->json;
    buf_add_char(out, '{');
    json_add_int_member(out, "num", mapped_num(template));
    json_add_text_member(out, "id", template_key(template));
    add_plain_member(writer, "name", object_text(room, F_NAME));
    add_plain_member(writer, "area", template_text(template->area, F_NAME));
    json_add_text_member(out, "zone", template_key(template->area));
    json_add_text_member(out, "terrain", object_text(room, F_TERRAIN));
    json_add_text_member(out, "environment", object_text(room, F_TERRAIN));
    add_plain_member(writer, "desc", object_text(room, F_DESCRIPTION));
    add_details(writer, room);
    add_exits(writer, "exits", template, client->lists_ul ? EXIT_NAMES : EXIT_NUMS);
    add_exits(writer, "idexits", template, EXIT_IDS);
    /* By Aardwolf's convention, -1 says that a room has no coordinates. */
    buf_add(out, is_mappable(template) ? ",\"coord\":{\"id\":0,\"x\":-1,\"y\":-1,\"cont\":0}}"
                                       : ",\"coord\":{\"id\":-1,\"x\":-1,\"y\":-1}}");
}

void gmcp_add_player(Writer *writer, const Object *player)
{
    buf_clear(&writer->text);
    game_add_full_name(&writer->text, player);
    json_add_comma(&writer->json);
    buf_add_char(&writer->json, '{');
    json_add_text_member(&writer->json, "name", object_text(player, F_NAME));
    json_add_text_member(&writer->json, "fullname", buf_text(&writer->text));
    buf_add_char(&writer->json, '}');
}

void gmcp_room_players(Writer *writer, const GmcpClient *client, const Object *character)
{
    (void)client;
    buf_add_char(&writer->json, '[');
    records_each (other, character->holder)
        if (other != character)
            gmcp_add_player(writer, other);
    buf_add_char(&writer->json, ']');
}

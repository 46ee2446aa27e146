#include "messages.h"

static const Member char_info[] = {
    {"pretitlename", .field = F_PRETITLE},
    {"name", .field = F_NAME},
    {"lastname", .field = F_LAST_NAME},
    {"truename", .field = F_TRUE_NAME, .otherwise = F_NAME},
    {"posttitle", .field = F_POSTTITLE},
    {"race", .field = F_RACE},
    {"subrace", .field = F_SUBRACE},
    {"gender", .field = F_GENDER},
    {"age", .field = F_AGE},
    {"profession", .field = F_PROFESSION},
    {"deity", .field = F_DEITY},
    {"patronmoon", .field = F_PATRON_MOON},
    {"dominant_hand", .field = F_DOMINANT_HAND},
    {"level", .field = F_LEVEL},
    {0},
};

static const Member char_status[] = {
    {"position", .field = F_POSTURE},
    {"stance", .field = F_STANCE},
    {0},
};

/* Mudlet scripts expect hp and maxhp, whatever the game calls them. */
static const Member char_vitals[] = {
    {"vitality", .field = F_VITALITY},
    {"vitality_max", .field = F_VITALITY_MAX},
    {"essence", .field = F_ESSENCE},
    {"essence_max", .field = F_ESSENCE_MAX},
    {"stamina", .field = F_STAMINA},
    {"stamina_max", .field = F_STAMINA_MAX},
    {"willpower", .field = F_WILLPOWER},
    {"willpower_max", .field = F_WILLPOWER_MAX},
    {"hp", .field = F_VITALITY},
    {"maxhp", .field = F_VITALITY_MAX},
    {0},
};

const GmcpMessage gmcp_messages[MESSAGE_COUNT] = {
    [ROOM_INFO] = {"Room.Info", .body = gmcp_room_info},
    [ROOM_PLAYERS] = {"Room.Players", .body = gmcp_room_players},
    [CHAR_INFO] = {"Char.Info", .members = char_info},
    [CHAR_STATUS] = {"Char.Status", .members = char_status},
    [CHAR_VITALS] = {"Char.Vitals", .members = char_vitals},
};

/* Always whole, because Mudlet replaces a message's table and does not merge it. */
void gmcp_write(Writer *writer, const GmcpMessage *message, const GmcpClient *client,
                const Object *character)
{
    if (message->body) {
        message->body(writer, client, character);
        return;
    }
    Buf *out = &writer->json;
    buf_add_char(out, '{');
    for (const Member *member = message->members; member->key; member++) {
        Value value = object_get(character, member->field);
        if (value.type == VALUE_NULL)
            value = object_get(character, member->otherwise);
        json_add_key(out, member->key);
        if (value.type == VALUE_NULL)
            buf_add(out, "\"\"");
        else
            value_add_json(out, value);
    }
    buf_add_char(out, '}');
}

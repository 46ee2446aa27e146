/* The table from a character's fields to messages, and how a topic is told. */
#include "internal.h"

#include "loam/base/version.h"

enum { UL_SCHEMA = 1 };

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

static const Member char_stats[] = {
    {"experience_total", .field = F_EXPERIENCE},
    {"experience_to_level", .field = F_EXPERIENCE_TO_LEVEL},
    {"experience_pool", .field = F_EXPERIENCE_POOL},
    {"skillpoints", .field = F_SKILL_POINTS},
    {"arcana", .field = F_ARCANA},
    {"gold", .field = F_GOLD},
    {0},
};

static void add_ul_info(Gmcp *gmcp, const GmcpWatch *watch)
{
    (void)watch;
    json_add_text_member(&gmcp->json, "version", LOAM_VERSION);
    json_add_int_member(&gmcp->json, "schema", UL_SCHEMA);
}

#define VISION_FIELDS F_AFFECTED, F_AFFECTS, F_RANK

const Topic gmcp_topics[TOPIC_COUNT] = {
    [ROOM_INFO] = {"Room.Info", .body = room_add_info,
                   .follows = {VISION_FIELDS, F_LEVEL, F_DEEDS, F_QUESTS_DONE, F_ACHIEVEMENTS}},
    [ROOM_LISTS] = {.teller = lists_tell_room, .follows = {VISION_FIELDS, F_POSTURE, F_WAKE_AT}},
    [CHAR_INFO] = {"Char.Info", .members = char_info},
    [CHAR_STATUS] = {"Char.Status", .members = char_status},
    [CHAR_VITALS] = {"Char.Vitals", .members = char_vitals},
    [CHAR_STATS] = {"Char.Stats", char_stats, character_add_stats,
                    .follows = {F_FAME, F_FAME_LIFETIME, F_LESSONS, F_LESSONS_MAX}},
    [CHAR_AFFECTS] = {.teller = gear_tell_affects, .follows = {F_AFFECTED, F_AFFECTS}},
    [CHAR_INVENTORY] = {.teller = lists_tell_inventory, .follows = {F_DOMINANT_HAND}},
    [CHAR_SKILLS] = {"Char.Skills.Groups", .body = skills_add_groups, .is_list = true,
                     .follows = {F_SKILLS, F_CIRCLES, F_STYLES, F_LEVEL}},
    [UL_INFO] = {"UL.Info", .body = add_ul_info},
    [UL_EQUIPMENT] = {.teller = gear_tell_equipment, .follows = {F_DOMINANT_HAND}},
    [UL_LANGUAGES] = {"UL.Languages.Set", .body = character_add_languages,
                      .follows = {F_LANGUAGE, F_LANGUAGES, F_RACE, F_RANK}},
    [UL_CIRCLES] = {"UL.Spells.Set", .body = character_add_circles, .follows = {F_CIRCLES}},
    [UL_PREPARED] = {"UL.Spells.PreparedSpell", .body = character_add_prepared,
                     .follows = {F_PREPARED}},
    [UL_STYLE] = {"UL.MartialArt.Active", .body = character_add_style,
                  .follows = {F_STYLE, F_LEVEL}},
    [UL_STYLES] = {"UL.MartialArts.Set", .body = character_add_styles, .follows = {F_STYLES}},
    [UL_TIMERS] = {"UL.Timers", .body = character_add_timers, .counts_down = true,
                   .follows = {F_ROUNDTIME_AT, F_STUN_AT, F_WAKE_AT}},
    [DISCORD_INFO] = {.teller = discord_tell_info},
    [DISCORD_STATUS] = {"External.Discord.Status", .body = discord_add_status,
                        .follows = {F_NAME, F_PROFESSION, F_OPPONENT, F_AWAY, F_PARTY_MEMBERS}},
};

Buf *message_begin(Gmcp *gmcp)
{
    buf_clear(&gmcp->json);
    return &gmcp->json;
}

void message_send(Gmcp *gmcp, const GmcpClient *client, const char *name)
{
    gmcp->send(client->conn, name, gmcp->json.data, gmcp->json.length);
}

static void add_stripped(Gmcp *gmcp, const char *markup)
{
    if (strchr(markup, '<')) {
        buf_clear(&gmcp->text);
        markup_strip(&gmcp->text, markup);
        markup = buf_text(&gmcp->text);
    }
    json_add_text(&gmcp->json, markup, strlen(markup));
}

void message_add_plain(Gmcp *gmcp, const char *key, const char *markup)
{
    json_add_key(&gmcp->json, key);
    add_stripped(gmcp, markup);
}

void message_add_plain_item(Gmcp *gmcp, const char *markup)
{
    json_add_comma(&gmcp->json);
    add_stripped(gmcp, markup);
}

static void add_member(Buf *out, const Member *member, const Object *character)
{
    Value value = object_get(character, member->field);
    if (value.type == VALUE_NULL)
        value = object_get(character, member->otherwise);
    json_add_key(out, member->key);
    if (value.type != VALUE_NULL)
        value_add_json(out, value);
    else
        buf_add(out, kind_spec(character->template->kind, member->field)->type == FIELD_INT
                         ? "0"
                         : "\"\"");
}

/* Always whole, because Mudlet replaces a message's table and does not merge it. */
static void tell_message(Gmcp *gmcp, GmcpWatch *watch, TopicId id, bool forced)
{
    const Topic *topic = &gmcp_topics[id];
    Buf *out = message_begin(gmcp);
    buf_add_char(out, topic->is_list ? '[' : '{');
    for (const Member *member = topic->members; member && member->key; member++)
        add_member(out, member, watch->character);
    if (topic->body)
        topic->body(gmcp, watch);
    buf_add_char(out, topic->is_list ? ']' : '}');
    uint64_t hash = hash_bytes(out->data, out->length);
    if (forced || topic->counts_down || hash != watch->told[id])
        message_send(gmcp, watch->client, topic->name);
    watch->told[id] = hash;
}

static void look_again(GmcpWatch *watch)
{
    const Object *character = watch->character, *room = character->holder;
    watch->vision = vision_of(watch->gmcp->game, character);
    watch->awake = !is_asleep(character) && !is_unconscious(character);
    if (watch->room && watch->room->id == room->id)
        return;
    if (room->template->area != watch->area)
        watch->due |= 1U << DISCORD_STATUS;
    watch->area = room->template->area;
    scene_leave(watch->gmcp, watch->room);
    watch->room = scene_watch(watch->gmcp, room);
}

void watch_tell(GmcpWatch *watch)
{
    Gmcp *gmcp = watch->gmcp;
    if (watch->character->life != OBJECT_LIVE)
        watch->due = watch->looks_again = false;
    watch->vision_before = watch->vision;
    watch->awake_before = watch->awake;
    if (watch->looks_again)
        look_again(watch);
    for (unsigned due = watch->due; due; due &= due - 1) {
        TopicId id = (TopicId)__builtin_ctz(due);
        bool forced = watch->forced & 1U << id;
        if (gmcp_topics[id].teller)
            gmcp_topics[id].teller(gmcp, watch, forced);
        else
            tell_message(gmcp, watch, id, forced);
    }
    watch->due = watch->forced = 0;
    watch->looks_again = false;
}

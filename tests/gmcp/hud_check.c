/* What a display should show, worked out from the store with none of the emitter's code. */
#include "hud.h"

#include "loam/game/body.h"
#include "loam/game/catalog.h"
#include "loam/game/combat.h"
#include "loam/game/society.h"
#include "loam/world/wilds.h"

typedef struct {
    const Hud *hud;
    Game *game;
    const Object *who;
    const char *when;
} Check;

/* Takes `wanted`. */
static void agree(const Check *check, const char *what, const json_t *shown, json_t *wanted)
{
    insist(wanted, "%s cannot be worked out", what);
    if (!json_equal(shown, wanted))
        ck_abort_msg("after %s, %s has %s as %s, not %s", check->when, check->hud->name, what,
                     json_dumps(shown, JSON_ENCODE_ANY), json_dumps(wanted, JSON_ENCODE_ANY));
    json_decref(wanted);
}

static const json_t *shown(const Check *check, const char *message, const char *key)
{
    return json_object_get(json_object_get(check->hud->last, message), key);
}

static json_t *new_plain(const char *markup)
{
    Buf text = {0};
    markup_strip(&text, markup);
    json_t *json = json_string(buf_text(&text));
    buf_free(&text);
    return json;
}

static json_t *new_field(const Check *check, const char *name)
{
    const FieldSpec *spec =
        kind_spec(check->who->template->kind, store_field(check->game->store, name));
    insist(spec, "characters have no %s", name);
    return spec->type == FIELD_INT ? json_integer(object_int(check->who, spec->id))
                                   : json_string(object_text(check->who, spec->id));
}

static void check_fields(const Check *check)
{
    static const char *const rows[][3] = {
        {"Char.Info", "name"},
        {"Char.Info", "pretitlename", "pretitle"},
        {"Char.Info", "lastname", "last_name"},
        {"Char.Info", "posttitle"},
        {"Char.Info", "race"},
        {"Char.Info", "subrace"},
        {"Char.Info", "gender"},
        {"Char.Info", "age"},
        {"Char.Info", "profession"},
        {"Char.Info", "deity"},
        {"Char.Info", "patronmoon", "patron_moon"},
        {"Char.Info", "dominant_hand"},
        {"Char.Info", "level"},
        {"Char.Status", "position", "posture"},
        {"Char.Status", "stance"},
        {"Char.Vitals", "vitality"},
        {"Char.Vitals", "vitality_max"},
        {"Char.Vitals", "hp", "vitality"},
        {"Char.Vitals", "maxhp", "vitality_max"},
        {"Char.Vitals", "essence"},
        {"Char.Vitals", "essence_max"},
        {"Char.Vitals", "stamina"},
        {"Char.Vitals", "stamina_max"},
        {"Char.Vitals", "willpower"},
        {"Char.Vitals", "willpower_max"},
        {"Char.Stats", "experience_total", "experience"},
        {"Char.Stats", "experience_to_level"},
        {"Char.Stats", "skillpoints", "skill_points"},
        {"Char.Stats", "arcana"},
        {"Char.Stats", "gold"},
    };
    const Object *who = check->who;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        agree(check, rows[i][1], shown(check, rows[i][0], rows[i][1]),
              new_field(check, rows[i][rows[i][2] ? 2 : 1]));
    agree(check, "truename", shown(check, "Char.Info", "truename"),
          json_string(object_text(who, *object_text(who, F_TRUE_NAME) ? F_TRUE_NAME : F_NAME)));
    agree(check, "fame", shown(check, "Char.Stats", "fame"),
          json_pack("{sIsI}", "current", object_int(who, F_FAME), "lifetime",
                    object_int(who, F_FAME_LIFETIME)));
    agree(check, "lessons", shown(check, "Char.Stats", "lessons"),
          json_pack("{sIsI}", "available", object_int(who, F_LESSONS), "max",
                    object_int(who, F_LESSONS_MAX)));
    agree(check, "partysize", shown(check, "External.Discord.Status", "partysize"),
          json_integer(max_int(1, (int64_t)value_count(object_get(who, F_PARTY_MEMBERS)))));
}

/* A client counts these down by itself from when it was told. */
static void check_timers(const Check *check)
{
    static const char *const keys[] = {"roundtime", "stun", "unconscious"};
    static const FieldId fields[] = {F_ROUNDTIME_AT, F_STUN_AT, F_WAKE_AT};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        int64_t ticks = max_int(0, object_int(check->who, fields[i]) - check->hud->told_at);
        agree(check, keys[i], shown(check, "UL.Timers", keys[i]), json_integer((ticks + 9) / 10));
    }
}

static json_t *new_names(Game *game, Value ids, Template *(*named)(Game *, const char *))
{
    json_t *names = json_array();
    for (size_t i = 0; i < value_count(ids); i++) {
        const char *id = value_as_text(value_at(ids, i));
        json_array_append_new(names,
                              new_plain(named ? template_text(named(game, id), F_NAME) : id));
    }
    return names;
}

static void check_learning(const Check *check)
{
    Game *game = check->game;
    const Object *who = check->who;
    Value known = language_new_known(game, who);
    agree(check, "known", shown(check, "UL.Languages.Set", "known"), new_names(game, known, NULL));
    value_release(known);
    agree(check, "active", shown(check, "UL.Languages.Set", "active"),
          json_string(language_spoken(game, who)));
    agree(check, "circles", shown(check, "UL.Spells.Set", "circles"),
          new_names(game, object_get(who, F_CIRCLES), NULL));
    agree(check, "styles", shown(check, "UL.MartialArts.Set", "styles"),
          new_names(game, object_get(who, F_STYLES), style_named));
    const Template *style = style_named(game, object_text(who, F_STYLE));
    agree(check, "style", shown(check, "UL.MartialArt.Active", "style"),
          new_plain(style ? template_text(style, F_NAME) : ""));
    const Template *spell = spell_named(game, object_text(who, F_PREPARED));
    agree(check, "spell", shown(check, "UL.Spells.PreparedSpell", "spelllongname"),
          new_plain(spell ? template_text(spell, F_NAME) : ""));
    const json_t *groups = json_object_get(check->hud->last, "Char.Skills.Groups");
    const Catalog *skills = catalog_of(game, skill_kind(game));
    for (size_t i = 0; i < skills->all.count; i++)
        agree(check, "a rank", json_object_get(json_array_get(groups, i), "rank"),
              json_sprintf("%d/%d", (int)skill_rank(who, template_id(skills->all.items[i])),
                           (int)template_int(skills->all.items[i], F_MOST_RANKS)));
}

static void check_room(const Check *check)
{
    const Object *room = check->who->holder;
    bool dark = room_is_dark_to(check->game, room, check->who);
    bool mapped = !object_bool(room, F_UNMAPPABLE);
    const World *world = check->game->world;
    json_t *exits = json_object();
    const Ways *ways = world_ways(world, room);
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        bool lost = exit->built && value_as_bool(template_get(exit->built, F_UNMAPPABLE));
        if (mapped && !dark && exit_is_obvious_to(exit, check->who))
            json_object_set_new(exits, directions[exit->direction].short_name,
                                json_integer(lost ? -1 : world_num_beyond(world, room, exit)));
    }
    agree(check, "exits", shown(check, "Room.Info", "exits"), exits);
    agree(check, "num", shown(check, "Room.Info", "num"),
          json_integer(mapped ? object_int(room, F_NUM) : -1));
    agree(check, "name", shown(check, "Room.Info", "name"),
          new_plain(dark ? "Darkness" : object_text(room, F_NAME)));
    if (!world_spot_of(world, room).land)
        agree(check, "desc", shown(check, "Room.Info", "desc"),
              new_plain(dark ? "" : object_text(room, F_DESCRIPTION)));
}

/* A list as {key: "name x count, in use"}, which leaves out what the check does not mind. */
static json_t *new_summary(const Check *check, const char *list, const char *member)
{
    json_t *summary = json_object(), *entry;
    const char *key;
    json_object_foreach (json_object_get(check->hud->lists, list), key, entry) {
        const char *attrib = json_string_value(json_object_get(entry, "attrib"));
        json_object_set_new(
            summary, key,
            json_pack("[OIb]", json_object_get(entry, member),
                      max_int(1, json_integer_value(json_object_get(entry, "count"))),
                      attrib && strpbrk(attrib, "wlL")));
    }
    return summary;
}

static void check_list(const Check *check, const char *list, const Object *holder, bool players)
{
    const Object *who = check->who;
    bool aware = holder == who || (!is_asleep(who) && !is_unconscious(who));
    json_t *wanted = json_object();
    Buf key = {0}, name = {0};
    contents_each (object, holder) {
        if (object == who || is_player(object) != players || !aware ||
            !can_see(check->game, who, object))
            continue;
        buf_clear(&key);
        buf_clear(&name);
        if (players) {
            buf_add(&key, object_text(object, F_NAME));
            game_add_full_name(&name, object);
        } else {
            buf_add_int(&key, (int64_t)object->id);
            markup_strip(&name, object_text(object, F_NAME));
        }
        json_object_set_new(wanted, key.data,
                            json_pack("[sIb]", name.data, object_count(object), is_worn(object)));
    }
    buf_free(&key);
    buf_free(&name);
    json_t *summary = new_summary(check, list, players ? "fullname" : "name");
    agree(check, list, summary, wanted);
    json_decref(summary);
}

static void note_affect(void *affects, Template *affect)
{
    json_object_set_new(affects, template_id(affect),
                        json_pack("[oib]", new_plain(template_text(affect, F_NAME)), 1, false));
}

static void check_gear(const Check *check)
{
    json_t *wanted = json_object(), *summary = new_summary(check, "affects", "name"), *item;
    affects_each(check->game, check->who, note_affect, wanted);
    agree(check, "affects", summary, wanted);
    json_decref(summary);

    json_t *slots = json_object_get(check->hud->lists, "slots");
    const char *key;
    wanted = json_pack("{ssss}", "left", "none", "right", "none");
    json_object_foreach (slots, key, item)
        json_object_set_new(wanted, key, json_string("none"));
    contents_each (thing, check->who) {
        if (!is_worn(thing))
            continue;
        Buf place = {0};
        worn_add_place(&place, thing);
        json_object_set_new(wanted, place.data, new_plain(object_text(thing, F_NAME)));
        buf_free(&place);
    }
    agree(check, "slots", slots, wanted);
}

void hud_check(const Hud *hud, const char *when)
{
    Check check = {hud, hud->seat->play->game, hud->seat->character, when};
    check_fields(&check);
    check_timers(&check);
    check_learning(&check);
    check_room(&check);
    check_list(&check, "players", check.who->holder, true);
    check_list(&check, "room", check.who->holder, false);
    check_list(&check, "inv", check.who, false);
    check_gear(&check);
}

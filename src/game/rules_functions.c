/* What an area's rules can ask of the text game. Each gives null, false or [] for null. */
#include "fight.h"
#include "find.h"
#include "rules_parts.h"

#include "loam/game/comfort.h"

enum { THING_FUEL = 3, FIND_FUEL = 1000 };

const Exit *exit_named(const World *world, const Object *room, const char *name)
{
    const Ways *ways = room ? world_ways(world, room) : NULL;
    Direction direction = direction_named(name);
    for (size_t i = 0; ways && i < ways->count; i++)
        if (direction == NO_DIRECTION ? text_equal(ways->exits[i].name, name)
                                      : ways->exits[i].direction == direction)
            return &ways->exits[i];
    return NULL;
}

static Object *subject(const RuleCall *call)
{
    return call->args[0].object;
}

static bool room_run(RuleCall *call)
{
    return rule_gives(call, value_object(rule_room(call, call->args[0])));
}

static bool holder_run(RuleCall *call)
{
    return rule_gives(
        call,
        value_object(subject(call) && !is_room(subject(call)) ? subject(call)->holder : NULL));
}

static bool gives_contents(RuleCall *call, const Object *holder, bool (*wanted)(const Object *))
{
    Objects found = {0};
    size_t seen = 0;
    for (Object *thing = holder && holder->life == OBJECT_LIVE ? holder->first : NULL; thing;
         thing = thing->next, seen++)
        if (!wanted || wanted(thing))
            array_push(&found, thing);
    bool given = rule_pay(call, THING_FUEL * seen) && rule_gives_objects(call, &found);
    array_free(&found);
    return given;
}

static bool contents_run(RuleCall *call)
{
    return gives_contents(call, subject(call), NULL);
}

/* Staff who are invisible to players are so to rules too. */
static bool is_seen_player(const Object *object)
{
    return is_player(object) && !is_cloaked_from(object, NULL);
}

static bool is_seen_person(const Object *object)
{
    return is_mob(object) || is_seen_player(object);
}

static bool people_run(RuleCall *call)
{
    return gives_contents(call, rule_room(call, call->args[0]), is_seen_person);
}

static bool players_run(RuleCall *call)
{
    return gives_contents(call, rule_room(call, call->args[0]), is_seen_player);
}

static bool mobs_run(RuleCall *call)
{
    return gives_contents(call, rule_room(call, call->args[0]), is_mob);
}

static bool items_run(RuleCall *call)
{
    return gives_contents(call, rule_room(call, call->args[0]), is_item);
}

static bool is_player_run(RuleCall *call)
{
    return rule_gives(call, value_bool(subject(call) && is_player(subject(call))));
}

static bool is_mob_run(RuleCall *call)
{
    return rule_gives(call, value_bool(subject(call) && is_mob(subject(call))));
}

static bool is_item_run(RuleCall *call)
{
    return rule_gives(call, value_bool(subject(call) && is_item(subject(call))));
}

static bool is_room_run(RuleCall *call)
{
    return rule_gives(call, value_bool(subject(call) && is_room(subject(call))));
}

static bool is_a_run(RuleCall *call)
{
    const Object *object = subject(call);
    return rule_gives(
        call,
        value_bool(object && (is_room(object)
                                  ? object == rule_room(call, call->args[1])
                                  : object->template == world_template(object->template->kind,
                                                                       value_as_text(call->args[1]),
                                                                       call->area))));
}

static bool carried_run(RuleCall *call)
{
    const Game *game = call->context;
    const Template *item = world_template(game->items, value_as_text(call->args[1]), call->area);
    Object *thing = subject(call) ? subject(call)->first : NULL;
    size_t seen = 0;
    for (; thing && thing->template != item; seen++)
        thing = thing->next;
    return rule_gives(call, value_object(thing)) && rule_pay(call, THING_FUEL * seen);
}

static bool worn_run(RuleCall *call)
{
    return rule_gives(
        call,
        value_object(subject(call) ? worn_at(subject(call), value_as_text(call->args[1])) : NULL));
}

static bool exits_run(RuleCall *call)
{
    const Object *room = rule_room(call, call->args[0]);
    const Ways *ways = room ? world_ways(call->world, room) : NULL;
    ARRAY(Value) names = {0};
    for (size_t i = 0; ways && i < ways->count; i++)
        array_push(&names, value_new_text(ways->exits[i].name));
    Value list = value_new_list(names.items, names.count);
    array_free(&names);
    return rule_gives_new(call, list) && rule_pay(call, 20 * value_count(list));
}

static bool door_run(RuleCall *call)
{
    const Exit *exit =
        exit_named(call->world, rule_room(call, call->args[0]), value_as_text(call->args[1]));
    return !exit || exit->at_reset == DOOR_NONE ||
           rule_gives_text(call, door_state_names[door_state(exit)]);
}

static bool find_run(RuleCall *call)
{
    Game *game = call->context;
    Object *who = subject(call), *room = rule_room(call, call->args[0]);
    const char *words = value_as_text(call->args[1]);
    if (!room || strlen(words) >= PHRASE_SIZE || who->life != OBJECT_LIVE)
        return true;
    if (is_person(who)) {
        Call looking = {game, game->world, game->store, .actor = who, .room = room};
        call->result =
            value_object(find_one(&looking, words, AMONG_PEOPLE | AMONG_CARRIED | AMONG_FLOOR));
        return rule_pay(call, FIND_FUEL);
    }
    Match best = NO_MATCH;
    contents_each (other, room) {
        Match match = is_cloaked_from(other, NULL) ? NO_MATCH : match_object(words, other);
        call->result = match > best ? value_object(other) : call->result;
        best = match > best ? match : best;
    }
    return rule_pay(call, FIND_FUEL);
}

static bool can_see_run(RuleCall *call)
{
    const Object *viewer = subject(call), *other = call->args[1].object;
    return rule_gives(call,
                      value_bool(viewer && other && viewer->holder && other->holder &&
                                 (!is_person(viewer) || can_see(call->context, viewer, other)))) &&
           rule_pay(call, FIND_FUEL / 10);
}

static bool opponent_run(RuleCall *call)
{
    return rule_gives(
        call, value_object(subject(call) ? combat_opponent(call->context, subject(call)) : NULL));
}

static bool gives_pronoun(RuleCall *call, size_t form)
{
    static const char *const words[][3] = {{"they", "them", "their"},
                                           {"he", "him", "his"},
                                           {"she", "her", "her"},
                                           {"it", "it", "its"}};
    const char *possessive = subject(call) ? pronoun_possessive(subject(call)) : "their";
    size_t row = 0;
    while (strcmp(words[row][2], possessive) != 0)
        row++;
    return rule_gives_text(call, words[row][form]);
}

static bool they_run(RuleCall *call)
{
    return gives_pronoun(call, 0);
}

static bool them_run(RuleCall *call)
{
    return gives_pronoun(call, 1);
}

static bool their_run(RuleCall *call)
{
    return gives_pronoun(call, 2);
}

static bool dice_run(RuleCall *call)
{
    Dice dice;
    if (!dice_parse(value_as_text(call->args[0]), &dice))
        return rule_fail(call, "dice are written as 2d6+1");
    return rule_gives(call, value_int(roll(call->context, dice))) && rule_pay(call, FIND_FUEL);
}

const RuleFunction area_functions[] = {
    {"room", "x", "Z", room_run,
     .help = "The room that an entity is in, or that has this id or num."},
    {"holder", "x", "o", holder_run, .help = "Who carries it, what it lies in, or its room."},
    {"contents", "x", "o", contents_run, .help = "What it carries, wears or holds."},
    {"people", "x", "Z", people_run, .help = "The players and mobs in x's room."},
    {"players", "x", "Z", players_run, .help = "The players there."},
    {"mobs", "x", "Z", mobs_run, .help = "The mobs there."},
    {"items", "x", "Z", items_run, .help = "The items on the floor there."},
    {"is_player", "x", "o", is_player_run, .help = "Whether it is a player."},
    {"is_mob", "x", "o", is_mob_run, .help = "Whether it is a mob."},
    {"is_item", "x", "o", is_item_run, .help = "Whether it is an item."},
    {"is_room", "x", "o", is_room_run, .help = "Whether it is a room."},
    {"is_a", "x, id", "oT", is_a_run, .help = "Whether its template has this id."},
    {"carried", "x, item", "oI", carried_run,
     .help = "The first such item that it carries or wears, or null."},
    {"worn", "x, slot", "ot", worn_run, .help = "What it has in that slot, or null."},
    {"exits", "x", "Z", exits_run, .help = "The names of the exits of x's room."},
    {"door", "x, exit", "Zt", door_run,
     .help = "`'open'`, `'closed'` or `'locked'`; null with no door."},
    {"find", "x, words", "ot", find_run,
     .help = "Whom or what x would mean by typing the words, or null."},
    {"can_see", "x, other", "oo", can_see_run,
     .help = "Whether darkness, blindness and invisibility let it."},
    {"opponent", "x", "o", opponent_run, .help = "Whom it is fighting, or null."},
    {"they", "x", "o", they_run, .help = "`he`, `she`, `they` or `it`."},
    {"them", "x", "o", them_run, .help = "`him`, `her`, `them` or `it`."},
    {"their", "x", "o", their_run, .help = "`his`, `her`, `their` or `its`."},
    {"dice", "text", "t", dice_run, "A roll of dice such as `'2d6+1'`.", .draws = true},
    {0},
};

/* What a rule world's blocks do to its entities. */
#include "reading.h"

#include "loam/world/news.h"
#include "loam/world/quest.h"
#include "loam/world/social.h"

enum { TRAVEL_FUEL = 20000, SPAWN_FUEL = 400, MOST_KEPT_BY_A_SPAWN = 1000000 };

static Place place_argument(RuleCall *call, size_t index)
{
    return machine_place(call->machine, call->source, call->args[index]);
}

static bool move_run(RuleCall *call)
{
    return move_to(call->world, call->args[0].object, place_argument(call, 1), rule_why(call));
}

static bool travel_run(RuleCall *call)
{
    return rule_pay(call, TRAVEL_FUEL) &&
           move_travel(call->world, call->args[0].object, place_argument(call, 1), rule_why(call));
}

static bool emit_run(RuleCall *call)
{
    News news = {value_as_text(call->args[0]), .at = place_argument(call, 2),
                 .of = rule_entity(call, call->args[2]), .to = call->args[3].object};
    if (!machine_storable(call->machine, call->args[1], &news.value))
        return false;
    if (call->args[2].type != VALUE_NULL && !news.at.space && !news.of)
        return rule_fail(call, "at= of q:emit is no area, tile or entity");
    /* What happens nowhere must not become news for everyone. */
    if (news.to ? is_player(news.to) : news.at.space || !rule_given(call, 2))
        news_emit(call->world, news);
    return true;
}

static bool say_run(RuleCall *call)
{
    Object *to = call->args[1].object;
    if (!to || is_player(to))
        chat_announce(call->world, value_as_text(call->args[0]), to, value_as_text(call->args[2]));
    return true;
}

static bool kill_run(RuleCall *call)
{
    Machine *machine = call->machine;
    Object *victim = call->args[0].object;
    array_each (dying, &machine->dying)
        if (*dying == victim)
            return true;
    const Breed *breed = rules_breed(machine->rules, victim->template);
    Value args[] = {call->args[0], call->args[1]}, ignored;
    bool done = true;
    array_push(&machine->dying, victim);
    array_each (death, &breed->family->deaths)
        done = done && machine_call(machine, *death, args, &ignored);
    machine->dying.count--;
    if (done && !is_player(victim))
        world_remove(call->world, victim);
    return done;
}

static bool loot_run(RuleCall *call)
{
    const Object *of = call->args[0].object;
    Object *to = call->args[1].object;
    if (!of)
        return rule_fail(call, "of= of q:loot is no entity");
    const Breed *breed = rules_breed(call->machine->rules, of->template);
    return !to || to->life != OBJECT_LIVE ||
           (rule_pay(call, breed->drops.count * SPAWN_FUEL) &&
            ledger_loot(call->world, breed->drops.items, breed->drops.count, to, rule_why(call)));
}

static bool spawn_run(RuleCall *call)
{
    const Breed *breed = source_find(call->source, NAME_ENTITY, value_as_text(call->args[0]));
    int64_t count = call->args[rule_given(call, 3) && world_is_night(call->world) ? 3 : 2].integer;
    for (int64_t made = 0; made < count; made++) {
        if (!rule_pay(call, SPAWN_FUEL))
            return false;
        if (!world_make_in(call->world, breed->template, value_as_text(call->args[1]), NULL,
                           value_as_int(call->args[5])))
            break;
    }
    return true;
}

static bool reward_run(RuleCall *call)
{
    Template *quest = source_find(call->source, NAME_QUEST, value_as_text(call->args[1]));
    return quest ? quest_reward(call->world, call->args[0].object, quest, rule_why(call))
                 : rule_refuse(call, "There is no such quest.");
}

// clang-format off
#define ENTITY(name, text) {name, ATTRIBUTE_EXPR, 'e', ATTRIBUTE_REQUIRED, .help = (text)}
#define DESTINATION                                                                                \
    {"to", ATTRIBUTE_NAME, 'Z', ATTRIBUTE_REQUIRED, .help = "An area, a tile or an entity."}

const Tag rules_realm_statements[] = {
    {"q:move", "Puts an entity somewhere. A move to the next tile is a step: it faces that way, "
     "and is refused before the last step has ended.", move_run,
     {ENTITY("entity", "Who moves."), DESTINATION}, .only = IN_REALM},
    {"q:travel", "Sets an entity on the shortest way, within 40 tiles, which it then walks at its "
     "speed.", travel_run, {ENTITY("entity", "Who walks."), DESTINATION}, .only = IN_REALM},
    {"q:emit", "Sends an event, which is kept nowhere: to one player, to those who see a place, "
     "or else to all.", emit_run, {
        {"event", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED, .help = "Its name."},
        {"value", ATTRIBUTE_VALUE, .help = "What it carries."},
        {"at", ATTRIBUTE_NAME, 'Z', .help = "An area, a tile or an entity."},
        {"to", ATTRIBUTE_EXPR, 'e', .help = "The one player who gets it."}},
     .only = IN_REALM},
    {"q:say", "Says a line in the chat, as `world`.", say_run, {
        {"channel", ATTRIBUTE_IDENT, .fallback = "system", .help = "What it is heard on."},
        {"to", ATTRIBUTE_EXPR, 'e', ATTRIBUTE_UNSAID, "all", .help = "The one player who hears it."},
        {"text", ATTRIBUTE_TEXT, 't', ATTRIBUTE_REQUIRED, .help = "The line."}},
     .only = IN_REALM},
    {"q:kill", "Runs each q:on-death of the entity's kind. Then it goes, unless it is a player's.",
     kill_run, {
        ENTITY("entity", "Who dies."),
        {"by", ATTRIBUTE_EXPR, 'o', .help = "The killer."}},
     .only = IN_REALM},
    {"q:loot", "In a q:entity, holds its q:drop tags. In a block, rolls those and gives them.",
     loot_run, {
        {"of", ATTRIBUTE_EXPR, 'o', ATTRIBUTE_REQUIRED | ATTRIBUTE_IN_BLOCK, .help = "Whose drops."},
        {"to", ATTRIBUTE_EXPR, 'o', ATTRIBUTE_REQUIRED | ATTRIBUTE_IN_BLOCK,
         .help = "Who gets them. With null, nobody does."}},
     "q:entity", TAG_STATEMENT, IN_REALM},
    {"q:spawn", "In q:gameserver, keeps so many in an area. In a block, makes so many more now. "
     "Each is made on a walkable tile that nobody stands on.", spawn_run, {
        {"entity", ATTRIBUTE_IDENT, 'E', ATTRIBUTE_REQUIRED, .help = "What to make."},
        {"area", ATTRIBUTE_PLAIN, 'Z', ATTRIBUTE_REQUIRED, .help = "Where."},
        {"count", INT_FROM(0, MOST_KEPT_BY_A_SPAWN), .fallback = "1", .help = "How many."},
        {"night-count", INT_FROM(0, MOST_KEPT_BY_A_SPAWN), .help = "How many at night."},
        {"respawn", DURATION_OF(0), .fallback = "60s", .help = "How soon a killed one is replaced."},
        {"for", DURATION_OF(1), .flags = ATTRIBUTE_IN_BLOCK, .help = "In a block: how long they stay."}},
     "q:gameserver", TAG_STATEMENT, IN_REALM},
    {"q:reward", "Gives a quest's reward, and takes what was to be brought.", reward_run, {
        ENTITY("to", "Who gets it."),
        {"quest", ATTRIBUTE_EXPR, 'Q', ATTRIBUTE_REQUIRED, .help = "The quest's name."}},
     .only = IN_REALM},
    {0},
};
// clang-format on

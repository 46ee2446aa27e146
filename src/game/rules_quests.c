/* Quests and deeds, as an area's rules reach them. */
#include "rules_parts.h"

#include "loam/game/society.h"
#include "loam/world/quest.h"

enum { QUEST_FUEL = 2000 };

static Template *quest_meant(const RuleCall *call)
{
    return quest_named(call->world, value_as_text(call->args[1]), call->area);
}

static bool act_on_quest(RuleCall *call, bool (*action)(Game *, Object *, Template *, Buf *))
{
    Template *quest = quest_meant(call);
    if (!quest)
        return rule_fail(call, "there is no quest \"%.80s\"", value_as_text(call->args[1]));
    return !is_player(call->args[0].object) ||
           (rule_pay(call, QUEST_FUEL) &&
            action(call->context, call->args[0].object, quest, rule_why(call)));
}

static bool assign_run(RuleCall *call)
{
    return act_on_quest(call, quest_start);
}

static bool reward_run(RuleCall *call)
{
    return act_on_quest(call, quest_finish);
}

static bool grant_run(RuleCall *call)
{
    Object *player = call->args[0].object;
    experience_grant(call->context, player,
                     max_int(0, min_int(call->args[1].integer, MOST_POINTS)));
    fame_grant(call->context, player, max_int(0, min_int(call->args[2].integer, MOST_POINTS)));
    deed_note(call->context, player, value_as_text(call->args[3]));
    return rule_pay(call, QUEST_FUEL);
}

static bool quest_state_run(RuleCall *call)
{
    /* By QuestState. */
    static const char *const names[] = {"untaken", "under way", "ready", "finished"};
    const Object *player = call->args[0].object;
    const Template *quest = quest_meant(call);
    return !player || !is_player(player) || !quest ||
           (rule_gives_text(call, names[quest_state(call->context, player, quest)]) &&
            rule_pay(call, QUEST_FUEL / 10));
}

static bool deeds_run(RuleCall *call)
{
    const Object *player = call->args[0].object;
    return rule_gives(call,
                      value_int(player ? deed_count(player, value_as_text(call->args[1])) : 0));
}

// clang-format off
#define PLAYER {"to", ATTRIBUTE_EXPR, 'e', ATTRIBUTE_REQUIRED, .help = "The player."}
#define QUEST {"quest", ATTRIBUTE_NAME, 'Q', ATTRIBUTE_REQUIRED, .help = "The quest's id."}

const Tag quest_statements[] = {
    {"q:assign", "Starts a player on a quest, whatever its level, gates and giver. It refuses one "
     "who is on it, or has finished it.", assign_run, .attributes = {PLAYER, QUEST}},
    {"q:reward", "Finishes a quest and gives its reward, or refuses if its goals are not met.",
     reward_run, .attributes = {PLAYER, QUEST}},
    {"q:grant", "Gives a player experience or fame, or notes a deed.", grant_run, .attributes = {
        PLAYER,
        {"experience", ATTRIBUTE_EXPR, 'i', .help = "How much."},
        {"fame", ATTRIBUTE_EXPR, 'i', .help = "How much."},
        {"deed", ATTRIBUTE_IDENT, .help = "A deed, which gates, quests and achievements may ask for."}}},
    {0},
};
// clang-format on

const RuleFunction quest_functions[] = {
    {"quest_state", "x, quest", "oQ", quest_state_run,
     .help = "`'untaken'`, `'under way'`, `'ready'` or `'finished'`."},
    {"deeds", "x, deed", "ot", deeds_run, .help = "How often it has done that deed."},
    {0},
};

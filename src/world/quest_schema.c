#include "loam/world/quest.h"

static const FieldSpec quest_fields[] = {
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "Its title."},
    {F_DESCRIPTION, "description", FIELD_PROSE, .help = "The task, as players are told it."},
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .max = INT32_MAX, .help = "The level it asks."},
    {F_GOAL, "goal", FIELD_TEXT, FIELD_REQUIRED,
     .help = "What must be done: `kill:rat:3, bring:pearl:1, deed:rang-the-bell:1`."},
    {F_REWARD, "reward", FIELD_TEXT,
     .help = "What it gives: `gold:60, xp:100, fame:5, item:sword`."},
    {F_GIVER, "giver", FIELD_REFERENCE, .refers_to = "mob",
     .help = "Who offers it. Without one, it is offered everywhere in its area."},
    {F_RETURN_TO, "return_to", FIELD_REFERENCE, .refers_to = "mob",
     .help = "Beside whom it is finished. Without one: its giver, or else anywhere."},
    {F_THANKS, "thanks", FIELD_PROSE, .help = "What players read when they finish it."},
    {F_AGAIN, "again", FIELD_DURATION, .min = SECOND,
     .help = "How soon it can be taken again. Without it: never."},
    GATES_FIELD(F_GATES, "Only those who pass them all can take it."),
};

void quest_check_reward(Store *store, Template *giver, Complaints *complaints)
{
    /* A reward's items are all that can be unknown, and the store has those. */
    World world = {.store = store};
    Reward reward = {0};
    Buf error = {0};
    if (!quest_read_reward(&world, template_text(giver, F_REWARD), giver, &reward, &error))
        complain(complaints, true, "reward", "%s", error.data);
    array_free(&reward);
    buf_free(&error);
}

static void check_quest(Store *store, Template *quest, Complaints *complaints)
{
    Goals goals = {0};
    Buf error = {0};
    const char *text = template_text(quest, F_GOAL);
    if (*text && !quest_read_goals(text, &goals, &error))
        complain(complaints, true, "goal", "%s", error.data);
    array_each (goal, &goals) {
        const char *kind = goal->brings ? "item" : "mob";
        if (!goal->is_deed && !world_template(store_kind(store, kind), goal->what, quest))
            complain(complaints, true, "goal", "there is no %s \"%s\"", kind, goal->what);
    }
    array_free(&goals);
    buf_free(&error);
    quest_check_reward(store, quest, complaints);
}

const Schema quest_schema = {"quest", SCHEMA_FIELDS(quest_fields), .section = "quests",
                             .checks_others = true, .check = check_quest};

/* A character's quests: F_QUEST_LOG has the kills of each that is under way, by mob, and
 * F_QUESTS_DONE the game time at which each was last finished. */
#include "society_parts.h"

#include <inttypes.h>

enum { MOST_QUESTS = 20 };

Goals quest_goals(const Template *quest)
{
    Goals goals = {0};
    Buf error = {0};
    quest_read_goals(template_text(quest, F_GOAL), &goals, &error);
    buf_free(&error);
    return goals;
}

static Value entry_of(const Object *player, const Template *quest)
{
    return value_member(object_get(player, F_QUEST_LOG), template_key(quest));
}

/* The item or the mob; NULL for a deed. */
static Template *goal_object(const Game *game, const Template *quest, const Goal *goal)
{
    return goal->is_deed
               ? NULL
               : world_template(goal->brings ? game->items : game->mobs, goal->what, quest);
}

int64_t goal_progress(const Game *game, const Object *player, const Template *quest,
                      const Goal *goal)
{
    Template *object = goal_object(game, quest, goal);
    int64_t done = goal->is_deed  ? deed_count(player, goal->what)
                   : !object      ? 0
                   : goal->brings ? ledger_held(player, (Good){.item = object})
                                  : member_int(entry_of(player, quest), template_key(object));
    return min_int(done, goal->count);
}

void goal_add_progress(Buf *out, Game *game, const Object *player, const Template *quest,
                       const Goal *goal)
{
    const Template *object = goal_object(game, quest, goal);
    size_t start = out->length;
    buf_add(out, goal->is_deed ? "" : goal->brings ? "Bring " : "Kill ");
    if (object)
        markup_render(out, template_text(object, F_NAME));
    for (const char *at = goal->what; !object && *at; at++)
        buf_add_char(out, (char)(*at == '-' || *at == '_' ? ' ' : *at));
    text_capitalize(out, start);
    buf_format(out, ": %" PRId64 " of %" PRId64, goal_progress(game, player, quest, goal),
               goal->count);
}

QuestState quest_state(const Game *game, const Object *player, const Template *quest)
{
    if (entry_of(player, quest).type == VALUE_NULL) {
        Value finished = value_member(object_get(player, F_QUESTS_DONE), template_key(quest));
        Millis again = template_int(quest, F_AGAIN);
        return finished.type == VALUE_NULL ||
                       (again && store_now(game->store) - again >= value_as_int(finished))
                   ? QUEST_UNTAKEN
                   : QUEST_FINISHED;
    }
    Goals goals = quest_goals(quest);
    bool met = goals.count > 0;
    array_each (goal, &goals)
        met = met && goal_progress(game, player, quest, goal) == goal->count;
    array_free(&goals);
    return met ? QUEST_READY : QUEST_UNDER_WAY;
}

static void tell(Game *game, Object *player, const char *format, const Template *quest,
                 FieldId text)
{
    if (*template_text(quest, text))
        act(game->world, format, .actor = player, .markup = template_text(quest, text),
            .audience = TO_ACTOR);
}

static void tell_hooks(Game *game, uint32_t kind, Object *player, const Template *quest)
{
    world_happened(game->world, (Event){kind, player, .detail = quest->key});
}

static bool refuse_again(const Game *game, const Object *player, const Template *quest, Buf *why)
{
    Millis again = template_int(quest, F_AGAIN);
    if (!again)
        return buf_fail(why, "You have finished that quest already.");
    buf_add(why, "You can take that quest again in ");
    duration_add_words(why, member_int(object_get(player, F_QUESTS_DONE), template_key(quest)) +
                                again - store_now(game->store));
    return buf_fail(why, ".");
}

bool quest_start(Game *game, Object *player, Template *quest, Buf *why)
{
    QuestState state = quest_state(game, player, quest);
    if (state == QUEST_FINISHED)
        return refuse_again(game, player, quest, why);
    if (state != QUEST_UNTAKEN)
        return buf_fail(why, "You are on that quest already.");
    int under_way = 0;
    array_each (other, &game->world->quests->templates)
        under_way += !(*other)->missing && entry_of(player, *other).type != VALUE_NULL;
    if (under_way >= MOST_QUESTS)
        return buf_fail(why, "You are on %d quests already. Abandon one first.", MOST_QUESTS);
    keep_member(game->store, player, F_QUEST_LOG, template_key(quest), value_new_record(NULL, 0));
    tell(game, player, "You take on the quest \"$markup\".", quest, F_NAME);
    tell(game, player, "$markup", quest, F_DESCRIPTION);
    tell_hooks(game, EVENT_QUEST_TAKEN, player, quest);
    return true;
}

bool quest_finish(Game *game, Object *player, Template *quest, Buf *why)
{
    QuestState state = quest_state(game, player, quest);
    if (state != QUEST_READY)
        return buf_fail(why, state == QUEST_UNDER_WAY ? "You have not done all that it asks."
                                                      : "You are not on that quest.");
    keep_member(game->store, player, F_QUEST_LOG, template_key(quest), NULL_VALUE);
    keep_member(game->store, player, F_QUESTS_DONE, template_key(quest),
                value_int(store_now(game->store)));
    tell(game, player, "You have finished the quest \"$markup\".", quest, F_NAME);
    tell(game, player, "$markup", quest, F_THANKS);
    if (!quest_take_brought(game->world, player, quest, why) ||
        !reward_give(game, player, quest, why))
        return false;
    figures_refresh(game, player);
    tell_hooks(game, EVENT_QUEST_DONE, player, quest);
    deed_note(game, player, "quests");
    return true;
}

static void count_kill(Game *game, Object *player, const Template *quest, const Object *mob)
{
    Goals goals = quest_goals(quest);
    array_each (goal, &goals) {
        int64_t done = goal_progress(game, player, quest, goal);
        const Template *quarry = goal->brings ? NULL : goal_object(game, quest, goal);
        if (!quarry || quarry != mob->template || done == goal->count)
            continue;
        keep_member(game->store, player, F_QUEST_LOG, template_key(quest),
                    value_with(entry_of(player, quest), template_key(quarry), value_int(done + 1)));
        Buf progress = {0};
        goal_add_progress(&progress, game, player, quest, goal);
        act(game->world, "$markup - $text.", .actor = player, .text = buf_text(&progress),
            .markup = template_text(quest, F_NAME), .audience = TO_ACTOR);
        buf_free(&progress);
        break;
    }
    array_free(&goals);
}

void quests_count_kill(Game *game, Object *player, const Object *mob)
{
    Value log = value_retain(object_get(player, F_QUEST_LOG));
    for (size_t i = 0; log.type == VALUE_RECORD && i < value_count(log); i++) {
        const Template *quest = kind_template(game->world->quests, value_key_at(log, i));
        if (quest)
            count_kill(game, player, quest, mob);
    }
    value_release(log);
}

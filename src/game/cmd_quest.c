/* Finding, taking and handing in quests. */
#include "society_parts.h"

typedef enum { ON_OFFER = 1, IN_LOG = 2, TO_HAND_IN = 4, FINISHED = 8 } Standing;

static const char *receiver_key(const Template *quest)
{
    return template_text(quest, *template_text(quest, F_RETURN_TO) ? F_RETURN_TO : F_GIVER);
}

static bool is_mob(const Object *object, const char *key)
{
    return object_is(object, &mob_schema) && strcmp(template_key(object->template), key) == 0;
}

static bool is_beside(const Object *player, const char *mob_key)
{
    contents_each (other, player->holder)
        if (is_mob(other, mob_key))
            return true;
    return false;
}

static bool is_offered(const Object *player, const Template *quest)
{
    Value gates = template_get(quest, F_GATES);
    for (size_t i = 0; i < value_count(gates); i++)
        if (gate_hides_from(player, value_at(gates, i)))
            return false;
    const char *giver = template_text(quest, F_GIVER);
    return *giver ? is_beside(player, giver) : quest->area == player->holder->template->area;
}

static unsigned standing_of(const Game *game, const Object *player, const Template *quest)
{
    if (quest->missing)
        return 0;
    QuestState state = quest_state(game, player, quest);
    if (state == QUEST_UNTAKEN)
        return is_offered(player, quest) ? ON_OFFER : 0;
    if (state == QUEST_READY && (!*receiver_key(quest) || is_beside(player, receiver_key(quest))))
        return IN_LOG | TO_HAND_IN;
    return state == QUEST_FINISHED ? FINISHED : IN_LOG;
}

static bool may_take(const Object *player, const Template *quest)
{
    return object_int(player, F_LEVEL) >= template_int(quest, F_LEVEL) &&
           gates_admit(player, template_get(quest, F_GATES));
}

/* ---- Hints. A step pays for them only in a world that has givers. ---- */

static const Map *givers_of(Game *game)
{
    Society *society = game->society;
    if (society->givers_edition == store_edition(game->store))
        return &society->givers;
    society->givers_edition = store_edition(game->store);
    map_free(&society->givers);
    array_each (quest, &game->world->quests->templates) {
        Template *mobs[] = {kind_template(game->mobs, template_text(*quest, F_GIVER)),
                            kind_template(game->mobs, receiver_key(*quest))};
        for (size_t i = 0; i < COUNT_OF(mobs); i++)
            if (mobs[i])
                map_put_id(&society->givers, (uintptr_t)mobs[i], mobs[i]);
    }
    return &society->givers;
}

static const char *hint_from(Game *game, const Object *player, const Object *mob)
{
    const char *hint = NULL;
    array_each (quest, &game->world->quests->templates) {
        if (is_mob(mob, receiver_key(*quest)) && standing_of(game, player, *quest) & TO_HAND_IN)
            return "$target is waiting to hear from you. Type \"quest finish\".";
        if (is_mob(mob, template_text(*quest, F_GIVER)) &&
            standing_of(game, player, *quest) == ON_OFFER && may_take(player, *quest))
            hint = "$target has a task for you. Type \"quest\".";
    }
    return hint;
}

void quests_hint(Game *game, Object *player)
{
    const Map *givers = givers_of(game);
    for (Object *mob = givers->count ? player->holder->first : NULL; mob; mob = mob->next) {
        const char *hint =
            map_get_id(givers, (uintptr_t)mob->template) && can_see(game, player, mob)
                ? hint_from(game, player, mob)
                : NULL;
        if (hint)
            act(game->world, hint, .actor = player, .target = mob, .audience = TO_ACTOR);
    }
}

/* ---- The command ---- */

static const char *title_of(Call *call, const Template *quest)
{
    return rendered(call, template_text(quest, F_NAME));
}

static const char *receiver_name(Call *call, const Template *quest)
{
    const Template *mob = kind_template(call->game->mobs, receiver_key(quest));
    return rendered(call, mob ? template_text(mob, F_NAME) : "someone who is gone");
}

static void add_goals(Buf *out, Call *call, const Template *quest)
{
    Goals goals = quest_goals(quest);
    array_each (goal, &goals) {
        buf_add(out, "    ");
        goal_add_progress(out, call->game, call->actor, quest, goal);
        buf_add_char(out, '\n');
    }
    array_free(&goals);
    if (quest_state(call->game, call->actor, quest) != QUEST_READY)
        return;
    if (*receiver_key(quest))
        buf_format(out, "    Ready: type \"quest finish\" beside %s.\n",
                   receiver_name(call, quest));
    else
        buf_add(out, "    Ready: type \"quest finish\".\n");
}

static void add_section(Call *call, const char *heading, Standing standing)
{
    Buf *out = &call->game->reply;
    array_each (quest, &call->world->quests->templates) {
        if (standing == FINISHED
                ? value_member(object_get(call->actor, F_QUESTS_DONE), template_key(*quest)).type ==
                      VALUE_NULL
                : !(standing_of(call->game, call->actor, *quest) & standing))
            continue;
        buf_format(out, "%s  %s", heading, title_of(call, *quest));
        if (standing == ON_OFFER && template_int(*quest, F_LEVEL) > 1)
            buf_format(out, " (level %d)", (int)template_int(*quest, F_LEVEL));
        buf_add_char(out, '\n');
        if (standing == IN_LOG)
            add_goals(out, call, *quest);
        heading = "";
    }
}

static Outcome show_log(Call *call)
{
    Buf *out = reply_begin(call);
    add_section(call, "Your quests:\n", IN_LOG);
    add_section(call, "On offer here (\"quest info NAME\", \"quest accept NAME\"):\n", ON_OFFER);
    return out->length ? reply_send(call)
                       : reply(call, "You are on no quest, and none is on offer here.");
}

static Outcome show_finished(Call *call)
{
    Buf *out = reply_begin(call);
    add_section(call, "You have finished:\n", FINISHED);
    return out->length ? reply_send(call) : reply(call, "You have finished no quest yet.");
}

/* The best match among those of a standing. With no words, the only one. */
static Template *quest_typed(Call *call, const char *phrase, unsigned standings)
{
    Template *best = NULL;
    Match best_match = NO_MATCH;
    array_each (quest, &call->world->quests->templates) {
        Match match = !*phrase || text_equal(phrase, template_id(*quest))
                          ? IS_KEYWORD
                          : match_words(phrase, NULL_VALUE, template_text(*quest, F_NAME));
        if (!match || !(standing_of(call->game, call->actor, *quest) & standings))
            continue;
        if (!*phrase && best)
            return NULL;
        best = match > best_match ? *quest : best;
        best_match = match > best_match ? match : best_match;
    }
    return best;
}

static Outcome describe_quest(Call *call, Template *quest)
{
    Buf *out = reply_begin(call);
    buf_format(out, SGR_BOLD "%s" SGR_RESET "\n", title_of(call, quest));
    if (*template_text(quest, F_DESCRIPTION))
        buf_format(out, "%s\n", rendered(call, template_text(quest, F_DESCRIPTION)));
    if (quest_state(call->game, call->actor, quest) != QUEST_FINISHED)
        add_goals(out, call, quest);
    if (*template_text(quest, F_REWARD)) {
        buf_add(out, "Reward: ");
        reward_add_words(out, call->game, quest);
    }
    return reply_send(call);
}

static Outcome accept_quest(Call *call, Template *quest)
{
    Buf *why = reply_begin(call);
    if (standing_of(call->game, call->actor, quest) != ON_OFFER || may_take(call->actor, quest))
        return quest_start(call->game, call->actor, quest, why) ? DONE : REFUSED;
    if (object_int(call->actor, F_LEVEL) < template_int(quest, F_LEVEL))
        return refuse(call, "You must be level %d or higher.", (int)template_int(quest, F_LEVEL));
    gate_add_refusal(why, call->store, call->actor,
                     gate_failed(call->actor, template_get(quest, F_GATES)));
    return REFUSED;
}

static Outcome finish_quest(Call *call, Template *quest)
{
    if (quest_state(call->game, call->actor, quest) == QUEST_READY &&
        !(standing_of(call->game, call->actor, quest) & TO_HAND_IN))
        return refuse(call, "You must go to %s for that.", receiver_name(call, quest));
    return quest_finish(call->game, call->actor, quest, reply_begin(call)) ? DONE : REFUSED;
}

static Outcome abandon_quest(Call *call, Template *quest)
{
    keep_member(call->store, call->actor, F_QUEST_LOG, template_key(quest), NULL_VALUE);
    return reply(call, "You abandon the quest \"%s\".", title_of(call, quest));
}

static Outcome quest_run(Call *call)
{
    enum { INFO, ACCEPT, FINISH, ABANDON, LOG, HISTORY };
    static const char *const verbs[] = {"info show",
                                        "accept take start",
                                        "finish complete",
                                        "abandon drop",
                                        "log list",
                                        "done history",
                                        NULL};
    /* A quest that only the second standing finds gets a better refusal than "no such quest". */
    static const struct {
        Outcome (*run)(Call *, Template *);
        unsigned likely, possible;
    } actions[] = {
        [INFO] = {describe_quest, ON_OFFER | IN_LOG, FINISHED},
        [ACCEPT] = {accept_quest, ON_OFFER, IN_LOG | FINISHED},
        [FINISH] = {finish_quest, TO_HAND_IN, IN_LOG},
        [ABANDON] = {abandon_quest, IN_LOG, 0},
    };
    const char *phrase = call->args;
    int verb = (int)max_int(INFO, take_verb(&phrase, verbs));
    if (!*call->args || verb >= LOG)
        return verb == HISTORY ? show_finished(call) : show_log(call);
    Template *quest = quest_typed(call, phrase, actions[verb].likely);
    if (!quest)
        quest = quest_typed(call, phrase, actions[verb].likely | actions[verb].possible);
    if (quest)
        return actions[verb].run(call, quest);
    return refuse(call, "%s \"quest\" lists yours, and those on offer here.",
                  *phrase ? "There is no such quest." : "Which quest?");
}

const Command quest_commands[] = {
    {"quest", "quests journal", "[info | accept | finish | abandon] [NAME], or quest done",
     "Quests",
     "Shows your quests, with your progress, and those on offer here. Name one by any word of its "
     "title. What you must bring has to be in your inventory, and not in a bag. \"quest done\" "
     "lists those that you have finished.\nExamples: quest accept rats, quest finish",
     quest_run, .needs = NEEDS_PLAYER},
    {0},
};

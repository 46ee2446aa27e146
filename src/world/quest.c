#include "loam/world/quest.h"

#include "loam/base/text.h"

#include <ctype.h>
#include <stdio.h>

#define SOURCE "quest"

/* ---- Reading ---- */

/* Copies it without the spaces around it. False if nothing is left, or too much. */
static bool copy_word(char word[QUEST_WORD_SIZE], const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    snprintf(word, QUEST_WORD_SIZE, "%.*s", (int)(end - start), start);
    return start < end && end - start < QUEST_WORD_SIZE;
}

/* Reads "NAME:NUMBER". The name may have a colon of its own, as in "harbor:pearl:3". */
static bool read_counted(const char *text, char name[QUEST_WORD_SIZE], int64_t *count)
{
    const char *colon = strrchr(text, ':');
    char number[QUEST_WORD_SIZE];
    return colon && copy_word(name, text, colon) &&
           copy_word(number, colon + 1, colon + strlen(colon)) && text_to_int(number, count) &&
           *count >= 0 && *count <= MOST_MONEY;
}

/* What follows "WORD:", or NULL if the text does not begin so. */
static const char *after_word(const char *text, const char *word)
{
    const char *colon = strchr(text, ':');
    char first[QUEST_WORD_SIZE];
    return colon && copy_word(first, text, colon) && text_equal(first, word) ? colon + 1 : NULL;
}

bool quest_read_goal(const char *text, Goal *goal, Buf *error)
{
    *goal = (Goal){.brings = after_word(text, "bring") != NULL};
    const char *rest = after_word(text, goal->brings ? "bring" : "kill");
    return (rest && read_counted(rest, goal->what, &goal->count) && goal->count > 0) ||
           buf_fail(error, "a goal is kill:Kind:n or bring:item:n, with n at least 1, not \"%s\"",
                    text);
}

bool quest_read_goals(const char *text, Goals *goals, Buf *error)
{
    char *copy = mem_copy_text(text);
    bool read = true;
    for (char *rest = copy; read && rest;) {
        const char *entry = strsep(&rest, ","), *deed = after_word(entry, "deed");
        Goal goal = {.is_deed = true};
        read = (deed && read_counted(deed, goal.what, &goal.count) && goal.count > 0) ||
               quest_read_goal(entry, &goal, error);
        array_push(goals, goal);
    }
    free(copy);
    if (!read)
        array_free(goals);
    return read;
}

/* An id may be a number, so all of the text is tried as a name before its end is a count. */
static bool read_item(const World *world, const char *text, const Template *near, RewardPart *part,
                      Buf *error)
{
    char name[QUEST_WORD_SIZE];
    part->amount = 1;
    if (copy_word(name, text, text + strlen(text)))
        part->good.item = ledger_item(world, name, near);
    if (!part->good.item && read_counted(text, name, &part->amount))
        part->good.item = ledger_item(world, name, near);
    return part->good.item || buf_fail(error, "the reward has an unknown item, \"%s\"", name);
}

static bool is_field_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!isalpha((unsigned char)*at) && *at != '_' &&
            (at == name || !(isdigit((unsigned char)*at) || *at == '-')))
            return false;
    return true;
}

static bool read_part(const World *world, const char *text, const Template *near, RewardPart *part,
                      Buf *error)
{
    const char *item = after_word(text, "item");
    if (item)
        return read_item(world, item, near, part, error);
    char name[QUEST_WORD_SIZE];
    if (read_counted(text, name, &part->amount)) {
        part->good.currency = ledger_currency(world, name);
        part->good.item = part->good.currency ? NULL : ledger_item(world, name, near);
        if (part->good.currency || part->good.item)
            return true;
        memcpy(part->field, name, strlen(name) + 1);
        if (is_field_name(name))
            return true;
    }
    return buf_fail(error,
                    "a part of a reward is item:name, or a name and a whole amount as in gold:60, "
                    "not \"%s\"",
                    text);
}

bool quest_read_reward(const World *world, const char *text, const Template *near, Reward *reward,
                       Buf *error)
{
    char *copy = mem_copy_text(text);
    bool read = true;
    for (char *rest = copy; read && rest;) {
        const char *entry = strsep(&rest, ",");
        entry += strspn(entry, " \t\r\n");
        RewardPart part = {0};
        if (*entry && (read = read_part(world, entry, near, &part, error)))
            array_push(reward, part);
    }
    free(copy);
    if (!read)
        array_free(reward);
    return read;
}

/* ---- Playing ---- */

Template *quest_named(const World *world, const char *name, const Template *near)
{
    Template *quest = world_template(world->quests, name, near);
    if (quest)
        return quest;
    array_each (other, &world->quests->templates)
        if (!(*other)->missing && strcmp(template_id(*other), name) == 0)
            return *other;
    return NULL;
}

static Value progress_of(const World *world, const Object *player)
{
    return object_get(player, world_variable(world->store, "quest"));
}

Template *quest_of(const World *world, const Object *player)
{
    const char *name = value_as_text(value_member(progress_of(world, player), "name"));
    return *name ? quest_named(world, name, NULL) : NULL;
}

bool quest_is_done(const World *world, const Object *player)
{
    const Template *quest = quest_of(world, player);
    Goal goal;
    Buf error = {0};
    bool has_goal = quest && quest_read_goal(template_text(quest, F_GOAL), &goal, &error);
    buf_free(&error);
    if (!has_goal)
        return false;
    if (goal.brings) {
        Template *item = ledger_item(world, goal.what, quest);
        return item && ledger_held(player, (Good){.item = item}) >= goal.count;
    }
    Value done = value_member(progress_of(world, player), "done");
    return done.type == VALUE_REAL ? done.real >= (double)goal.count
                                   : value_as_int(done) >= goal.count;
}

/* The text game's own number of that name, such as `level`; never what the server keeps there,
 * such as the account or its rank. */
static const FieldSpec *own_number(const World *world, const Object *player, const char *name)
{
    const FieldSpec *spec = world->tiles ? NULL : schema_field(player->template->schema, name);
    bool is_own = spec && spec->type == FIELD_INT && spec->id != F_ACCOUNT &&
                  !(spec->flags & (FIELD_UNSAVED | FIELD_STATE));
    return is_own ? spec : NULL;
}

static bool add_to_field(World *world, Object *player, const RewardPart *part, Buf *why)
{
    Store *store = world->store;
    const FieldSpec *own = own_number(world, player, part->field);
    FieldId field = own ? store_field(store, own->name) : world_variable(store, part->field);
    int64_t least = own ? own->min : INT64_MIN, most = own ? own->max : INT64_MAX;
    Value value = object_get(player, field);
    if (value.type == VALUE_REAL)
        value.real += (double)part->amount;
    else if (value.type == VALUE_INT || value.type == VALUE_NULL)
        value = value_int(
            max_int(least, min_int(value_as_int(value), most - part->amount) + part->amount));
    else
        return buf_fail(why, "The reward cannot be given: %s is not a number.", part->field);
    store_set(store, player, field, value);
    return true;
}

bool quest_take_brought(World *world, Object *player, const Template *quest, Buf *why)
{
    Goals goals = {0};
    bool taken = quest_read_goals(template_text(quest, F_GOAL), &goals, why);
    array_each (goal, &goals) {
        if (!taken || !goal->brings)
            continue;
        Template *item = ledger_item(world, goal->what, quest);
        taken = item ? ledger_take(world, player, (Good){.item = item}, goal->count, SOURCE, why)
                     : buf_fail(why, "There is no such item as %s.", goal->what);
    }
    array_free(&goals);
    return taken;
}

bool quest_give_part(World *world, Object *player, const RewardPart *part, Buf *why)
{
    return *part->field ? add_to_field(world, player, part, why)
                        : ledger_give(world, player, part->good, part->amount, SOURCE, why);
}

bool quest_reward(World *world, Object *player, Template *quest, Buf *why)
{
    Reward reward = {0};
    bool given = quest_take_brought(world, player, quest, why) &&
                 quest_read_reward(world, template_text(quest, F_REWARD), quest, &reward, why);
    array_each (part, &reward)
        given = given && quest_give_part(world, player, part, why);
    array_free(&reward);
    return given;
}

/* Quests. Each is a template of quest_schema, with F_NAME (its title), F_LEVEL, and F_GOAL and
 * F_REWARD as they are written: "kill:Rat:2", and "gold:20, xp:50, item:sword". The quest that a
 * player is on is its variable `quest`: {name, done}. */
#ifndef LOAM_WORLD_QUEST_H
#define LOAM_WORLD_QUEST_H

#include "loam/world/ledger.h"

enum { QUEST_WORD_SIZE = 132 };

typedef struct {
    bool brings, is_deed; /* With neither, it kills. */
    char what[QUEST_WORD_SIZE];
    int64_t count;
} Goal;

typedef ARRAY(Goal) Goals;

/* One of `good` and `field` is set. */
typedef struct {
    Good good;
    char field[QUEST_WORD_SIZE];
    int64_t amount;
} RewardPart;

typedef ARRAY(RewardPart) Reward;

/* For a checker: false, with the cause. Currencies and items must be known by then. */
bool quest_read_goal(const char *text, Goal *goal, Buf *error);
/* An area's quest may have several, with commas between, and "deed:name:n" among them. Fills an
 * empty list, for the caller to free; a failure leaves it empty. */
bool quest_read_goals(const char *text, Goals *goals, Buf *error);
/* Fills an empty reward, for the caller to free; a failure leaves it empty. */
bool quest_read_reward(const World *world, const char *text, const Template *near, Reward *reward,
                       Buf *error);

/* By its id or `area:id`; a bare id is looked for near, then in any area. NULL if there is none. */
Template *quest_named(const World *world, const char *name, const Template *near);
/* The one that it is on, or NULL. */
Template *quest_of(const World *world, const Object *player);
bool quest_is_done(const World *world, const Object *player);
/* Gives the reward, and takes what was to be brought. Roll back after a refusal. */
bool quest_reward(World *world, Object *player, Template *quest, Buf *why);
/* Its two halves, for a game that has rewards of its own. */
bool quest_take_brought(World *world, Object *player, const Template *quest, Buf *why);
bool quest_give_part(World *world, Object *player, const RewardPart *part, Buf *why);

/* For a schema's check: complains of an F_REWARD that cannot be read. */
void quest_check_reward(Store *store, Template *giver, Complaints *complaints);

#endif

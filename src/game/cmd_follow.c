/* A follower types its leader's steps, so that doors, gates, fatigue and roundtime hold for it.
 * Each knows the other by id, and a mob that has gone is simply not found. */
#include "society_parts.h"

#include "loam/game/combat.h"

enum { MOST_FOLLOWERS = 20, LONGEST_CHAIN = 20 };

static Object *leader_of(const Game *game, const Object *follower)
{
    return store_object(game->store, (ObjectId)object_int(follower, F_LEADER));
}

static Objects followers_of(const Game *game, const Object *leader)
{
    Objects followers = {0};
    Value ids = object_get(leader, F_FOLLOWERS);
    for (size_t i = 0; i < value_count(ids); i++) {
        Object *follower = store_object(game->store, (ObjectId)value_as_int(value_at(ids, i)));
        if (follower && leader_of(game, follower) == leader)
            array_push(&followers, follower);
    }
    return followers;
}

/* Lists anew those who follow it, with one more if that is given. */
static void recount(Game *game, Object *leader, const Object *newcomer)
{
    Objects followers = followers_of(game, leader);
    store_set(game->store, leader, F_FOLLOWERS, NULL_VALUE);
    array_each (follower, &followers)
        keep_last(game->store, leader, F_FOLLOWERS, value_int((int64_t)(*follower)->id), SIZE_MAX);
    if (newcomer)
        keep_last(game->store, leader, F_FOLLOWERS, value_int((int64_t)newcomer->id), SIZE_MAX);
    array_free(&followers);
}

static void stop_following(Game *game, Object *follower)
{
    Object *leader = leader_of(game, follower);
    store_set(game->store, follower, F_LEADER, NULL_VALUE);
    if (!leader)
        return;
    recount(game, leader, NULL);
    act(game->world, "$actor $(stop) following $target.", .actor = follower, .target = leader,
        .audience = TO_BOTH);
}

void follow_drop(Game *game, Object *who, bool only_blocked)
{
    const Object *leader = leader_of(game, who);
    if (leader && (!only_blocked || blocks_person(who, leader)))
        stop_following(game, who);
    Objects followers = followers_of(game, who);
    array_each (follower, &followers)
        if (!only_blocked || blocks_person(who, *follower) ||
            blocks_class(object_get(who, F_BLOCKS), "follow"))
            stop_following(game, *follower);
    array_free(&followers);
}

static bool can_keep_up(Game *game, const Object *follower, const Event *step)
{
    return follower->life == OBJECT_LIVE && follower->holder == step->target &&
           !is_asleep(follower) && !is_unconscious(follower) && !object_int(follower, F_LEAVE_AT) &&
           can_see(game, follower, step->actor);
}

void follow_after_step(Game *game, const Event *step)
{
    Objects followers = followers_of(game, step->actor);
    char *line = mem_format("go %s", value_as_text(step->detail));
    array_each (follower, &followers) {
        /* An exit may lead back into its own room. */
        if (!can_keep_up(game, *follower, step) || step->actor->holder == step->target)
            continue;
        act(game->world, "You follow $target.", .actor = *follower, .target = step->actor,
            .audience = TO_ACTOR);
        game_run_line(game, *follower, line);
    }
    free(line);
    array_free(&followers);
}

static Outcome unfollow_run(Call *call)
{
    if (!leader_of(call->game, call->actor))
        return refuse(call, "You are following nobody.");
    stop_following(call->game, call->actor);
    return DONE;
}

static Outcome check_leader(Call *call, const Object *leader)
{
    if (leader == leader_of(call->game, call->actor))
        return refuse(call, "You are following %s already.", name_of(call, leader));
    int ahead = 0;
    for (const Object *link = leader; link; link = leader_of(call->game, link)) {
        if (link == call->actor)
            return refuse(call, "You would be walking in circles.");
        ahead++;
    }
    Objects followers = followers_of(call->game, leader);
    bool is_crowded = followers.count >= MOST_FOLLOWERS || ahead >= LONGEST_CHAIN;
    array_free(&followers);
    return is_crowded ? refuse(call, "Too many are following already.")
                      : check_welcome(call, leader, "follow");
}

static Outcome follow_run(Call *call)
{
    Object *leader = leader_of(call->game, call->actor);
    if (!*call->args)
        return reply(call, "You are following %s.", leader ? name_of(call, leader) : "nobody");
    if (find_one(call, call->args, AMONG_PEOPLE) == call->actor)
        return unfollow_run(call);
    leader = other_here(call, call->args);
    if (!leader || spend_voice(call, LIMIT_TALK) == REFUSED ||
        check_leader(call, leader) == REFUSED)
        return REFUSED;
    stop_following(call->game, call->actor);
    recount(call->game, leader, call->actor);
    store_set_int(call->store, call->actor, F_LEADER, (int64_t)leader->id);
    act(call->world, "$actor now $(follow) $target.", .actor = call->actor, .target = leader,
        .audience = TO_BOTH);
    return DONE;
}

static Outcome lose_run(Call *call)
{
    Objects followers = followers_of(call->game, call->actor);
    bool lost = false;
    array_each (follower, &followers) {
        if (phrase_is_all(call->args) || match_object(call->args, *follower)) {
            stop_following(call->game, *follower);
            lost = true;
        }
    }
    array_free(&followers);
    return lost ? DONE : refuse(call, "Nobody of that name is following you.");
}

const Command follow_commands[] = {
    {"follow", NULL, "[PERSON]", "Company",
     "Has you take each exit that someone here takes, as far as you can. \"follow me\" ends it.",
     .run = follow_run},
    {"unfollow", NULL, NULL, "Company", "Stops following.", unfollow_run, .needs = NEEDS_NOTHING},
    {"lose", "ditch", "PERSON | all", "Company",
     "Stops someone following you. \"channel follow off\" keeps everyone from starting.", lose_run,
     .needs = NEEDS_NOTHING, .needs_args = true},
    {0},
};

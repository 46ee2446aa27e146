#include "town.h"

#include "loam/world/quest.h"

static Template *add_quest(Town *town, const char *id, const char *goal, const char *reward)
{
    Slot fields[] = {{F_GOAL, value_new_text(goal)}, {F_REWARD, value_new_text(reward)}};
    Template *quest =
        store_add_template(town->store, town->world->quests, test_format("town:%s", id), town->area,
                           fields, COUNT_OF(fields));
    town_wait(town, 0);
    return quest;
}

static void set_variable(Town *town, const char *name, const char *json)
{
    Value value = town_new_value(json);
    store_set(town->store, town->ana, world_variable(town->store, name), value);
    value_release(value);
    town_wait(town, 0);
}

static Value variable(const Town *town, const char *name)
{
    return object_get(town->ana, world_variable(town->store, name));
}

TEST(goals_are_read_or_refused)
{
    Goal goal;
    Buf error = {0};
    ck_assert(quest_read_goal("kill:Rat:2", &goal, &error));
    ck_assert(!goal.brings && goal.count == 2);
    ck_assert_str_eq(goal.what, "Rat");
    ck_assert(quest_read_goal(" bring : midgaard:3022 : 5 ", &goal, &error));
    ck_assert(goal.brings && goal.count == 5);
    ck_assert_str_eq(goal.what, "midgaard:3022");
    const char *const wrong[] = {"",
                                 "kill",
                                 "kill:Rat",
                                 "kill::2",
                                 "kill:Rat:0",
                                 "kill:Rat:-1",
                                 "kill:Rat:1.5",
                                 "hug:Rat:1",
                                 test_format("kill:%0200d:1", 0)};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert(!quest_read_goal(wrong[i], &goal, &error));
        assert_has(buf_text(&error), "a goal is kill:Kind:n or bring:item:n");
        buf_clear(&error);
    }
    buf_free(&error);
}

TEST(a_reward_that_cannot_be_read_is_named)
{
    static const char *const wrong[][2] = {
        {"gold:5, item:crown", "unknown item, \"crown\""},
        {"item:", "unknown item, \"\""},
        {"item:sword:-1", "unknown item"},
        {"gold", "not \"gold\""},
        {"gold:-5", "not \"gold:-5\""},
        {"xp:1.5", "not \"xp:1.5\""},
        {"gold:5 xp:5", "not \"gold:5 xp:5\""},
        {"gold:9007199254740992", "not \"gold:9"},
    };
    Town *town = town_new(ON_TILES);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Reward reward = {0};
        assert_has(RUN(quest_read_reward, wrong[i][0], town->area, &reward), wrong[i][1]);
        ck_assert_uint_eq(reward.count, 0);
    }
    town_free(town);
}

TEST(a_quest_to_kill_is_done_by_its_count_and_pays_on_the_ledger)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        World *world = town->world;
        Template *rats =
            add_quest(town, "rats", "kill:Rat:2", "gold:20, xp:50, item:sword, fur:2,item:fur:3,");
        ck_assert_ptr_eq(quest_named(world, "town:rats", NULL), rats);
        ck_assert_ptr_null(quest_named(world, "bats", town->area));
        static const char *const idle[] = {"null", "{}", "7", "{'name':'bats','done':9}"};
        for (size_t i = 0; i < COUNT_OF(idle); i++) {
            set_variable(town, "quest", idle[i]);
            ck_assert(!quest_of(world, town->ana) && !quest_is_done(world, town->ana));
        }
        set_variable(town, "quest", "{'name':'rats','done':1}");
        ck_assert(quest_of(world, town->ana) == rats && !quest_is_done(world, town->ana));
        set_variable(town, "quest", "{'name':'rats','done':2}");
        ck_assert(quest_is_done(world, town->ana));

        set_variable(town, "xp", "7");
        MUST(quest_reward, town->ana, rats);
        ck_assert_int_eq(value_as_int(variable(town, "xp")), 57);
        ck_assert_int_eq(ledger_held(town->ana, town->gold), 120);
        ck_assert_int_eq(ledger_held(town->ana, town->sword), 1);
        ck_assert_int_eq(ledger_held(town->ana, town->fur), 5);
        ck_assert_int_eq(ledger_balance(world, "gold"), TOWN_PLAYERS * 100 + 20);
        town_free(town);
    }
}

TEST(a_quest_to_bring_takes_what_was_brought)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        Template *furs = add_quest(town, "furs", "bring:fur:5", "");
        set_variable(town, "quest", "{'name':'furs','done':5}");
        town_give(town, town->ana, town->fur, 4);
        ck_assert(!quest_is_done(town->world, town->ana));
        ck_assert_str_eq(RUN(quest_reward, town->ana, furs), "refused: Not enough fur.");
        town_give(town, town->ana, town->fur, 2);
        ck_assert(quest_is_done(town->world, town->ana));
        MUST(quest_reward, town->ana, furs);
        ck_assert_int_eq(ledger_held(town->ana, town->fur), 1);
        ck_assert_int_eq(ledger_balance(town->world, "town:fur"), 1);
        town_free(town);
    }
}

TEST(a_reward_adds_only_to_numbers)
{
    Town *town = town_new(ON_TILES);
    Template *quest = add_quest(town, "rats", "kill:Rat:1", "fame:2, luck:2, xp:2");
    set_variable(town, "luck", "0.5");
    set_variable(town, "xp", "9223372036854775806");
    MUST(quest_reward, town->ana, quest);
    ck_assert(value_equal(variable(town, "fame"), value_int(2)));
    ck_assert(value_equal(variable(town, "luck"), value_real(2.5)));
    ck_assert(value_equal(variable(town, "xp"), value_int(INT64_MAX)));
    set_variable(town, "xp", "'much'");
    assert_has(RUN(quest_reward, town->ana, quest), "xp is not a number");
    town_free(town);
}

TEST(in_rooms_a_reward_raises_a_level_but_never_a_rank)
{
    Town *town = town_new(IN_ROOMS);
    Template *quest = add_quest(town, "rats", "kill:Rat:1", "level:600, rank:2, account:1");
    MUST(quest_reward, town->ana, quest);
    ck_assert_int_eq(object_int(town->ana, F_LEVEL), 601);
    MUST(quest_reward, town->ana, quest);
    ck_assert_int_eq(object_int(town->ana, F_LEVEL), 1000);
    ck_assert_int_eq(object_int(town->ana, F_RANK) + object_int(town->ana, F_ACCOUNT), 0);
    ck_assert_int_eq(value_as_int(variable(town, "rank")), 4);
    town_free(town);
}

/* What resets and boots do to the contents of spawns. */
#include "play.h"

static const char *farm(const char *more)
{
    return test_format(
        "'rooms': {'yard': {'num': 1, 'name': 'The Yard'}},"
        "'items': {'egg': {'name': 'an egg', 'stacks': true}, 'hoe': {'name': 'a hoe'},"
        " 'bin': {'name': 'a bin', 'capacity': 99, 'fixed': true}}, %s",
        more);
}

static HookResult remove_the_bin(void *world, const Event *action)
{
    Object *holder = action->kind == EVENT_MADE ? action->thing->holder : NULL;
    if (holder && object_is(holder, &item_schema) && holder->life == OBJECT_LIVE)
        world_remove(world, holder);
    return HOOK_PASS;
}

TEST(a_hook_may_remove_what_a_reset_is_refilling)
{
    Play *play = play_new(farm(
        "'reset': '1m', 'spawns': [{'item': 'bin', 'in': 'yard', 'contents': ['hoe', 'egg']}]"));
    play_type(play_join(play, "Ana"), "get all bin");
    world_add_hook(play->game->world, HOOK_AFTER, remove_the_bin, play->game->world);
    play_wait(play, MINUTE);
    ck_assert_int_eq(play_count(play, "test:bin"), 0);
    play_free(play);
}

TEST(a_reset_trims_contents_to_a_lowered_count)
{
    const char *format = "'reset': '1m', 'spawns': [{'item': 'bin', 'in': 'yard', 'contents': "
                         "[{'item': 'hoe', 'count': ";
    Play *play = play_new(farm(test_format("%s9}]}]", format)));
    play_restart(play, farm(test_format("%s2}]}]", format)));
    play_wait(play, 2 * MINUTE);
    ck_assert_int_eq(play_count(play, "test:hoe"), 2);
    play_free(play);
}

TEST(changed_contents_arrive_in_an_area_that_never_resets)
{
    Play *play = play_new(
        farm("'reset': 'never', 'spawns': [{'item': 'bin', 'in': 'yard', 'contents': ['egg']}]"));
    play_restart(
        play,
        farm("'reset': 'never', 'spawns': [{'item': 'bin', 'in': 'yard', 'contents': ['hoe']}]"));
    answers(play_join(play, "Ana"), "look in bin", "A bin holds:\n  a hoe");
    play_free(play);
}

TEST(a_refilled_stack_is_one_stack)
{
    Play *play = play_new(farm("'reset': '1m', 'spawns': [{'item': 'bin', 'in': 'yard', "
                               "'contents': [{'item': 'egg', 'count': 3}]}]"));
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get egg bin");
    play_wait(play, MINUTE);
    answers(ana, "get all bin", "You get an egg (x3) from a bin.");
    play_free(play);
}

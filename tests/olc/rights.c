#include "yard.h"

TEST(a_builder_changes_only_their_own_areas)
{
    static const char *const refused[][2] = {
        {"redit test:yard name Mine", "You are not a builder of test"},
        {"zedit test builders bo", "You are not a builder of test"},
        {"link east test:barn", "You are not a builder of test"},
        {"zedit spawns add mob test:hen in test:yard",
         "test:yard is in an area of which you are not"},
        {"sedit stall keeper test:hen", "test:hen is in an area of which you are not"},
        {"zedit draft no", "Only an admin"},
        {"zedit start hut", "Only an admin"},
        {"edit spell zap", "Only an admin"},
        {"undo 1", "You are not a builder of test"},
    };
    Yard *yard = yard_new();
    play_type(yard->ana, "zedit builders di");
    play_type(yard->bo, "zedit mine name Mine");
    play_type(yard->bo, "redit mine:hut name The Hut");
    play_type(yard->bo, "goto mine:hut");
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_has(play_ask_in_vain(yard->bo, refused[i][0]), refused[i][1]);
    shows(yard->bo, "link north test:barn oneway", "added");
    yard_free(yard);
}

TEST(a_draft_keeps_players_out_and_its_things_in)
{
    Yard *yard = yard_new();
    play_type(yard->bo, "zedit mine name Mine");
    play_type(yard->bo, "dig west mine:hut The Hut");
    refuses(yard->cy, "west", "You cannot go there: it is still being built.");
    play_type(yard->ana, "goto mine:hut");
    play_type(yard->ana, "transfer cy");
    ck_assert_str_eq(object_text(yard->cy->character, F_PLACE), "test:yard");

    play_type(yard->bo, "oedit sack capacity 10");
    play_type(yard->bo, "load item sack");
    play_type(yard->bo, "load item test:key");
    play_type(yard->bo, "get all");
    play_type(yard->bo, "put key in sack");
    shows(yard->bo, "east", "fades away");
    shows(yard->bo, "inventory", "a key");
    play_type(yard->bo, "load item mine:sack");
    ck_assert_int_eq(play_count(yard->play, "mine:sack"), 0);

    play_type(yard->ana, "zedit mine remove draft");
    shows(yard->cy, "west", "The Hut");
    yard_free(yard);
}

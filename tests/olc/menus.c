/* Menus, and the editor of long texts. */
#include "yard.h"

TEST(a_menu_leads_down_to_any_field_and_lets_commands_through)
{
    Yard *yard = yard_new();
    Seat *bo = yard->bo;
    shows(bo, "redit",
          "Editing room test:yard\n 1) num: 1\n 2) name: The Yard\n 5) exits: north barn\nNot "
          "set:\n 3) "
          "description");
    shows(bo, "2", "name: Its title.\nIt takes a line of text");
    shows(bo, "The Court", " 2) name: The Court");
    shows(bo, "say hi", "You say");
    shows(bo, "dark yes", ") dark: yes");
    refuses(bo, "99", "The menu has no such number.");
    shows(bo, "5", " 1) north: barn");
    shows(bo, "a", "to (needed): Where it leads.");
    shows(bo, "up attic", "there is no room \"attic\"");
    shows(bo, "up barn hidden yes", " 2) up: to barn, hidden yes");
    shows(bo, "1", "Editing room test:yard: exits north\n 1) to: barn");
    shows(bo, "2 closed", " 2) door: closed");
    shows(bo, "2", "one of open, closed, locked");
    hides(bo, "remove", " 2) door: closed");
    play_type(bo, "q");
    hides(bo, "d 2", " 2) up");
    play_type(bo, "q");
    answers(bo, "q", "You leave the editor. All that you changed is saved.");
    hides(bo, "2", "name:");
    yard_free(yard);
}

TEST(a_text_is_pasted_mended_and_kept_through_a_lost_link)
{
    Yard *yard = yard_new();
    Seat *bo = yard->bo;
    play_type(bo, "alias one say no");
    shows(bo, "redit barn description", " 1: Hay.");
    static const char *const pasted[] = {"one line", "  and its rest  ", "",
                                         "",         "//second",         "gone"};
    for (size_t i = 0; i < COUNT_OF(pasted); i++)
        answers(bo, pasted[i], "");
    play_lose_link(bo);
    play_reconnect(bo);
    play_type(bo, "/d 7");
    play_type(bo, "/e 1 Straw.");
    play_type(bo, "/i 2 Dust.");
    refuses(bo, "/d 3 99", "The text has no such line.");
    refuses(bo, "/r oats/corn", "The text does not have those words.");
    play_type(bo, "/r one line/One %s");
    answers(bo, "/f", " 1: Straw. Dust. One %s and its rest\n 2: \n 3: /second");
    play_type(bo, "/s");
    shows(yard->cy, "north", "Straw. Dust. One %s and its rest\n\n/second\n[Exits");
    play_type(bo, "redit barn description");
    play_type(bo, "/c");
    answers(bo, "/a", "The text stays as it was.");
    shows(yard->cy, "look", "Straw.");
    yard_free(yard);
}

TEST(two_builders_do_not_overwrite_each_other_unknowingly)
{
    Yard *yard = yard_new();
    play_type(yard->bo, "redit barn description");
    play_type(yard->bo, "Mine.");
    play_type(yard->di, "redit barn description Hers.");
    shows(yard->bo, "/s", "Someone has changed this since you began. It is now: Hers.");
    assert_has(yard_file(yard, "test"), "Hers.");
    shows(yard->bo, "/s", "That replaces what Di has just written: Hers.");
    assert_has(play_reply(yard->di), "Bo has changed what you wrote.");
    assert_has(yard_file(yard, "test"), "Hay.\\nMine.");
    yard_free(yard);
}

#include "village.h"

static const char keep[] =
    "'rooms': {"
    "  'yard': {'num': 1, 'name': 'The Yard', 'walls': {'west': 'Ivy covers the wall.'},"
    "    'exits': {'north': {'to': 'tower', 'gates': [{'level': 5}]},"
    "              'east': 'vault',"
    "              'down': {'to': 'crypt', 'gates': [{'deed': 'read-the-stone', 'hides': true}]},"
    "              'south': {'to': 'tower', 'window': true, 'name': 'window', 'door': 'closed'},"
    "              'grating': {'to': 'crypt', 'window': true, 'name': 'grating'}},"
    "    'extras': [{'keywords': 'stone', 'description': 'Dig here.', 'deed': 'read-the-stone'},"
    "               {'keywords': 'runes', 'description': 'They glow.',"
    "                'gates': [{'item': 'seal'}]}]},"
    "  'tower': {'num': 2, 'name': 'The Tower', 'exits': {'south': 'yard'}},"
    "  'vault': {'num': 3, 'name': 'The Vault', 'exits': {'west': 'yard'},"
    "            'gates': [{'item': 'seal', 'refusal': 'The guard wants a seal.'}]},"
    "  'crypt': {'num': 4, 'name': 'The Crypt', 'dark': true, 'exits': {'up': 'yard'}}},"
    "'items': {'seal': {'name': 'a seal', 'deed': 'found-the-seal'}, 'bell': {'name': 'a bell'}},"
    "'spawns': [{'item': 'seal', 'in': 'yard'}, {'item': 'bell', 'in': 'tower'},"
    "           {'item': 'bell', 'in': 'crypt'}]";

TEST(a_gate_says_what_is_lacking_and_stops_followers_too)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "north", "You cannot go that way. You must be level 5 or higher.");
    put(ana, F_LEVEL, value_int(5));
    play_type(bo, "follow ana");
    shows(ana, "north", "The Tower");
    assert_has(play_reply(bo), "You must be level 5 or higher.");
    shows(play_join_as(play, "Dot", (Player){.role = ROLE_BUILDER}), "north", "The Tower");
    play_free(play);
}

TEST(a_token_opens_a_room_and_shows_a_detail)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "east", "You cannot go that way. The guard wants a seal.");
    refuses(ana, "look runes", "You see no such thing here.");
    play_type(ana, "get seal");
    ck_assert_int_eq(deed_count(ana->character, "found-the-seal"), 1);
    answers(ana, "look runes", "They glow.");
    shows(ana, "east", "The Vault");
    play_free(play);
}

TEST(a_hiding_gate_leaves_no_trace_until_the_deed_is_done)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    shows(ana, "look", "[Exits: north east]");
    hides(ana, "exits", "down");
    refuses(ana, "down", "You cannot go that way.");
    refuses(ana, "look down", "You see nothing special that way.");
    play_type(ana, "look stone");
    shows(ana, "look", "[Exits: north east down]");
    shows(bo, "look", "[Exits: north east]");
    play_type(ana, "down");
    ck_assert_str_eq(object_text(ana->character, F_PLACE), "test:crypt");
    play_free(play);
}

TEST(a_window_is_seen_through_and_a_wall_is_only_seen)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana");
    answers(ana, "look west", "Ivy covers the wall.");
    refuses(ana, "west", "You cannot go that way. Ivy covers the wall.");
    answers(ana, "look south", "You see the window, closed.");
    play_type(ana, "open window");
    shows(ana, "look window", "Through the window you see The Tower.\n  a bell");
    refuses(ana, "south", "You cannot go through the window, only look through it.");
    answers(ana, "look grating", "Through the grating you see only darkness.");
    play_free(play);
}

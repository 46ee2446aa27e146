/* Moving, doors and looking. */
#include "play.h"

static const char keep[] =
    "'rooms': {"
    " 'hall': {'num': 1, 'name': 'The Hall', 'description': 'It is <red>draughty</>.',"
    "  'extras': [{'keywords': 'banner flag', 'description': 'It is moth-eaten.'},"
    "             {'keywords': 'chest', 'description': 'It is carved.'},"
    "             {'keywords': 'cat', 'description': 'A painted one.'}],"
    "  'exits': {'rope ladder': 'loft', 'out': 'moor', 'ne': 'moor',"
    "   'north': {'to': 'vault', 'door': 'closed', 'key': 'key', 'name': 'iron gate'},"
    "   'east': {'to': 'pantry', 'door': 'closed', 'description': 'It smells of cheese.'},"
    "   'west': {'to': 'den', 'door': 'closed', 'name': 'panel', 'hidden': true},"
    "   'up': {'to': 'hall', 'door': 'open', 'name': 'south hatch'},"
    "   'down': {'to': 'pit', 'hidden': true}}},"
    " 'vault': {'num': 2, 'name': 'The Vault',"
    "  'exits': {'south': {'to': 'hall', 'door': 'locked', 'name': 'grille'}}},"
    " 'pantry': {'num': 3, 'name': 'The Pantry', 'exits': {'west': 'hall'}},"
    " 'den': {'num': 4, 'name': 'The Den', 'exits': {'east': {'to': 'hall', 'door': 'closed'}}},"
    " 'loft': {'num': 5, 'name': 'The Loft', 'exits': {'down': 'hall'}},"
    " 'pit': {'num': 6, 'name': 'The Pit'},"
    " 'moor': {'num': 7, 'name': 'The Moor', 'terrain': 'mountain',"
    "  'exits': {'north': 'moor', 'in': 'hall'}}},"
    "'items': {"
    " 'key': {'name': 'a key', 'extras': [{'keywords': 'label', 'description': 'VAULT.'}]},"
    " 'chest': {'name': 'a chest', 'fixed': true, 'capacity': 9, 'lid': 'locked',"
    "  'lid_key': 'key', 'presence': 'A chest stands here.'},"
    " 'collar': {'name': 'a collar'}},"
    "'mobs': {'cat': {'name': 'a cat', 'description': 'It ignores you.'}},"
    "'spawns': [{'item': 'key', 'in': 'hall'}, {'item': 'chest', 'in': 'hall'},"
    " {'mob': 'cat', 'in': 'hall', 'count': 2, 'contents': [{'item': 'collar', 'slot': 'neck'}]}]";

TEST(a_room_reads_as_mappers_expect)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(bo, "sit");
    answers(ana, "l",
            "The Hall\nIt is draughty.\n[Exits: north east up northeast rope ladder out]\n"
            "A key lies here.\nA chest stands here.\nA cat is here. (x2)\nBo is sitting here.");
    answers(ana, "ex",
            "  north       - a closed iron gate\n"
            "  east        - a closed door\n"
            "  up          - The Hall\n"
            "  northeast   - The Moor\n"
            "  rope ladder - The Loft\n"
            "  out         - The Moor");
    refuses(ana, "   ", "");
    answers(ana, "d", "The Pit\n[Exits: none]");
    answers(ana, "exits", "You see no way out.");
    play_free(play);
}

TEST(things_details_and_exits_can_be_looked_at)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "look at FLAG", "It is moth-eaten.");
    refuses(ana, "read label", "VAULT.");
    refuses(ana, "x key", "You see nothing special about a key.");
    refuses(ana, "look chest", "It is carved.\nA chest is closed.");
    refuses(ana, "look me", "Ana is a young human adventurer.");
    answers(ana, "look cat", "It ignores you.\nA cat is using:\n  a collar (neck)");
    reads(bo, "Ana looks at a cat.");
    answers(ana, "look bo", "Bo is a young human adventurer.");
    reads(bo, "Ana looks at you.");
    refuses(ana, "look e", "It smells of cheese.\nYou see the door, closed.");
    refuses(ana, "look gate", "You see the iron gate, closed.");
    refuses(ana, "look nor", "You see the iron gate, closed.");
    refuses(ana, "look ladder", "That way lies The Loft.");
    refuses(ana, "look west", "You see nothing special that way.");
    refuses(ana, "look 3.cat", "You see no such thing here.");
    refuses(ana, "look in key", "That is not a container.");
    refuses(ana, "look in box", "You see no such thing here.");
    refuses(ana, "look in", "Look in what?");
    refuses(ana, "look at", "Look at what?");
    refuses(ana, "examine", "Type it like this: examine THING");
    play_type(ana, "out");
    refuses(ana, "look in", "That way lies The Hall.");
    play_free(play);
}

TEST(exits_are_taken_by_direction_or_name)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "s", "You cannot go that way.");
    ck_assert_int_eq(*buf_text(&play->events), EVENT_WRONG_WAY);
    refuses(ana, "go sideways", "You cannot go that way.");
    refuses(ana, "N", "The iron gate is closed.");
    const char *ways[] = {"Rope Ladder", "ladder", "go rope", "enter lad"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        answers(ana, ways[i], "The Loft\n[Exits: down]");
        reads(bo, "Ana leaves by the rope ladder.");
        shows(ana, "go do", "The Hall");
        reads(bo, "Ana arrives.");
    }
    shows(ana, "out", "The Moor");
    reads(bo, "Ana goes out.");
    shows(ana, "in", "The Hall");
    shows(ana, "u", "The Hall");
    reads(bo, "Ana leaves up.\nAna arrives.");
    play_free(play);
}

TEST(the_two_sides_of_a_door_are_one_and_the_stricter_holds)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "open north", "The iron gate is locked.");
    refuses(ana, "unlock gate", "You do not have the key.");
    refuses(ana, "lock gate", "The iron gate is already locked.");
    refuses(ana, "close gate", "The iron gate is already closed.");
    play_type(ana, "get key");
    answers(ana, "unl n", "You unlock the iron gate.");
    reads(bo, "Ana unlocks the iron gate.");
    refuses(ana, "unlock gate n", "The iron gate is already unlocked.");
    answers(ana, "op door north", "You open the iron gate.");
    refuses(ana, "open north door", "The iron gate is already open.");
    refuses(ana, "lock gate", "The iron gate is open; close it first.");
    answers(bo, "n", "The Vault\n[Exits: south]");
    answers(ana, "shut gate", "You close the iron gate.");
    reads(bo, "The grille closes from the other side.");
    answers(ana, "loc gate", "You lock the iron gate.");
    reads(bo, "You hear a key turn in the grille.");
    refuses(bo, "s", "The grille is closed.");
    refuses(bo, "unlock door", "You find no keyhole in the grille.");
    play_type(ana, "unlock gate");
    answers(bo, "open door", "You open the grille.");
    reads(ana, "The iron gate opens from the other side.");
    play_type(bo, "s");
    reads(ana, "Bo arrives from the north.");
    play_free(play);
}

TEST(odd_doors_work)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "open", "Type it like this: open DOOR | DIRECTION | CONTAINER");
    refuses(ana, "open south", "There is no door to the south.");
    refuses(ana, "open window", "You see no such thing here.");
    refuses(ana, "open cat", "You cannot open a cat.");
    refuses(ana, "lock east", "You find no keyhole in the door.");
    answers(ana, "close south hatch", "You close the south hatch.");
    reads(bo, "Ana closes the south hatch.");
    answers(ana, "open 2.door", "You open the door.");
    shows(bo, "e", "The Pantry");
    answers(ana, "close ea", "You close the door.");
    reads(bo, "");
    refuses(bo, "open west", "There is no door to the west.");
    shows(bo, "w", "The Hall");
    play_free(play);
}

TEST(a_hidden_door_answers_only_to_its_name)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "w", "You cannot go that way.");
    refuses(ana, "open west", "There is no door to the west.");
    refuses(ana, "open pan", "You see no such thing here.");
    answers(ana, "open panel", "You open the panel.");
    shows(ana, "look", "[Exits: north east west up ");
    shows(ana, "w", "The Den");
    play_free(play);
}

TEST(a_lid_locks_like_a_door)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "open chest", "A chest is locked.");
    refuses(ana, "unlock chest", "You do not have the key.");
    play_type(ana, "get key");
    answers(ana, "unlock chest", "You unlock a chest.");
    answers(ana, "open chest", "You open a chest.");
    answers(ana, "look in chest", "A chest holds:\n  nothing");
    answers(ana, "cl chest", "You close a chest.");
    answers(ana, "lock chest", "You lock a chest.");
    play_free(play);
}

TEST(steps_take_stamina_and_the_pulse_returns_it)
{
    Play *play = play_new(keep);
    Seat *ana = play_join(play, "Ana");
    Seat *bo = play_join_as(play, "Bo", (Player){.role = ROLE_BUILDER});
    for (int step = 0; step < 33; step++) {
        shows(ana, step ? "n" : "ne", "The Moor");
        shows(bo, step ? "n" : "ne", "The Moor");
    }
    refuses(ana, "n", "You cannot go on until you have your breath back. Try \"rest\".");
    shows(bo, "score", "Stamina 200/200");
    play_wait(play, 5 * SECOND);
    shows(ana, "score", "Stamina 12/200");
    refuses(ana, "stand", "You are already standing.");
    answers(ana, "sit", "You sit down.");
    refuses(ana, "n", "You cannot go anywhere until you stand up.");
    play_wait(play, 5 * SECOND);
    shows(ana, "score", "Stamina 32/200");
    answers(ana, "res", "You settle down to rest.");
    reads(bo, "Ana settles down to rest.");
    play_wait(play, 5 * SECOND);
    shows(ana, "score", "Stamina 62/200");
    play_wait(play, MINUTE);
    shows(ana, "score", "Stamina 200/200");
    answers(ana, "st", "You stand up.");
    play_free(play);
}

#include "play.h"

static const char smithy[] =
    "'rooms': {'smithy': {'num': 1, 'name': 'The Smithy'}},"
    "'items': {"
    " 'anvil': {'name': 'an anvil', 'fixed': true},"
    " 'long': {'name': 'a long sword', 'keywords': 'sword long', 'weight': 6},"
    " 'short': {'name': 'a short sword', 'keywords': 'sword short', 'weight': 5},"
    " 'coin': {'name': 'a coin', 'stacks': true},"
    " 'bag': {'name': 'a bag', 'capacity': 10, 'lid': 'open'},"
    " 'sack': {'name': 'a sack', 'capacity': 10, 'weight': 0},"
    " 'mote': {'name': 'a mote', 'weight': 0},"
    " 'apple': {'name': 'an apple'},"
    " 'basket': {'name': 'a basket of apples', 'capacity': 10},"
    " 'ship': {'name': 'a ship in a bottle'},"
    " 'letter': {'name': 'a letter from home'},"
    " 'epee': {'name': 'an <red>épée</>'}},"
    "'mobs': {'smith': {'name': 'the smith'}},"
    "'spawns': [{'item': 'anvil', 'in': 'smithy'}, {'item': 'long', 'in': 'smithy'},"
    " {'item': 'short', 'in': 'smithy'}, {'item': 'coin', 'in': 'smithy', 'count': 5},"
    " {'item': 'bag', 'in': 'smithy'}, {'mob': 'smith', 'in': 'smithy'}]";

static Seat *builder(Play *play)
{
    return play_join_as(play, "Ana", (Player){.role = ROLE_BUILDER});
}

TEST(things_are_got_and_dropped)
{
    Play *play = play_new(smithy);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    answers(ana, "i", "You are carrying:\n  nothing");
    refuses(ana, "get", "Type it like this: get ITEM [from CONTAINER]");
    refuses(ana, "get anvil", "You cannot take an anvil.");
    refuses(ana, "get all.anvil", "You cannot take an anvil.");
    refuses(ana, "get hammer", "You see no such thing here.");
    refuses(ana, "drop sword", "You are not carrying that.");
    refuses(ana, "drop all", "You are not carrying anything.");
    answers(ana, "  GET   2.SWORD ", "You get a short sword.");
    reads(bo, "Ana gets a short sword.");
    refuses(ana, "get 2.sword", "You see no such thing here.");
    answers(ana, "g the lo  sw", "You get a long sword.");
    answers(ana, "take all", "You get a coin (x5).\nYou get a bag.");
    refuses(ana, "get all", "You see nothing to take here.");
    answers(ana, "inv",
            "You are carrying:\n  a short sword\n  a long sword\n  a coin (x5)\n  a bag");
    answers(ana, "dr all.sword", "You drop a short sword.\nYou drop a long sword.");
    reads(bo, "Ana drops a short sword.\nAna drops a long sword.");
    play_free(play);
}

TEST(stacks_part_and_join)
{
    Play *play = play_new(smithy);
    Seat *ana = play_join(play, "Ana");
    answers(ana, "get coin", "You get a coin.");
    answers(ana, "get 2 coins", "You get a coin (x2).");
    ck_assert_ptr_eq(ana->character->first, ana->character->last);
    shows(ana, "look", "A coin lies here. (x2)");
    refuses(ana, "get 3 coin", "You see only 2 of those.");
    refuses(ana, "drop 99999999999999999999999 coin", "You have only 3 of those.");
    refuses(ana, "drop 99999999999999999999999.coin", "You are not carrying that.");
    refuses(ana, "drop 0 coin", "You are not carrying that.");
    refuses(ana, "drop -1 coin", "You are not carrying that.");
    refuses(ana, "drop all.", "You are not carrying that.");
    answers(ana, "drop 2*coin", "You drop a coin (x2).");
    shows(ana, "look", "A coin lies here. (x4)");
    answers(ana, "get all coins", "You get a coin (x2).\nYou get a coin (x2).");
    answers(ana, "i", "You are carrying:\n  a coin (x5)");
    play_free(play);
}

TEST(containers_take_what_fits)
{
    Play *play = play_new(smithy);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(ana, "get all");
    refuses(ana, "put sword", "Type it like this: put ITEM [in] CONTAINER");
    refuses(ana, "put sword in box", "You see no such container here.");
    refuses(ana, "put sword anvil", "An anvil is not a container.");
    refuses(ana, "put hammer bag", "You are not carrying that.");
    refuses(ana, "put bag bag", "You cannot put a bag inside itself.");
    refuses(ana, "put 2 sword bag", "A short sword will not fit in a bag.");
    answers(ana, "p long sword bag", "You put a long sword in a bag.");
    reads(bo, "Ana puts a long sword in a bag.");
    refuses(ana, "put all.coin into bag", "A coin (x5) will not fit in a bag.");
    answers(ana, "put 2 coin bag", "You put a coin (x2) in a bag.");
    answers(ana, "l in bag", "A bag holds:\n  a long sword\n  a coin (x2)");
    answers(ana, "get all.coin bag", "You get a coin (x2) from a bag.");
    reads(bo, "Ana gets a coin (x2) from a bag.");
    refuses(ana, "get coin bag", "There is no such thing in a bag.");
    refuses(ana, "get coin from anvil", "An anvil is not a container.");
    refuses(ana, "get coin from box", "You see no such container here.");
    answers(ana, "get all bag", "You get a long sword from a bag.");
    refuses(ana, "get all from bag", "There is nothing to take in a bag.");
    answers(ana, "put all bag",
            "You put a short sword in a bag.\nYou put a coin (x5) in a bag.\n"
            "A long sword will not fit in a bag.");
    answers(ana, "close bag", "You close a bag.");
    refuses(ana, "get all bag", "A bag is closed.");
    refuses(ana, "put sword bag", "A bag is closed.");
    answers(ana, "exa bag", "A bag is closed.");
    play_free(play);
}

TEST(every_bag_can_be_emptied_at_once)
{
    Play *play = play_new(smithy);
    Seat *ana = builder(play);
    play_type(ana, "load item bag 2");
    play_type(ana, "get all.coin");
    play_type(ana, "put coin bag");
    play_type(ana, "put 2 coin 3.bag");
    refuses(ana, "get all all.box", "You see no such container here.");
    answers(ana, "get all.coin all.bag",
            "You get a coin from a bag.\nYou get a coin (x2) from a bag.");
    refuses(ana, "get all from all.bag", "There is nothing to take in a bag.");
    play_type(ana, "put coin 3.bag");
    play_type(ana, "close 3.bag");
    refuses(ana, "get all all", "A bag is closed.");
    play_free(play);
}

TEST(names_may_hold_linking_words_and_any_letters)
{
    Play *play = play_new(smithy);
    Seat *ana = builder(play);
    const char *ids[] = {"ship", "letter", "epee", "basket", "apple"};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        play_type(ana, test_format("load item %s", ids[i]));
    play_type(ana, "put apple basket");
    answers(ana, "put ship in a bottle in bag", "You put a ship in a bottle in a bag.");
    play_type(ana, "drop all");
    answers(ana, "get letter from home", "You get a letter from home.");
    answers(ana, "get ÉPÉ", "You get an épée.");
    answers(ana, "get apple basket", "You get an apple from a basket of apples.");
    answers(ana, "get apple basket", "You get a basket of apples.");
    refuses(ana, test_format("get %0900d", 7), "You see no such thing here.");
    refuses(ana, "get %n%s$n", "You see no such thing here.");
    play_free(play);
}

TEST(things_are_given)
{
    Play *play = play_new(smithy);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo"), *cy = play_join(play, "Cy");
    play_type(ana, "get all");
    refuses(ana, "give sword", "Type it like this: give ITEM [to] PERSON");
    refuses(ana, "give sword to dee", "Nobody else here has that name.");
    refuses(ana, "give sword me", "Nobody else here has that name.");
    refuses(ana, "give hammer bo", "You are not carrying that.");
    answers(ana, "gi 3 coins b", "You give a coin (x3) to Bo.");
    reads(bo, "Ana gives you a coin (x3).");
    reads(cy, "Ana gives a coin (x3) to Bo.");
    answers(ana, "give short sword to the smith", "You give a short sword to the smith.");
    play_free(play);
}

TEST(containers_nest_ten_deep)
{
    Play *play = play_new(smithy);
    Seat *ana = builder(play);
    play_type(ana, "load item sack");
    for (int depth = 1; depth <= 10; depth++) {
        play_type(ana, "load item sack");
        answers(ana, "put sack 2.sack", "You put a sack in a sack.");
    }
    play_type(ana, "load item sack");
    refuses(ana, "put sack 2.sack", "A sack will not fit in a sack.");
    play_free(play);
}

TEST(hands_and_containers_hold_five_hundred_things)
{
    Play *play = play_new(smithy);
    Seat *ana = builder(play), *bo = play_join(play, "Bo");
    play_type(ana, "load item mote 1002");
    shows(ana, "give all bo", "You give a mote to Bo.\nBo cannot carry any more things.");
    answers(bo, "i", "You are carrying:\n  a mote (x500)");
    refuses(bo, "get sword", "You cannot carry any more things.");
    refuses(bo, "get all", "You cannot carry any more things.");
    shows(ana, "put all bag", "A mote will not fit in a bag.");
    answers(ana, "i", "You are carrying:\n  a mote (x2)");
    play_free(play);
}
